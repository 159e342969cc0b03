package stats

import (
	"math"
	"testing"
)

func TestWelchMatchesClosedForms(t *testing.T) {
	for _, c := range []struct {
		a, b Mean
		want float64
	}{
		{Mean{3, 1, 2}, Mean{1, 1, 2}, 1 - math.Sqrt2/2}, // t = √2 at 2 degrees of freedom, where p = 1 - t/√(2+t²)
		{Mean{0, 1, 2}, Mean{1, 0, 9}, 0.5},              // t = 1 at 1 degree of freedom, which is Cauchy's distribution
		{Mean{0, 0, 3}, Mean{1, 0, 3}, 1},
	} {
		if got := WelchP(c.a, c.b); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%v against %v: got %v, want %v", c.a, c.b, got, c.want)
		}
	}
}
