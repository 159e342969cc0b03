package report

import (
	"math"

	"gonum.org/v1/plot"

	"github.com/rl2048/rl2048/internal/format/human"
)

func percentLabel(share float64) string { return human.Compact(100*share) + "%" }

// fitLinear makes an axis run from 0 to top, or to the next round number, with round ticks.
func fitLinear(axis *plot.Axis, top float64, roundUp bool, label func(float64) string) {
	if top <= 0 {
		top = 1
	}
	step := math.Pow(10, math.Floor(math.Log10(top/6)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if top/(factor*step) <= 6 {
			step *= factor
			break
		}
	}
	if roundUp {
		top = step * math.Ceil(top/step-1e-9)
	}
	var ticks plot.ConstantTicks
	for i := 0.0; i*step <= top*1.01; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: label(i * step)})
	}
	axis.Min, axis.Max, axis.Tick.Marker = 0, max(top, ticks[len(ticks)-1].Value), ticks
}

// fitLog makes an axis logarithmic, and widens it to the next ticks.
func fitLog(axis *plot.Axis, low, high float64, label func(float64) string) {
	decades := math.Log10(high / low)
	factors, stride := []float64{1, 2, 5}, 1+math.Floor(decades/8)
	if decades > 3 {
		factors = []float64{1}
	}
	var ticks plot.ConstantTicks
	for power := math.Floor(math.Log10(low)) - 1; len(ticks) < 2 || ticks[len(ticks)-1].Value < high*(1-1e-9); power += stride {
		for _, factor := range factors {
			value := factor * math.Pow(10, power)
			if value <= low {
				ticks = ticks[:0]
			}
			if len(ticks) < 2 || ticks[len(ticks)-1].Value < high*(1-1e-9) {
				ticks = append(ticks, plot.Tick{Value: value, Label: label(value)})
			}
		}
	}
	axis.Scale, axis.Tick.Marker = plot.LogScale{}, ticks
	axis.Min, axis.Max = ticks[0].Value, ticks[len(ticks)-1].Value
}
