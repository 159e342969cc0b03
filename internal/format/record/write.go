package record

import (
	"encoding/json"
	"io"
)

// Write appends a game to a recording.
func Write(w io.Writer, g *Game) error {
	letters, spawns := make([]byte, len(g.Turns)), make(spawnList, len(g.Turns))
	for i, turn := range g.Turns {
		letters[i], spawns[i] = moveLetters[turn.Move], [2]int16{int16(turn.Cell), 1 << turn.Exponent}
	}
	return json.NewEncoder(w).Encode(line{
		Version: new(g.version()), Agent: &g.Agent, Game: &g.Number, Rules: (*storedRules)(&g.Rules), Start: g.Start.Tiles(g.Rules),
		Moves: new(string(letters)), Spawns: &spawns, Score: &g.Score, Won: new(g.Won()),
	})
}
