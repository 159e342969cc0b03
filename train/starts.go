package train

import (
	"fmt"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/record"
)

// loadStarts returns where a step's games may begin, with a place from each recorded game that has one.
func loadStarts(step *config.Config) (td.Starts, error) {
	c, rules := step.Train.Starts, step.Rules.Board()
	starts := td.Starts{Share: c.Share, Tile: c.Tile, Back: c.Back, Restart: c.Restart, Cycle: c.Cycle}
	if c.File == "" {
		return starts, nil
	}
	games := 0
	err := record.ReadFile(c.File, func(game *record.Game) error {
		if theirs := game.Rules; theirs.Rows != rules.Rows || theirs.Columns != rules.Columns {
			return fmt.Errorf("the game is on a %dx%d board, and this run's is %dx%d", theirs.Rows, theirs.Columns, rules.Rows, rules.Columns)
		}
		games++
		if afterstate, found := pickStart(&starts, game); found {
			starts.Recorded = append(starts.Recorded, afterstate)
		}
		return nil
	})
	if err == nil && len(starts.Recorded) == 0 {
		err = noStartsError(c, games)
	}
	if err != nil {
		return starts, fmt.Errorf("train.starts.file: %w", err)
	}
	return starts, nil
}

// pickStart replays a game for each board that it needs, since a long one has too many to keep.
func pickStart(starts *td.Starts, game *record.Game) (grid.Grid, bool) {
	first := func(wanted func(i int, afterstate grid.Grid) bool) (int, grid.Grid) {
		for i, position := range game.Steps() {
			if after := position.After[game.Turns[i].Move]; wanted(i, after) {
				return i, after
			}
		}
		return len(game.Turns), grid.Grid{}
	}
	reachedAt, _ := first(func(_ int, after grid.Grid) bool { return starts.Tile == 0 || after.Reached(starts.Tile) })
	at, found := starts.Pick(len(game.Turns), func(i, _ int) bool { return i >= reachedAt }, game.Over())
	_, afterstate := first(func(i int, _ grid.Grid) bool { return i >= at })
	return afterstate, found
}

func noStartsError(c config.Starts, games int) error {
	switch {
	case games == 0:
		return fault.Inputf("%s holds no games", c.File)
	case c.Tile != 0:
		return fault.Inputf("none of the %d games in %s reaches %d (train.starts.tile)", games, c.File, c.Tile)
	}
	return fault.Inputf("none of the %d games in %s runs out of moves after more than %d (train.starts.back)", games, c.File, c.Back)
}
