package review_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/review"
	"github.com/rl2048/rl2048/internal/testkit/mutate"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

const verseFolder = "../format/verse/testdata/"

func read(text string) ([]*eval.Replay, error) {
	return eval.ReadReplays("game", strings.NewReader(text))
}

func TestAVerseReplayReadsAlikeInEveryEncoding(t *testing.T) {
	const path = verseFolder + "replay-verse"
	file, _ := os.ReadFile(path + ".vrs")
	expected, _ := os.ReadFile(path + ".expected.jsonl")
	want, err := read(string(expected))
	if err != nil {
		t.Fatal(err)
	}
	// The first digit of an event is part of the time taken, so any digit will do.
	text := strings.Replace(string(file), "_Y", "_¾", 1)
	wrapped := "\ufeff" + text[:50] + "\r\n" + text[50:] + "\r\n"
	oneByte, _ := charmap.ISO8859_1.NewEncoder().String(text)
	twoBytes, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(wrapped)
	for _, form := range []string{string(file), text, wrapped, oneByte, twoBytes} {
		if got, err := read(form); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%.20q: %v", form, err)
		}
	}
	for bad, message := range map[string]string{
		"":                 "game holds no games",
		text[:len(text)-1]: "cut short",
		text + "?":         `character 127 after the header, "?"`,
		"4x4-1_000000":     "starting tile 2: row 1, column 1 is not an empty cell",
		"2x2-1_00000w":     "starting tile 2: row 1, column 3 is not an empty cell",
		"4x4-1_00000g010":  "move 1: up changes nothing",
		"4x4-1_00000g002":  "move 1: row 1, column 1 is not an empty cell",
		"4x4-1_00000g019":  "move 1: the new tile is neither",
		"9x9-1_00000g":     "9x9 board is not supported",

		"4x4-1_" + strings.Repeat("0", 9<<20): "limit of 8 MiB",
	} {
		if _, err := read(bad); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%.20q: %v, want %q", bad, err, message)
		}
	}
}

func TestTheOlderVerseFormat(t *testing.T) {
	text := string(must(os.ReadFile(verseFolder + "replay-old.txt")))
	for _, form := range []string{text, text[:20] + "\r\n" + text[20:] + "  \r\n \r\n", must(charmap.Windows1252.NewEncoder().String(text))} {
		if game := must(newCoach(t, nil).Analyse(t.Context(), must(read(form))[0])); len(game.Moves) != 29 || game.Score != 132 {
			t.Errorf("%q has %d moves and score %d", form, len(game.Moves), game.Score)
		}
	}
}

func TestTheSitesOwnReplaysEndWithTheirScores(t *testing.T) {
	coach := newCoach(t, must(eval.Open("greedy")))
	for name, want := range map[string][2]int{"verse-2x4.vrs": {5228, 256}, "verse-3x3.vrs": {11976, 512}} {
		game := must(coach.Analyse(t.Context(), must(read(string(must(os.ReadFile(testenv.Reference(t, name))))))[0]))
		if int(game.Score) != want[0] || game.Rules.Goal != want[1] || !game.Over || !game.Won || !game.Spawns.Plausible {
			t.Errorf("%s: score %d under %+v, with %+v", name, game.Score, game.Rules, game.Spawns)
		}
	}
}

const recording = `{"version":1,"agent":"me","game":7,"rules":{"rows":2,"columns":2,"goal":8,"four_chance":0.5},` +
	`"start":[2,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"moves":"ld","spawns":[[5,2],[0,4]],"score":4,"won":false}` + "\n"

func TestTheRulesOfAGame(t *testing.T) {
	const log = "2 2 0 / 0 0 0 / 0 0 0\n4 0 0 / 0 2 0 / 0 0 0\n"
	withEights := board.Spawns{0.8, 0.1, 0.1}
	for _, c := range []struct {
		text   string
		reader review.Reader
		want   board.Rules
	}{
		{recording, review.Reader{}, board.Rules{Rows: 2, Columns: 2, Goal: 8, FourChance: 0.5}},
		{recording, review.Reader{Rules: player.RuleChanges{Goal: new(32)}}, board.Rules{Rows: 2, Columns: 2, Goal: 32, FourChance: 0.5}},
		{strings.NewReplacer(":8,", ":null,", "0.5", "null").Replace(recording), review.Reader{}, board.Rules{Rows: 2, Columns: 2, Goal: 16, FourChance: 0.1}},
		{strings.NewReplacer("{\"v", "{\n \"v", ",\"", ",\n \"", "false}", "false\n}").Replace(recording), review.Reader{}, board.Rules{Rows: 2, Columns: 2, Goal: 8, FourChance: 0.5}},
		{`{"won":false,"score":0,"spawns":[],"moves":"","start":[2,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"rules":{},"game":0,"agent":"me","version":1}`, review.Reader{}, board.Standard()},
		{"5x5-1_00000g", review.Reader{}, board.Rules{Rows: 5, Columns: 5, Goal: 16384, FourChance: 0.1}},
		{log, review.Reader{}, board.Rules{Rows: 3, Columns: 3, Goal: 512, FourChance: 0.1}},
		{strings.Replace(log, "0 2 0", "0 8 0", 1), review.Reader{Rules: player.RuleChanges{Goal: new(64), Spawns: &withEights}}, board.Rules{Rows: 3, Columns: 3, Goal: 64}.WithSpawns(withEights)},
	} {
		if got, err := c.reader.ReadAll("game", strings.NewReader(c.text)); err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got[0].Rules != c.want {
			t.Errorf("%q has %+v", c.text, got[0].Rules)
		}
	}
}

func TestAMutatedFileIsRefusedOrIsALegalGame(t *testing.T) {
	samples := []string{recording, string(must(os.ReadFile(verseFolder + "replay-verse.vrs"))), string(must(os.ReadFile(verseFolder + "replay-old.txt")))}
	for _, text := range mutate.Texts(samples, 1500) {
		replays, err := read(text)
		if err != nil && (!fault.IsInput(err) || !strings.HasPrefix(err.Error(), "game")) {
			t.Errorf("%q: %v is not an error of the input, with its name", text, err)
		}
		if _, err := review.CheckSpawns(replays); err != nil {
			t.Errorf("%q was read, but: %v", text, err)
		}
	}
}
