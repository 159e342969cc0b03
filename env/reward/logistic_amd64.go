//go:build !purego

package reward

import (
	"math"

	"golang.org/x/sys/cpu"
)

const logisticLanes = 4

// logisticTerms holds the constants of logisticAVX, in the order that it names them.
var logisticTerms = [...]float32{logitLimit, -logitLimit, math.Log2E, rounder, 1, c1, c2, c3, c4, c5}

// logisticVectors applies logistic to the first outputs, several at once, and returns how many.
func logisticVectors(outputs []float32, high, span float32) int {
	count := len(outputs) &^ (logisticLanes - 1)
	if count == 0 || !cpu.X86.HasAVX {
		return 0
	}
	logisticAVX(&outputs[0], count, &logisticTerms[0], high, span)
	return count
}

//go:noescape
func logisticAVX(outputs *float32, count int, terms *float32, high, span float32)
