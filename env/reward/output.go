package reward

import (
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/feature"
)

// Output turns what a model computes into a value. It is the identity unless
// Logistic is set; then s becomes High - (High-Low) / (1 + exp(s)).
type Output struct {
	Logistic bool    `json:"logistic"`
	Low      float32 `json:"low"`
	High     float32 `json:"high"`
}

// Value returns the value that a model's output stands for.
// It gives the same bits on every CPU, which math.Exp does not.
func (o Output) Value(s float32) float32 {
	if !o.Logistic {
		return s
	}
	return logistic(s, o.High, o.High-o.Low)
}

// Apply replaces each of a model's outputs by its [Output.Value].
func (o Output) Apply(outputs []float32) {
	if !o.Logistic {
		return
	}
	for i := logisticVectors(outputs, o.High, o.High-o.Low); i < len(outputs); i++ {
		outputs[i] = logistic(outputs[i], o.High, o.High-o.Low)
	}
}

const (
	logitLimit = 40 // keeps the values clear of slow subnormal numbers
	// Adding this rounds to a whole number, which lands in the low bits.
	rounder = 3 << 22
	// The coefficients of a polynomial for 2^f.
	c1, c2, c3, c4, c5 = 0.69314718, 0.24022349, 0.05550357, 0.00966637, 0.00133908
)

func logistic(s, high, span float32) float32 {
	if s > logitLimit {
		s = logitLimit
	} else if s < -logitLimit {
		s = -logitLimit
	}
	// exp(s) = 2^k * 2^f with k whole and f within a half of 0.
	x := float32(s * math.Log2E)
	k := x + rounder
	f := x - (k - rounder)
	ff := float32(f * f)
	power := (1 + float32(f*c1)) + float32(ff*((c2+float32(f*c3))+float32(ff*(c4+float32(f*c5)))))
	exp := math.Float32frombits(math.Float32bits(power) + math.Float32bits(k)<<23)
	return high - span/(1+exp)
}

// output spans every value that the terms can add up to.
func (s *Spec) output(rules board.Rules) Output {
	if s.Kind != KindRisk {
		return Output{}
	}
	worst, best := feature.Bounds(rules)
	var penalty, milestones, highest, lowest float32
	for phase, terms := range s.Terms {
		penalty = max(penalty, terms.LossPenalty)
		if phase > 0 {
			milestones += terms.Milestone
		}
		highest = max(highest, terms.Potential.of(best))
		lowest = min(lowest, terms.Potential.of(worst))
	}
	return Output{Logistic: true, Low: -penalty - highest, High: milestones - lowest}
}
