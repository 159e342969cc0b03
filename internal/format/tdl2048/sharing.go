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
	// The moments of the weights do not depend on the order of the cells.
	mean, variance float64
}

func summarise(t table) (pattern, error) {
	var sum, squares float64
	err := t.weights.each(func(part []float32) {
		for _, weight := range part {
			sum, squares = sum+float64(weight), squares+float64(weight)*float64(weight)
		}
	})
	mean := sum / float64(t.weights.count)
	return pattern{t.cells, mean, squares/float64(t.weights.count) - mean*mean}, err
}

// twinOf reports whether two tables have learnt the same. The margins allow for threads that learn without
// locks, which left the variances of twins 0.07% apart; those of unshared tables spread by 20% and more.
func (p pattern) twinOf(other pattern) bool {
	return p.variance > 0 && math.Abs(p.mean-other.mean) <= 1e-3*math.Abs(p.mean) && math.Abs(p.variance-other.variance) <= 3e-3*p.variance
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
		switch {
		case !complete:
		case len(members) == 1:
			centred = append(centred, i)
		case len(members) >= images:
			alone[i] = true
		case slices.ContainsFunc(members, func(other pattern) bool { return !members[0].twinOf(other) }):
			alone[i], byPlace = true, true
		}
	}
	// A pattern such as the middle square is its own only image. It is unshared
	// in a network that has a table for each place, rather than for each image.
	for _, i := range centred {
		alone[i] = byPlace
	}
	return alone
}
