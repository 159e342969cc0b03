package gamelog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

// brokenRule names the likeliest fault of an engine that went from one board to another.
func brokenRule(engine *grid.Engine, before, after grid.Grid) string {
	var p grid.Position
	engine.Look(before, &p)
	rules, gained := engine.Rules(), after.Sum()-before.Sum()
	// The likeliest fault is the one that leaves the fewest cells wrong. Among equals it is the first.
	fault, fewest := "no move slides the tiles so", len(after)+1
	if !isNewTile(rules, gained) {
		fault = fmt.Sprintf("the sum of the tiles changed by %d, but a move adds just one new tile", gained)
	}
	suggest := func(wrong int, text string) {
		if wrong < fewest {
			fault, fewest = text, wrong
		}
	}
	for move := range board.Move(board.Moves) {
		if wrong, text := wrongNewTiles(rules, p.After[move], after); text != "" && p.Legal.Has(move) {
			suggest(wrong, fmt.Sprintf("after the move %s, %s", move, text))
		}
	}
	if _, ok := oneMore(&before, &after); ok {
		suggest(0, "a new tile appeared, though no tile moved")
	}
	for cell, exponent := range after {
		if gained != 0 && (exponent == 0 || 1<<exponent != gained) || gained == 0 && cell > 0 {
			continue
		}
		slid := after
		if gained != 0 {
			slid[cell] = 0
		}
		for move := range board.Move(board.Moves) {
			if text := wrongSlide(rules, move, before, p.After[move], slid); text != "" {
				suggest(len(differences(p.After[move], slid)), fmt.Sprintf("in the move %s, %s", move, text))
			}
		}
	}
	return fault
}

func differences(a, b grid.Grid) (cells []int) {
	for cell := range a {
		if a[cell] != b[cell] {
			cells = append(cells, cell)
		}
	}
	return cells
}

// wrongNewTiles says what is wrong if a board is a right slide but for its new tiles, and in how many cells.
func wrongNewTiles(rules board.Rules, slid, after grid.Grid) (wrong int, fault string) {
	cells := differences(slid, after)
	covers := slices.ContainsFunc(cells, func(cell int) bool { return slid[cell] != 0 })
	allNew := !slices.ContainsFunc(cells, func(cell int) bool { return !isNewTile(rules, 1<<after[cell]) })
	switch {
	case len(cells) == 0:
		return 0, "no new tile appeared"
	case len(cells) == 1 && !covers:
		return 0, fmt.Sprintf("the new tile is %d, which the rules do not deal", 1<<after[cells[0]])
	case len(cells) == 1 && allNew:
		return 1, "the new tile took the place of another tile"
	case len(cells) == 2 && !covers && allNew:
		return 1, "two new tiles appeared"
	}
	return 0, ""
}

// wrongSlide says how a slide differs from the right one, if each line holds its own tiles or their sums.
func wrongSlide(rules board.Rules, move board.Move, before, right, slid grid.Grid) (fault string) {
	for i, line := range linesOf(rules, move) {
		tiles, got, want := tilesIn(before, line), tilesIn(slid, line), tilesIn(right, line)
		mostMerged := 0
		for _, tile := range got {
			merged := 0
			for ; tile > 0 && len(tiles) > 0; merged++ {
				tile, tiles = tile-tiles[0], tiles[1:]
			}
			if mostMerged = max(mostMerged, merged); tile != 0 {
				return ""
			}
		}
		place := fmt.Sprint(" in row ", i+1)
		if move == board.Up || move == board.Down {
			place = fmt.Sprint(" in column ", i+1)
		}
		switch {
		case len(tiles) > 0:
			return ""
		case fault != "" || !slices.ContainsFunc(line, func(cell int) bool { return slid[cell] != right[cell] }):
		case mostMerged > 2:
			fault = "a tile merged twice" + place
		case len(got) > len(want):
			fault = "two equal tiles did not merge" + place
		case !slices.Equal(got, want):
			fault = "the wrong two tiles merged" + place
		default:
			fault = "a tile did not slide all the way" + place
		}
	}
	return fault
}

// linesOf returns the cells of the rows or the columns along which a move slides.
func linesOf(rules board.Rules, move board.Move) [][]int {
	count, length, across, along := rules.Rows, rules.Columns, rules.Stride(), 1
	if move == board.Up || move == board.Down {
		count, length, across, along = length, count, along, across
	}
	lines := make([][]int, count)
	for i := range count * length {
		lines[i/length] = append(lines[i/length], i/length*across+i%length*along)
	}
	return lines
}

func tilesIn(b grid.Grid, line []int) (tiles []int) {
	for _, cell := range line {
		if b[cell] != 0 {
			tiles = append(tiles, 1<<b[cell])
		}
	}
	return tiles
}

func sideBySide(rules board.Rules, before, after grid.Grid) string {
	width := 1 + len(strconv.Itoa(max(before.Largest(), after.Largest())))
	var rows []string
	for _, line := range linesOf(rules, board.Left) {
		var halves [2]string
		for i, b := range []grid.Grid{before, after} {
			for _, cell := range line {
				word := "."
				if b[cell] != 0 {
					word = strconv.Itoa(1 << b[cell])
				}
				halves[i] += fmt.Sprintf("%*s", width, word)
			}
		}
		rows = append(rows, " "+halves[0]+"   ->  "+halves[1])
	}
	return strings.Join(rows, "\n")
}
