package record

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
)

// spawnList holds the cell and the value of each new tile. A long game has millions,
// for which the slices that encoding/json makes would take ten times the memory.
type spawnList [][2]int16

// MarshalJSON writes a list of pairs.
func (s spawnList) MarshalJSON() ([]byte, error) {
	text := []byte{'['}
	for _, spawn := range s {
		text = strconv.AppendInt(append(text, '['), int64(spawn[0]), 10)
		text = strconv.AppendInt(append(text, ','), int64(spawn[1]), 10)
		text = append(text, "],"...)
	}
	return append(bytes.TrimSuffix(text, []byte(",")), ']'), nil
}

// UnmarshalJSON reads a list of pairs, one at a time.
func (s *spawnList) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('[') {
		return fmt.Errorf(`"spawns" cannot hold this %.40s`, text)
	}
	var spawn []int16
	for *s = nil; decoder.More(); *s = append(*s, [2]int16(spawn)) {
		clear(spawn) // a null would leave the number before
		switch move := len(*s) + 1; {
		case move > MaxMoves:
			return fmt.Errorf("it has more than the limit of %d moves", MaxMoves)
		case decoder.Decode(&spawn) != nil:
			return fmt.Errorf("move %d: its spawn is not a cell and a tile", move)
		case len(spawn) != 2:
			return fmt.Errorf("move %d: its spawn has %d numbers, not a cell and a tile", move, len(spawn))
		}
	}
	return nil
}
