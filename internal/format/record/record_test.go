package record

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/rng"
)

// sample is this game:
//
//	2 2  left  4 .  down  4 .  up  8 2
//	. .        . 2        4 2      2 .
const sample = `{"version":1,"agent":"me","game":7,"rules":{"rows":2,"columns":2,"goal":8,"four_chance":0.1},` +
	`"start":[2,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"moves":"ldu","spawns":[[5,2],[0,4],[4,2]],"score":12,"won":true}` + "\n"

func readAll(text string) (games []*Game, err error) {
	err = Read("games.jsonl", strings.NewReader(text), func(g *Game) error {
		games = append(games, g)
		return nil
	})
	return games, err
}

func written(t testing.TB, games ...*Game) string {
	t.Helper()
	var out bytes.Buffer
	for _, game := range games {
		if err := Write(&out, game); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

// randomGame returns a game and the last step that the environment gave for it.
func randomGame(t testing.TB, rules board.Rules, seed uint64) (*Game, env.StepOf[grid.Grid]) {
	t.Helper()
	e, err := env.NewOf[grid.Grid](rules)
	if err != nil {
		t.Fatal(err)
	}
	var moves []board.Move
	step, stream := e.Reset(seed), rng.Stream(seed+1)
	for !step.Done() {
		move := board.Move(stream.Below(board.Moves))
		if step = e.Step(move); !step.Illegal {
			moves = append(moves, move)
		}
	}
	game, err := Replay(rules, seed, moves)
	if err != nil {
		t.Fatal(err)
	}
	return game, step
}

func TestTheFormatIsFixed(t *testing.T) {
	games, err := readAll(sample)
	if err != nil {
		t.Fatal(err)
	}
	if g := games[0]; g.Agent != "me" || g.Number != 7 || g.Score != 12 || !g.Won() || board.Draw(g.Rules, g.Final) != "8 2\n2 ." {
		t.Errorf("the game is %+v", g)
	}
	if got := written(t, games...); got != sample {
		t.Errorf("it is written as %s", got)
	}
}

func TestGamesComeBackAsTheyWerePlayed(t *testing.T) {
	for seed, rules := range []board.Rules{board.Standard(), {Rows: 3, Columns: 2, Goal: 16, FourChance: 0.5}, {Rows: 2, Columns: 4, Goal: 8},
		{Rows: 5, Columns: 5, Goal: 256, FourChance: 0.1}, {Rows: 2, Columns: 7, Goal: 64}, board.Standard().WithSpawns(board.Spawns{0: 0.5, 2: 0.4, 7: 0.1}),
	} {
		game, last := randomGame(t, rules, uint64(seed))
		if game.Final != last.Board || game.Score != int64(last.Score) || !game.Over() || len(game.Turns) != last.Moves {
			t.Errorf("the replay ends with %d points on %v, and the game with %d on %v", game.Score, game.Final, last.Score, last.Board)
		}
		if want := fmt.Sprintf(`{"version":%d,`, 1+seed/3); !strings.HasPrefix(written(t, game), want) {
			t.Errorf("under %+v a recording does not begin %s", rules, want)
		}
		game.Agent = "a \"name\"\n<of> two lines"
		if games, err := readAll(written(t, game, game)); err != nil || !reflect.DeepEqual(games, []*Game{game, game}) {
			t.Errorf("under %+v the games come back changed (%v)", rules, err)
		}
	}
	if _, err := Replay(board.Standard(), 1, make([]board.Move, 1000)); err == nil {
		t.Error("a thousand moves up are replayed")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample + sample)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"CRLF":              strings.ReplaceAll(sample+sample, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(sample+sample, "\n", "\r"),
		"blank lines":       "\n" + sample + " \n\n" + sample + "\n",
		"no last line end":  sample + strings.TrimSpace(sample),
		"joined with marks": "\ufeff" + sample + "\ufeff" + sample,
		"UTF-16":            utf16,
		"Python's spacing":  strings.NewReplacer(",", ", ", ":", ": ").Replace(sample + sample),
	} {
		if games, err := readAll(text); err != nil || written(t, games...) != sample+sample {
			t.Errorf("%s: %d games, %v", name, len(games), err)
		}
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{`"won":true}`, `"won":tr`, "cut short"},
		{`"version":1,`, ``, `no "version"`},
		{`"version":1`, `"version":"1"`, `"version" cannot hold this string`},
		{`{"version"`, `[{"version"`, "one JSON object on each line"},
		{`"version":1`, `"version":3,"new":1`, "version 3"},
		{`"agent":"me",`, ``, `"agent" is missing`},
		{`"score"`, `"points"`, `unknown field "points"`},
		{`"game":7`, `"game":"7"`, `"game" cannot hold`},
		{`"game":7`, `"game":-1`, "count from 0"},
		{`"rows":2`, `"rows":9`, "9x2 board is not supported"},
		{`[2,2,0,`, `[2,2,`, "15 cells"},
		{`[2,2,0,`, `[2,2,2,`, "cell 2 is outside"},
		{`[2,2,0,`, `[2,3,0,`, "3 is not a tile"},
		{`"ldu"`, `"ld"`, "2 moves but 3 spawns"},
		{`"ldu"`, `"lxu"`, "move 2: 'x' is none of"},
		{`"ldu"`, `"udu"`, "move 1: up changes nothing"},
		{`[5,2]`, `[5]`, "1 numbers"},
		{`[5,2]`, `[0,2]`, "cell 0, which is not an empty cell"},
		{`[5,2]`, `[2,2]`, "cell 2, which is not an empty cell"},
		{`[5,2]`, `[-1,2]`, "cell -1"},
		{`[5,2]`, `[5,8]`, "not 2 or 4"},
		{`"score":12`, `"score":16`, "its moves make 12"},
		{`"won":true`, `"won":false`, "won is false"},
		{`[5,2]`, `[5,"2"]`, "move 1: its spawn is not a cell and a tile"},
	} {
		_, err := readAll(sample + strings.Replace(sample, c[0], c[1], 1))
		if !fault.IsInput(err) || !strings.HasPrefix(err.Error(), "games.jsonl, line 2: ") || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.30s for %s gives %.200v, want %q", c[1], c[0], err, c[2])
		}
	}
	if err := read("f", endless{}, 1<<20, nil); !fault.IsInput(err) || !strings.Contains(err.Error(), "line 1: it is longer than the limit") {
		t.Errorf("a line without end gives %v", err)
	}
	refusal := errors.New("not this one")
	if err := Read("f", strings.NewReader(sample), func(*Game) error { return refusal }); !errors.Is(err, refusal) {
		t.Errorf("the caller's error becomes %v", err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte("e"), len(p))), nil }

func TestVersion2IsFixed(t *testing.T) {
	const wide = `{"version":2,"agent":"me","game":0,"rules":{"rows":2,"columns":5,"goal":65536,"four_chance":0,"spawns":{"2":0.5,"8":0.5}},` +
		`"start":[0,0,0,0,0,32768,0,0,0,32768],"moves":"ru","spawns":[[5,8],[6,2]],"score":65536,"won":true}` + "\n"
	games, err := readAll(wide)
	if err != nil {
		t.Fatal(err)
	}
	var boards [][]int
	for _, position := range games[0].Steps() {
		boards = append(boards, position.Board.Tiles(games[0].Rules))
	}
	want := [][]int{{5: 32768, 9: 32768}, {5: 8, 9: 65536}, {0: 8, 4: 65536, 6: 2, 9: 0}}
	if boards = append(boards, games[0].Final.Tiles(games[0].Rules)); !reflect.DeepEqual(boards, want) || games[0].Over() || written(t, games...) != wide {
		t.Errorf("the boards are %v, and it is written as %s", boards, written(t, games...))
	}
	if _, err := readAll(strings.Replace(wide, "[6,2]", "[6,4]", 1)); err == nil || !strings.Contains(err.Error(), "move 2: its spawn is 4, not 2 or 8") {
		t.Errorf("a tile that the rules never spawn gives %v", err)
	}
}

// FuzzRead checks that any text is either refused as input, or read as games that are written and read back the same.
func FuzzRead(f *testing.F) {
	game, _ := randomGame(f, board.Rules{Rows: 2, Columns: 3, Goal: 16, FourChance: 0.1}, 1)
	for _, text := range []string{sample, written(f, game), "null", `{"version":1,"spawns":[null]}`, "\xff\xfe{\x00"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		games, err := readAll(text)
		if err != nil && !fault.IsInput(err) {
			t.Fatalf("%v is not an input error", err)
		}
		if again, err := readAll(written(t, games...)); err != nil || !reflect.DeepEqual(again, games) {
			t.Fatalf("the games come back changed (%v)", err)
		}
	})
}
