package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAFittedScaleRoundsTheBusyWeightsBetterAndClipsNone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var plain, fitted float64
	for range 200 {
		block, reads := make([]float32, ScaleBlock), make([]float32, ScaleBlock)
		for i := range block {
			block[i] = float32(random.NormFloat64())
		}
		reads[3], reads[40], reads[41] = 10, 10, 10
		least := max(slices.Max(block), -slices.Min(block)) / math.MaxInt8
		scale := fittedScale(least, block, reads)
		if scale < least || scale > 1.25*least {
			t.Fatalf("the scale is %v, and the least that holds the block %v", scale, least)
		}
		for i, weight := range block {
			plain += float64(reads[i]) * math.Pow(math.Remainder(float64(weight), float64(least)), 2)
			fitted += float64(reads[i]) * math.Pow(math.Remainder(float64(weight), float64(scale)), 2)
		}
	}
	if fitted > plain/3 {
		t.Errorf("the error in play is %v, and %v with the least scales", fitted, plain)
	}
}
