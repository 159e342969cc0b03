// Package mutate damages samples as typing, pasting and cutting short do, for seeded property tests of parsers.
package mutate

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// pieces mean something to one of our parsers.
var pieces = []string{
	" ", "  ", "\t", "\n", "\n\n", "\r\n", "\r", ",", ";", "|", "/", "[", "]", "(", ")", "{", "}", `"`, "'", ":", "=", ".", "-", "--", "_", "__", "+",
	"#", "*", "!", "0", "1", "2", "4", "9", "16", "2.0", "1e3", "-1", "0x", "99999999999999999999", "a", "x", "null", "true", "Score: 4\n",
	"```", "\x1b[0m", "\u00a0", "\ufeff", "\u2028", "│", "─", "é", "😀",
}

// Texts gives a number of samples, each with up to three edits. They are the same on each call.
func Texts(samples []string, count int) iter.Seq2[int, string] {
	return func(yield func(sample int, text string) bool) {
		random := rand.New(rand.NewPCG(2048, uint64(len(samples))))
		for i := range count {
			text := []rune(samples[i%len(samples)])
			for range 1 + random.IntN(3) {
				text = edit(random, text)
			}
			if !yield(i%len(samples), string(text)) {
				return
			}
		}
	}
}

func edit(random *rand.Rand, text []rune) []rune {
	from := random.IntN(len(text) + 1)
	to := min(len(text), from+1+random.IntN(1<<random.IntN(6)))
	piece := []rune(pieces[random.IntN(len(pieces))])
	switch random.IntN(12) {
	case 0:
		return text[:from]
	case 1:
		return append(piece, text...)
	case 2:
		return append(text, piece...)
	case 3:
		return slices.Insert(text, to, slices.Clone(text[from:to])...)
	case 4, 5:
		return slices.Delete(text, from, to)
	case 6, 7:
		return slices.Replace(text, from, min(to, from+1), piece...)
	}
	return slices.Insert(text, from, piece...)
}

// Files gives a number of binary samples, each with a few bytes changed, or cut short.
func Files(samples [][]byte, count int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		random := rand.New(rand.NewPCG(2048, uint64(len(samples))))
		for i := range count {
			data := slices.Clone(samples[i%len(samples)])
			for range 1 + random.IntN(3) {
				// Headers come first, and matter most.
				data[random.IntN(1+random.IntN(len(data)))] = []byte{0, 1, 0x7f, 0xff, byte(random.Uint32())}[random.IntN(5)]
			}
			if random.IntN(8) == 0 {
				data = data[:random.IntN(len(data))]
			}
			if !yield(data) {
				return
			}
		}
	}
}
