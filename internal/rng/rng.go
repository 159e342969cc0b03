// Package rng gives every game its own random stream.
package rng

// Stream is a SplitMix64 generator. Its whole state is its value, so a game
// can be replayed from its seed on any machine.
type Stream uint64

// Next returns 64 random bits.
func (s *Stream) Next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a number from 0 to n-1.
func (s *Stream) Below(n int) int {
	return int((s.Next() >> 32) * uint64(n) >> 32)
}

// Float returns a number from 0 up to, but not including, 1.
func (s *Stream) Float() float64 {
	return float64(s.Next()>>11) / (1 << 53)
}

// Purpose keeps the streams of different uses of one seed apart.
type Purpose uint64

// The values are part of every seeded result: add to the end only.
const (
	Training Purpose = iota + 1
	Validation
	Test
	Starts
	Choices
	Weights
	Practice
	Drills
	Updates
)

// Seed derives the seed of the numbered game of a purpose.
func Seed(seed uint64, purpose Purpose, number uint64) uint64 {
	return hash(hash(hash(seed)^uint64(purpose)) ^ number)
}

func hash(x uint64) uint64 {
	s := Stream(x)
	return s.Next()
}
