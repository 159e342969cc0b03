package tdl2048

import (
	"math"
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

// Sharing says how a file's tables are read. The file itself does not.
type Sharing string

const (
	// Auto tells the two ways apart by the patterns and their weights.
	Auto Sharing = "auto"
	// Shared tables are each read through all eight images of the board.
	Shared Sharing = "shared"
	// Unshared tables are each read at their own cells alone.
	Unshared Sharing = "unshared"
)

// pattern is what the first reading keeps of a table.
type pattern struct {
	cells []int
	// The moments of the weights about the first, which is that of empty cells in any order.
	sum, squares float64
}

func summarise(t table) (pattern, error) {
	p, first := pattern{cells: t.cells}, math.NaN()
	err := t.weights.each(func(part []float32) {
		if math.IsNaN(first) {
			first = float64(part[0])
		}
		for _, weight := range part {
			offset := float64(weight) - first
			p.sum, p.squares = p.sum+float64(weight), p.squares+offset*offset
		}
	})
	return p, err
}

// twinOf reports whether two tables have learnt the same, up to the order of their cells.
func (p pattern) twinOf(other pattern) bool {
	// Threads that learn without locks lose some updates.
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-3*math.Abs(a) }
	return p.squares > 0 && near(p.sum, other.sum) && near(p.squares, other.squares)
}

// imagesOf returns a tuple in each image of the board, itself first.
func imagesOf(cells []int) (images [][]int) {
	for _, symmetry := range board.Standard().Symmetries() {
		image := make([]int, len(cells))
		for i, cell := range cells {
			image[i] = symmetry[cell]
		}
		images = append(images, image)
	}
	return images
}

// family returns the patterns that cover the same cells as an image of the
// given ones, and whether every image has such a pattern.
func family(patterns []pattern, cells []int) (members []pattern, complete bool) {
	images := imagesOf(cells)
	covers := func(a, b []int) bool {
		return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
	}
	for _, p := range patterns {
		if slices.ContainsFunc(images, func(image []int) bool { return covers(p.cells, image) }) {
			members = append(members, p)
		}
	}
	return members, !slices.ContainsFunc(images, func(image []int) bool {
		return !slices.ContainsFunc(members, func(p pattern) bool { return covers(p.cells, image) })
	})
}

// unshared tells for each pattern whether it is read at its own cells alone.
//
// A network without sharing has a table at every image of a pattern. One with sharing has no
// use for those, and if it has them even so, they all get the same updates and stay twins.
func (s Sharing) unshared(patterns []pattern) []bool {
	alone := slices.Repeat([]bool{s == Unshared}, len(patterns))
	if s != Auto {
		return alone
	}
	const images = 8
	var centred []int
	byPlace := false
	for i, p := range patterns {
		members, complete := family(patterns, p.cells)
		if complete && len(members) == 1 {
			centred = append(centred, i)
		} else if complete && slices.ContainsFunc(members, func(other pattern) bool { return !p.twinOf(other) }) {
			alone[i], byPlace = true, byPlace || len(members) < images
		}
	}
	// A pattern such as the middle square is its own only image. It is unshared
	// in a network that has a table for each place, rather than for each image.
	for _, i := range centred {
		alone[i] = byPlace
	}
	return alone
}
