package reward_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/env/reward"
)

func TestApplyGivesTheBitsOfValue(t *testing.T) {
	output, random := reward.Output{Logistic: true, Low: -1.5, High: 0.25}, rand.New(rand.NewPCG(1, 1))
	logits := []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), 0, 40, -40, 1e-40}
	for range 10000 {
		logits = append(logits, float32(20*random.NormFloat64()))
	}
	values := slices.Clone(logits)
	output.Apply(values)
	for i, logit := range logits {
		if want := output.Value(logit); math.Float32bits(values[i]) != math.Float32bits(want) {
			t.Fatalf("the logit %v gave %v, want %v", logit, values[i], want)
		}
	}
}
