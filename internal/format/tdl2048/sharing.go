package tdl2048

import (
	"fmt"
	"math"
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

// Sharing says how a file's tables are read. The file itself does not.
type Sharing string

const (
	// Auto decides by playing some games each way.
	Auto Sharing = "auto"
	// Shared tables are each read through all eight images of the board.
	Shared Sharing = "shared"
	// Unshared tables are each read at their own cells alone.
	Unshared Sharing = "unshared"
)

// pattern is what the first reading keeps of a table.
type pattern struct {
	cells   []int
	weights []float32 // only where games are to be played with it
}

func (p *pattern) index(b board.Board) (index int) {
	for i, cell := range p.cells {
		index |= b.Exponent(cell) << (4 * i)
	}
	return index
}

// imagesOf returns a tuple in each image of the board, itself first.
func imagesOf(cells []int) (images [][]int) {
	for _, symmetry := range board.Standard().Images() {
		image := make([]int, len(cells))
		for i, cell := range cells {
			image[i] = symmetry[cell]
		}
		images = append(images, image)
	}
	return images
}

// families returns the indices of the patterns, grouped by the cells that their images cover.
func families(patterns []pattern) (groups [][]int) {
	places := map[int]int{}
	for i, p := range patterns {
		lowest := math.MaxInt
		for _, image := range imagesOf(p.cells) {
			covered := 0
			for _, cell := range image {
				covered |= 1 << cell
			}
			lowest = min(lowest, covered)
		}
		if _, known := places[lowest]; !known {
			places[lowest], groups = len(groups), append(groups, nil)
		}
		groups[places[lowest]] = append(groups[places[lowest]], i)
	}
	return groups
}

// unshared tells for each pattern whether it is read at its own cells alone.
//
// Auto begins by sharing all but the patterns that have other images in the file, for which sharing has no use.
// It then tries all tables each way, and each family the other way, and keeps what does better in a trial.
func (s Sharing) unshared(patterns []pattern, stages board.Phases) []bool {
	all := func(alone bool) []bool { return slices.Repeat([]bool{alone}, len(patterns)) }
	if s != Auto {
		return all(s == Unshared)
	}
	groups, first := families(patterns), all(false)
	for _, group := range groups {
		for _, i := range group {
			first[i] = len(group) > 1
		}
	}
	best, tried := newReading(patterns, first).play(stages), map[string]bool{fmt.Sprint(first): true}
	try := func(alone []bool) {
		if key := fmt.Sprint(alone); !tried[key] {
			tried[key] = true
			if other := newReading(patterns, alone).play(stages); other.beats(best) {
				best = other
			}
		}
	}
	try(all(false))
	try(all(true))
	for _, group := range groups {
		flipped := slices.Clone(best.alone)
		for _, i := range group {
			flipped[i] = !flipped[i]
		}
		try(flipped)
	}
	return best.alone
}
