package js_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/boardtext"
	"github.com/rl2048/rl2048/internal/testkit/boardcases"
	"github.com/rl2048/rl2048/internal/testkit/gamecases"
	"github.com/rl2048/rl2048/internal/testkit/mutate"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

type textToRead struct {
	Text    string      `json:"text"`
	Options readOptions `json:"options"`
}

type readOptions struct {
	Rows      int  `json:"rows,omitempty"`
	Columns   int  `json:"columns,omitempty"`
	Exponents bool `json:"exponents,omitempty"`
}

// mutations returns how many texts to try.
func mutations(usual int) int {
	if *thorough {
		return 8 * usual
	}
	return usual
}

// compareReaders holds a reader in JavaScript to one in Go, which returns nil for a text that it refuses.
func compareReaders[T any](t *testing.T, reader string, texts []textToRead, read func(textToRead) []T) {
	command := exec.Command(testenv.Program(t, "node"), filepath.Join("test", "readers.js"))
	command.Stdin, command.Stderr = bytes.NewReader(must(json.Marshal(map[string]any{"reader": reader, "texts": texts}))), t.Output()
	var verdicts [][]T
	if output, err := command.Output(); err != nil || json.Unmarshal(output, &verdicts) != nil {
		t.Fatalf("node failed: %v", err)
	}
	accepted, differing := 0, 0
	for i, text := range texts {
		want := read(text)
		if want != nil {
			accepted++
		}
		if !reflect.DeepEqual(verdicts[i], want) {
			if differing++; differing <= 12 {
				t.Errorf("%.1500q with %+v\nJavaScript: %.300s\nGo:         %.300s", text.Text, text.Options, must(json.Marshal(verdicts[i])), must(json.Marshal(want)))
			}
		}
	}
	if differing > 0 || accepted < len(texts)/20 || accepted > len(texts)*19/20 {
		t.Errorf("of %d texts, Go accepted %d, and JavaScript differed on %d", len(texts), accepted, differing)
	}
}

func TestTheBoardReadersAgreeOnMutatedText(t *testing.T) {
	cases := boardcases.All(t)
	var samples []string
	for _, c := range cases {
		samples = append(samples, c.Text)
	}
	var texts []textToRead
	for i, text := range mutate.Texts(samples, mutations(3000)) {
		options := readOptions{Exponents: cases[i].Exponents}
		if len(texts)/len(samples)%4 != 0 {
			options.Rows, options.Columns = cases[i].Size[0], cases[i].Size[1]
		}
		texts = append(texts, textToRead{text, options})
	}
	compareReaders(t, "board", texts, func(text textToRead) (rows [][]int) {
		format := boardtext.Format{Rows: text.Options.Rows, Columns: text.Options.Columns, Exponents: text.Options.Exponents}.Sized(text.Text)
		cells, err := format.Read(text.Text)
		for row := 0; err == nil && row < format.Rows; row++ {
			rows = append(rows, nil)
			for _, exponent := range cells[row*board.Rules{Rows: format.Rows, Columns: format.Columns}.Stride():][:format.Columns] {
				rows[row] = append(rows[row], 1<<exponent&^1)
			}
		}
		return rows
	})
}

func TestTheGameReadersAgreeOnMutatedText(t *testing.T) {
	samples := slices.Sorted(maps.Values(gamecases.Play(4, 4, 1, 9, gamecases.Fair).Logs()))
	for _, name := range []string{"replay-verse.vrs", "replay-old.txt"} {
		samples = append(samples, string(must(os.ReadFile(filepath.Join(testenv.Root(), "internal", "format", "verse", "testdata", name)))))
	}
	var texts []textToRead
	for _, text := range mutate.Texts(samples, mutations(70)) {
		texts = append(texts, textToRead{Text: text})
	}
	for _, step := range gamecases.Steps {
		samples = append(samples, gamecases.StepLog(step))
	}
	for _, text := range append(samples, slices.Sorted(maps.Values(gamecases.Play(3, 5, 1, 8, gamecases.Fair).Logs()))...) {
		texts = append(texts, textToRead{Text: text})
	}
	for rows := 2; rows <= board.MaxSide; rows++ { // each size has its goal
		for columns := rows; columns <= board.MaxSide; columns++ {
			texts = append(texts, textToRead{Text: fmt.Sprintf("%dx%d-1_00000g", rows, columns)})
		}
	}
	list := func(numbers []int) string {
		return strings.Join(strings.Fields(strings.Trim(fmt.Sprint(numbers), "[]")), ",")
	}
	compareReaders(t, "games", texts, func(text textToRead) (games []string) {
		replays, err := eval.ReadReplays("it", strings.NewReader(text.Text))
		if err != nil && strings.Contains(err.Error(), "no move and new tile") {
			return []string{strings.TrimPrefix(err.Error(), "it, ")}
		}
		for _, r := range replays {
			var moves string
			var spawns []int
			for _, turn := range r.Turns {
				moves, spawns = moves+turn.Move.String()[:1], append(spawns, int(turn.Cell), 1<<turn.Exponent)
			}
			games = append(games, fmt.Sprintf("%dx%d %d %s %s %s", r.Rules.Rows, r.Rules.Columns, r.Rules.Goal, list(r.Start.Tiles(r.Rules)), moves, list(spawns)))
		}
		return games
	})
}
