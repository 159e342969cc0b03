package train

import (
	"cmp"
	"context"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rl2048/rl2048/internal/format/human"
)

const glanceEvery = 100 * time.Millisecond

// play lets the workers run until the step is over, ctx ends, or the training clock passes until.
func (s *session) play(ctx context.Context, until float64) error {
	s.validated = nil
	until = min(until, s.stepEnd())
	pause := time.NewTimer(time.Duration(min(until-s.Seconds, 1e9) * float64(time.Second)))
	defer pause.Stop()
	glance := time.NewTicker(glanceEvery)
	defer glance.Stop()
	pointEvery := newTimer(s.recipe.Metrics.Every, 0).due

	s.setRunning(true)
	group, stopped := errgroup.WithContext(ctx)
	if s.replicas != nil {
		group.Go(s.playRounds)
	} else {
		for _, w := range s.workers {
			group.Go(func() error { return w.Run(s.supervisor) })
		}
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
			logErr = s.logTraining(pointEvery)
			s.watch()
			logErr = cmp.Or(logErr, s.folder.Check()) // without its folder, training on would be in vain
		}
	}
	s.halt()
	err := <-done
	if err == nil && ctx.Err() == nil && s.Moves == 0 && s.status().Spent >= 1 {
		err = s.finishOne()
	}
	s.setRunning(false)
	return cmp.Or(err, logErr)
}

// finishOne plays on until an episode ends, for a run whose time was up before any had.
func (s *session) finishOne() error {
	s.note(human.Printer.Sprintf("The time was up before any of the %d games in progress had ended: raise train.time, or lower workers or train.interleave.",
		len(s.workers)*s.step().Train.Interleave))
	s.setRunning(true)
	return s.workers[0].Run(s.supervisor)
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
