package report

import (
	"math"
	"slices"
	"strconv"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/metrics"
)

// measure numbers the figures of a sample.
type measure int

const (
	moves measure = iota
	seconds
	winRate
	undecided
	meanScore
	tdError
	alpha
	speed
	// firstReach is followed by one measure for each tile: see reach.
	firstReach
	measures = firstReach + board.MaxExponent + 1
)

// reach is the share of games that reached the tile 2^exponent.
func reach(exponent int) measure { return firstReach + measure(exponent) }

// sample is the mean over a stretch of games. A figure that is not known is NaN.
type sample struct {
	games  float64
	values [measures]float64
}

func sampleOf(p *metrics.Point) sample {
	s := sample{games: float64(p.Games), values: [measures]float64{
		moves: float64(p.Moves), seconds: p.Seconds, winRate: p.WinRate, undecided: p.Undecided, meanScore: p.MeanScore,
		tdError: p.TDError, alpha: p.Alpha, speed: p.MovesPerSecond,
	}}
	if s.setReach(p.Reach); p.Source != metrics.Train {
		s.values[tdError], s.values[alpha], s.values[speed] = math.NaN(), math.NaN(), math.NaN()
	}
	return s
}

// midway places a training point in the middle of the stretch that it sums up, which began at the point before, if any.
func midway(before, p *metrics.Point) sample {
	if before == nil {
		before = &metrics.Point{Source: metrics.Train, Alpha: p.Alpha}
	}
	s, began := sampleOf(p), sampleOf(before)
	for _, m := range []measure{moves, seconds, alpha} {
		s.values[m] = (began.values[m] + s.values[m]) / 2
	}
	return s
}

func summarySample(summary eval.Summary) sample {
	s := sample{games: float64(summary.Games), values: [measures]float64{winRate: summary.WinRate, meanScore: summary.MeanScore}}
	s.setReach(summary.Reach)
	return s
}

func (s *sample) setReach(shares map[string]float64) {
	for exponent := 1; exponent <= board.MaxExponent; exponent++ {
		share, listed := shares[strconv.Itoa(1<<exponent)]
		if !listed && exponent < 3 { // evaluations list tiles from 8 up
			share = 1
		}
		s.values[reach(exponent)] = share
	}
}

func (s *sample) lossRate() float64 { return 1 - s.values[winRate] - s.values[undecided] }
func (s *sample) losses() float64   { return s.games * s.lossRate() }

// pool returns the mean over all games of the samples, for each figure of those that give it.
func pool(samples ...sample) sample {
	var all sample
	var games [measures]float64
	for _, s := range samples {
		all.games += s.games
		for m, value := range s.values {
			if !math.IsNaN(value) {
				games[m] += s.games
				all.values[m] += (value - all.values[m]) * s.games / games[m]
			}
		}
	}
	for m := range measures {
		if games[m] == 0 {
			all.values[m] = math.NaN()
		}
	}
	return all
}

// curve keeps at most limit samples however long a run is, by pooling neighbours.
type curve struct {
	limit   int
	samples []sample
	// Each sample pools 2^halvings points, and the last still lacks room of them.
	halvings, room int
}

func (c *curve) add(s sample) {
	if c.room == 0 && len(c.samples) == c.limit {
		for i := range c.limit / 2 {
			c.samples[i] = pool(c.samples[2*i], c.samples[2*i+1])
		}
		c.samples, c.halvings = c.samples[:c.limit/2], c.halvings+1
	}
	if c.room == 0 {
		c.samples, c.room = append(c.samples, sample{}), 1<<c.halvings
	}
	last := &c.samples[len(c.samples)-1]
	if last.games == 0 {
		*last = s
	} else {
		*last = pool(*last, s)
	}
	c.room--
}

// poolUntil joins neighbours until each is enough. What is left over joins the last one.
func poolUntil(samples []sample, enough func(*sample) bool) []sample {
	var pooled []sample
	from := 0
	for i := range samples {
		if joined := pool(samples[from : i+1]...); enough(&joined) {
			pooled, from = append(pooled, joined), i+1
		}
	}
	if rest := samples[from:]; len(rest) > 0 {
		last := max(0, len(pooled)-1)
		pooled = append(pooled[:last], pool(slices.Concat(pooled[last:], rest)...))
	}
	return pooled
}

// lastTenth pools the samples from the last tenth of a run's moves.
func lastTenth(samples []sample) sample {
	end := samples[len(samples)-1].values[moves]
	return pool(samples[slices.IndexFunc(samples, func(s sample) bool { return s.values[moves] >= min(end, 0.9*end) }):]...)
}
