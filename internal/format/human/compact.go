package human

import (
	"math"
	"strconv"
)

// Compact writes 1500000 as 1.5M.
func Compact(x float64) string {
	x = significant(x)
	for _, unit := range []struct {
		size   float64
		suffix string
	}{{1e9, "B"}, {1e6, "M"}, {1e3, "k"}} {
		if math.Abs(x) >= unit.size {
			return strconv.FormatFloat(significant(x/unit.size), 'f', -1, 64) + unit.suffix
		}
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

func significant(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64) // it is a number
	return rounded
}
