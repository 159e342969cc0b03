package convert

import (
	"bufio"
	"encoding/json"
	"os"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

const vectorCount = 1000

// vector is what a client must compute for one board. Illegal moves have no value, and a lost board no move.
type vector struct {
	Board  []int                 `json:"board"`
	Values [board.Moves]*float32 `json:"values"`
	Move   *string               `json:"move"`
}

// writeVectors writes one position from each stretch of the sample, a line each.
func (s *sample) writeVectors(path string) error {
	return atomicfile.Write(path, func(f *os.File) error {
		w := bufio.NewWriter(f)
		lines := json.NewEncoder(w)
		stretch := len(s.positions) / vectorCount
		for n := range vectorCount {
			// Lost boards are rare, and clients get them wrong, so every other stretch prefers one.
			pick := n * stretch
			for i := pick; i < (n+1)*stretch; i++ {
				if s.positions[i].Legal == 0 && n%2 == 0 {
					pick = i
				}
			}
			if err := lines.Encode(s.vector(pick)); err != nil {
				return err
			}
		}
		return w.Flush()
	})
}

func (s *sample) vector(i int) vector {
	p, worths := &s.positions[i], &s.worths[i]
	v := vector{Board: p.Board.Tiles(s.rules)}
	for m := range board.Move(board.Moves) {
		if p.Legal.Has(m) {
			v.Values[m] = &worths[m]
		}
	}
	if p.Legal != 0 {
		name := agent.Best(worths).String()
		v.Move = &name
	}
	return v
}
