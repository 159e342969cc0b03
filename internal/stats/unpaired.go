package stats

import "math"

// PooledDeviation returns the standard deviation of one trial, if two observed shares of successes have the same chance.
func PooledDeviation(shareA float64, trialsA int64, shareB float64, trialsB int64) float64 {
	chance := (shareA*float64(trialsA) + shareB*float64(trialsB)) / float64(trialsA+trialsB)
	return math.Sqrt(chance * (1 - chance))
}

// Exceeds reports whether one mean's lead over another is significant by a z-test, given the standard deviation of one sample.
func Exceeds(lead, deviation float64, samplesA, samplesB int64) bool {
	return min(samplesA, samplesB) > 1 && lead > z95*deviation*math.Sqrt(1/float64(samplesA)+1/float64(samplesB))
}
