package board

// NewTileRange returns the smallest and the largest tile that do appear as new tiles.
func (r Rules) NewTileRange() (smallest, largest int) {
	for _, tile := range r.NewTiles() {
		if tile.Chance > 0 {
			if largest = tileOf(tile.Exponent); smallest == 0 {
				smallest = largest
			}
		}
	}
	return smallest, largest
}

// LargestPossible returns the largest tile that a game can make, or MaxTile if that is less.
func (r Rules) LargestPossible() int {
	_, largestNew := r.NewTileRange()
	// Before the last merges, the cells hold each smaller tile down to a new one, and another new one.
	return 1 << min(r.Rows*r.Columns-1+exponentOf(largestNew), MaxExponent)
}

// suitableGoals gives the goal of a board with at least so many cells.
var suitableGoals = [...]struct{ cells, goal int }{
	{4, 16}, {6, 64}, {8, 256}, {9, 512}, {12, 1024}, {15, 2048}, {18, 4096}, {20, 8192}, {24, 16384}, {30, 32768},
}

// SuitableGoal returns a goal that good play reaches in most games, from the size and the new tiles alone:
// 512 on 3x3, 2048 on 4x4 and 16384 on 5x5. It stops at 32768, since larger ones mostly make games long.
func (r Rules) SuitableGoal() (goal int) {
	cells := r.Rows * r.Columns
	for _, row := range suitableGoals {
		if cells >= row.cells {
			goal = row.goal
		}
	}
	smallestNew, largestNew := r.NewTileRange()
	if cells < Cells { // without 2s it is the same game in larger numbers, which only a small board needs to follow
		goal *= smallestNew / 2
	}
	return max(goal, 2*largestNew)
}
