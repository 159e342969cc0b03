package stats

import "math"

// Mean is the mean of some samples.
type Mean struct {
	Value, StandardError float64
	Samples              int64
}

// StandardError returns that of a normal estimate whose 95% interval reaches a margin to each side.
func StandardError(margin float64) float64 { return margin / z95 }

// WelchP returns the two-sided p-value of Welch's test that two means, each of at least two samples, are equal.
func WelchP(a, b Mean) float64 {
	va, vb := a.StandardError*a.StandardError, b.StandardError*b.StandardError
	if va+vb == 0 { // with no spread there is nothing to measure the difference by
		return 1
	}
	freedom := (va + vb) * (va + vb) / (va*va/float64(a.Samples-1) + vb*vb/float64(b.Samples-1))
	return StudentP((a.Value-b.Value)/math.Sqrt(va+vb), freedom)
}
