package gamelog_test

import (
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/gamelog"
	"github.com/rl2048/rl2048/internal/format/record"
	"github.com/rl2048/rl2048/internal/testkit/gamecases"
	"github.com/rl2048/rl2048/internal/testkit/mutate"
)

func read(text string) ([]*record.Game, error) {
	return gamelog.Read(strings.NewReader(text), func(rows, columns int) board.Rules {
		return board.Rules{Rows: rows, Columns: columns, Goal: 2048, FourChance: 0.1}
	})
}

// holds reports whether a game has the same size and boards as one that was played.
func holds(got *record.Game, want gamecases.Game) bool {
	var boards []grid.Grid
	for _, p := range got.Steps() {
		boards = append(boards, p.Board)
	}
	return got.Rules == want.Rules && slices.Equal(append(boards, got.Final), want.Boards)
}

func TestTheBoardsTellTheMoves(t *testing.T) {
	for _, name := range []string{"game-board-sequence.txt", "game-transitions.csv"} {
		text, _ := os.ReadFile("testdata/" + name)
		got, err := read(string(text))
		if err != nil {
			t.Fatal(err)
		}
		err = record.ReadFile("testdata/"+name[:len(name)-3]+"expected.jsonl", func(want *record.Game) error {
			if want.Agent = ""; len(got) != 1 || !reflect.DeepEqual(got[0], want) {
				t.Errorf("%s: got %+v", name, got[0])
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func TestEachFormOfLogGivesTheGame(t *testing.T) {
	for seed, c := range [][3]int{{4, 4, 40}, {4, 4, 1}, {4, 4, 5}, {3, 3, 8}, {2, 4, 8}, {5, 5, 8}, {5, 3, 8}, {8, 8, 7}} {
		want := gamecases.Play(c[0], c[1], uint64(seed), c[2], gamecases.Fair)
		for name, text := range want.Logs() {
			if got, err := read(text); err != nil || len(got) != 1 || !holds(got[0], want) {
				t.Errorf("%v as %s: %d games, %v", c, name, len(got), err)
			}
		}
	}
}

func TestALogHoldsManyGames(t *testing.T) {
	first, second := gamecases.Play(4, 4, 1, 8, gamecases.Fair), gamecases.Play(4, 4, 2, 30, gamecases.Fair)
	for name, text := range second.Logs() {
		if strings.HasPrefix(name, "one list") {
			continue
		}
		if got, err := read(first.Logs()[name] + text); err != nil || len(got) != 2 || !holds(got[0], first) || !holds(got[1], second) || got[1].Number != 1 {
			t.Errorf("%s: %d games, %v", name, len(got), err)
		}
	}
}

func TestAWrongStepNamesItsRule(t *testing.T) {
	for _, step := range gamecases.Steps {
		if _, err := read(gamecases.StepLog(step)); err == nil || !strings.Contains(err.Error(), "line 2: ") || !strings.Contains(err.Error(), step[2]) {
			t.Errorf("%q: %v", step, err)
		}
	}
	if _, err := read(gamecases.StepLog(gamecases.Steps[0])); !strings.Contains(err.Error(), "\n  2 2 4 .   ->   8 . . .\n  . 8 . .   ->   8 . . 2\n") {
		t.Errorf("the boards are not shown: %v", err)
	}
}

func TestAWrongBoardIsNeverPassedOver(t *testing.T) {
	for _, at := range []int{1, 10, 40} {
		game := gamecases.Play(4, 4, 3, 40, gamecases.Fair)
		game.Boards[at][5] = 9
		for name, text := range game.Logs() {
			if _, err := read(text); err == nil || !strings.Contains(err.Error(), "no move and new tile lead") || strings.Count(err.Error(), "->") != 4 {
				t.Errorf("board %d as %s: %v", at, name, err)
			}
		}
	}
}

func TestAMutatedLogIsRefusedOrIsALegalGame(t *testing.T) {
	logs := gamecases.Play(4, 4, 4, 9, gamecases.Fair).Logs()
	for _, text := range mutate.Texts(slices.Sorted(maps.Values(logs)), 60) {
		games, _ := read(text)
		for _, game := range games {
			var written strings.Builder
			if err := record.Write(&written, game); err != nil {
				t.Fatal(err)
			}
			if err := record.Read("it", strings.NewReader(written.String()), func(*record.Game) error { return nil }); err != nil {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}
