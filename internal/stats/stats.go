// Package stats holds the intervals and tests behind the published figures.
package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

const (
	// Alpha is the level of the tests, and 1 - Alpha that of the intervals.
	Alpha = 0.05
	// z95 is the normal quantile of a two-sided 95% interval.
	z95 = 1.959963984540054
	// nearlyNormal is the sample size from which the normal distribution stands in for the
	// exact ones. The incomplete beta function, which gives those, converges slowly out there.
	nearlyNormal = 20_000
)

// Wilson returns the 95% score interval of a proportion, which stays sound near 0 and 1.
func Wilson(successes, trials int64) [2]float64 {
	if trials == 0 {
		return [2]float64{0, 1}
	}
	s, n := float64(successes), float64(trials)
	centre := (s + z95*z95/2) / (n + z95*z95)
	margin := z95 * math.Sqrt(s*(n-s)/n+z95*z95/4) / (n + z95*z95)
	// Rounding must not leave the observed share outside its own interval.
	return [2]float64{max(0, min(centre-margin, s/n)), min(1, max(centre+margin, s/n))}
}

// MeanInterval returns Student's 95% interval of the mean of n samples. One sample gives just itself.
func MeanInterval(mean, standardError float64, n int64) [2]float64 {
	quantile := z95
	if freedom := float64(n - 1); n > 1 && n < nearlyNormal {
		quantile = math.Sqrt(freedom/mathext.InvRegIncBeta(freedom/2, 0.5, Alpha) - freedom)
	}
	return [2]float64{mean - quantile*standardError, mean + quantile*standardError}
}

// MeanP returns the two-sided p-value of Student's test that the mean of n samples is 0.
func MeanP(mean, standardError float64, n int64) float64 {
	if n < 2 || mean == 0 {
		return 1
	} else if standardError == 0 {
		return math.Exp2(float64(1 - n)) // equal samples have no spread, so this is the sign test
	}
	return StudentP(mean/standardError, float64(n-1))
}

// StudentP returns the two-sided p-value of a t statistic. The degrees of freedom may be fractional, as in Welch's test.
func StudentP(t, freedom float64) float64 {
	if freedom+1 >= nearlyNormal {
		return normalP(t)
	}
	return mathext.RegIncBeta(freedom/2, 0.5, freedom/(freedom+t*t))
}

// McNemarP returns the two-sided p-value of McNemar's exact test, from the games that only the one or the other won.
func McNemarP(one, other int64) float64 {
	fewer, more := float64(min(one, other)), float64(max(one, other))
	switch {
	case one == other:
		return 1
	case one+other >= nearlyNormal:
		return normalP((more - fewer - 1) / math.Sqrt(more+fewer))
	}
	return min(1, 2*mathext.RegIncBeta(more, fewer+1, 0.5))
}

func normalP(z float64) float64 { return math.Erfc(math.Abs(z) / math.Sqrt2) }

// Holm adjusts the p-values of tests that are made together, so that Alpha bounds the chance of any false finding.
func Holm(ps []float64) []float64 {
	adjusted, floor := make([]float64, len(ps)), 0.0
	rising := make([]int, len(ps))
	for i := range rising {
		rising[i] = i
	}
	slices.SortFunc(rising, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	for place, i := range rising {
		floor = max(floor, min(1, float64(len(ps)-place)*ps[i]))
		adjusted[i] = floor
	}
	return adjusted
}
