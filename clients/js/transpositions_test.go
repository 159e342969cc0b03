package js_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// Only a very deep search would show a wide board in another entry of the transposition table.
func TestBoardsHashToTheSameEntries(t *testing.T) {
	const script = `
		import { json } from "node:stream/consumers";
		import { slotOf } from "./src/transpositions.js";
		console.log(JSON.stringify((await json(process.stdin)).map((cells) => slotOf(Uint8Array.from(cells)))));`
	var boards [][]uint64
	var want []uint64
	for _, size := range [][2]int{{4, 4}, {2, 5}, {5, 5}, {8, 8}} {
		rules := board.Rules{Rows: size[0], Columns: size[1], Goal: 1 << 20}
		for _, g := range randomBoards(rules)[:100] {
			var cells []uint64
			for _, exponent := range g[:rules.Cells()] {
				cells = append(cells, uint64(exponent))
			}
			boards, want = append(boards, cells), append(want, g.Key()*0x9e3779b97f4a7c15>>(64-13))
		}
	}
	command := exec.Command(testenv.Program(t, "node"), "--input-type=module", "--eval", script)
	command.Stdin, command.Stderr = bytes.NewReader(must(json.Marshal(boards))), t.Output()
	var got []uint64
	if output, err := command.Output(); err != nil || json.Unmarshal(output, &got) != nil || !slices.Equal(got, want) {
		t.Errorf("JavaScript gives %v (%v), and Go %v", got, err, want)
	}
}
