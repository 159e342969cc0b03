package train

import (
	"cmp"
	"context"
	"math"
	"time"

	"golang.org/x/sync/errgroup"
)

const glanceEvery = 100 * time.Millisecond

// play lets the workers run until the step is over, ctx ends, or the training clock passes until.
func (s *session) play(ctx context.Context, until float64) error {
	s.validated = nil
	pause := time.NewTimer(time.Duration(min(until-s.Seconds, 1e9) * float64(time.Second)))
	defer pause.Stop()
	glance := time.NewTicker(glanceEvery)
	defer glance.Stop()
	curve := newTimer(s.recipe.Metrics.Every, s.window.seconds)

	s.setRunning(true)
	group, stopped := errgroup.WithContext(ctx)
	for _, w := range s.workers {
		group.Go(func() error { return w.Run(s.referee) })
	}
	done := make(chan error, 1)
	go func() { done <- group.Wait() }()

	var logErr error
	for waiting := true; waiting && logErr == nil; {
		select {
		case <-stopped.Done(): // a signal, a failure, or the end of the step
			waiting = false
		case <-pause.C:
			waiting = false
		case <-glance.C:
			if curve.rings(s.status().Seconds) {
				logErr = s.logTraining()
			}
			s.watch()
		}
	}
	s.halt()
	err := <-done
	s.setRunning(false)
	return cmp.Or(err, logErr)
}

// logTraining adds the games since the last point to the training curve.
func (s *session) logTraining() error {
	point, ok := s.closeWindow()
	if !ok {
		return nil
	}
	s.recent = Recent{point.Games, point.WinRate, point.MeanScore, point.MovesPerSecond}
	s.watch()
	return s.log.Add(point)
}

func (s *session) watch() {
	if s.options.Progress != nil {
		s.options.Progress(s.status())
	}
}

// timer rings after each stretch of training time. With a stretch of 0 it never does.
type timer struct{ every, due float64 }

func newTimer(every time.Duration, now float64) *timer {
	if every == 0 {
		return &timer{due: math.Inf(1)}
	}
	return &timer{every.Seconds(), now + every.Seconds()}
}

func (t *timer) rings(now float64) bool {
	if now < t.due {
		return false
	}
	t.due = now + t.every
	return true
}
