package train

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/record"
)

// recordGames writes two games of circling moves, one to its end and one cut short, and returns the setting that names the file.
func recordGames(t *testing.T, rules board.Rules) (setting string, lost *record.Game) {
	t.Helper()
	e, err := env.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	var moves []board.Move
	for step := e.Reset(1); !step.Done(); {
		move := board.Move(step.Steps % board.Moves)
		if step = e.Step(move); !step.Illegal {
			moves = append(moves, move)
		}
	}
	var text strings.Builder
	var games []*record.Game
	for _, length := range []int{len(moves), len(moves) - 1} {
		game, err := record.Replay(rules, 1, moves[:length])
		if err == nil {
			err = record.Write(&text, game)
		}
		if games = append(games, game); err != nil {
			t.Fatal(err)
		}
	}
	return startsFile(t, text.String()), games[0]
}

func startsFile(t *testing.T, text string) (setting string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("train.starts.file=%q", path)
}

func TestStartsComeFromRecordedGames(t *testing.T) {
	file, lost := recordGames(t, board.Standard())
	var afterstates []grid.Grid
	for i, position := range lost.Steps() {
		afterstates = append(afterstates, position.After[lost.Turns[i].Move])
	}
	first32 := afterstates[slices.IndexFunc(afterstates, func(g grid.Grid) bool { return g.Reached(32) })]
	for set, want := range map[string][]grid.Grid{
		"train.starts.back=10": {afterstates[len(afterstates)-11]}, // only a lost game has a place before its loss
		"train.starts.tile=32": {first32, first32},
	} {
		starts, err := loadStarts(&tinyRecipe(t, file, "train.starts.share=0.5", set).Plan[0].Config)
		if err != nil || !slices.Equal(starts.Recorded, want) {
			t.Errorf("%s gives %x (%v), want %x", set, starts.Recorded, err, want)
		}
	}
}

func TestTrainingBeginsAtRecordedStarts(t *testing.T) {
	file, _ := recordGames(t, board.Standard())
	usual, err := trainTiny(t, newDir(t))
	if err != nil {
		t.Fatal(err)
	}
	late, err := trainTiny(t, newDir(t), file, "train.starts.share=1", "train.starts.back=1")
	if err != nil || late.Episodes != usual.Episodes || late.Moves > usual.Moves/2 {
		t.Errorf("games that begin just before a loss take %d moves, and whole ones %d (%v)", late.Moves, usual.Moves, err)
	}
}

func TestUselessStartsAreRefusedBeforeTheRunBegins(t *testing.T) {
	file, _ := recordGames(t, board.Standard())
	small, _ := recordGames(t, board.Rules{Rows: 3, Columns: 3, Goal: 256})
	for want, sets := range map[string][]string{
		"gone.jsonl":                         {"train.starts.file=gone.jsonl"},
		"holds no games":                     {startsFile(t, "")},
		"line 1: it is not a recorded game":  {startsFile(t, "2 4 8\n")},
		"line 1: the game is on a 3x3 board": {small},
		"reaches 4096 (train.starts.tile)":   {file, "train.starts.tile=4096"},
		"9999 (train.starts.back)":           {file, "train.starts.back=9999"},
	} {
		dir := newDir(t)
		_, err := trainTiny(t, dir, append(sets, "train.starts.share=0.5")...)
		if !fault.IsInput(err) || !strings.Contains(err.Error(), "train.starts.file: ") || !strings.Contains(err.Error(), want) || dir.Started() {
			t.Errorf("%v gives %v, want an input error with %q and no run", sets, err, want)
		}
	}
}
