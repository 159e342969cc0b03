package stats

import (
	"math"
	"testing"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-4*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestIntervals(t *testing.T) {
	// The roots of (s/n - p)^2 = z^2 p (1 - p) / n, to four places.
	for _, c := range []struct {
		successes, trials int64
		low, high         float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {29, 29, 0.8830, 1}, {0, 0, 0, 1}} {
		if got := Wilson(c.successes, c.trials); math.Abs(got[0]-c.low) > 5e-5 || math.Abs(got[1]-c.high) > 5e-5 {
			t.Errorf("%d of %d gives %v, want %v to %v", c.successes, c.trials, got, c.low, c.high)
		}
	}
	for n, quantile := range map[int64]float64{2: 12.7062, 10: 2.26216, 1001: 1.96234, nearlyNormal - 1: 1.96008, 1e9: 1.95996} {
		near(t, "Student's quantile", MeanInterval(0, 1, n)[1], quantile)
		if p := MeanP(-quantile, 1, n); math.Abs(p-Alpha) > 1e-5 {
			t.Errorf("the p-value at the quantile for %d samples is %v", n, p)
		}
	}
}

func TestMcNemarSumsTheBinomialTail(t *testing.T) {
	logFactorial := func(n int64) float64 { x, _ := math.Lgamma(float64(n + 1)); return x }
	for _, c := range [][2]int64{{0, 0}, {1, 0}, {0, 6}, {3, 12}, {7, 7}, {8, 7}, {9990, 10000}, {9850, 10149}, {10150, 9850}, {50000, 50400}} {
		n, tail := c[0]+c[1], 0.0
		for k := range min(c[0], c[1]) + 1 {
			tail += math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) - float64(n)*math.Ln2)
		}
		near(t, "the p-value", McNemarP(c[0], c[1]), min(1, 2*tail))
	}
}

func TestHolm(t *testing.T) {
	for i, p := range Holm([]float64{0.04, 0.01, 0.03, 0.9, 0.005}) {
		near(t, "an adjusted p-value", p, []float64{0.09, 0.04, 0.09, 0.9, 0.025}[i])
	}
}
