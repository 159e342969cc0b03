package record

import (
	"bytes"
	"encoding/json"
	"io"
	"os"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

// Write appends a game to a recording.
func Write(w io.Writer, g *Game) error {
	letters, spawns := make([]byte, len(g.Turns)), make([][]int, len(g.Turns))
	for i, turn := range g.Turns {
		cell, tile := turn.spawn()
		letters[i], spawns[i] = moveLetters[turn.Move], []int{cell, tile}
	}
	start := g.Start.Tiles()
	return json.NewEncoder(w).Encode(line{
		Version: new(Version), Agent: &g.Agent, Game: &g.Number, Rules: &g.Rules, Start: start[:],
		Moves: new(string(letters)), Spawns: spawns, Score: &g.Score, Won: new(g.Won()),
	})
}

// CheckReplaceable refuses a path that holds something other than a recording,
// such as a model whose name was meant as the next argument.
func CheckReplaceable(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil //nolint:nilerr // there is nothing to lose, and writing will name any other trouble
	}
	file, err := os.Open(path)
	if err != nil {
		return fault.Input(err)
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(textfile.NewReader(file), 64))
	if err != nil {
		return fault.Input(err)
	}
	if !bytes.HasPrefix(head, []byte(`{"version":`)) || !bytes.Contains(head, []byte(`"agent":`)) {
		return fault.Inputf("%s exists and is not a recording, so it is left alone: choose another name", path)
	}
	return nil
}
