package board

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Spawns holds the chances that a new tile is a 2, a 4, an 8 and so on up to 256.
type Spawns [8]float64

// spawnsOf builds the table from the chance of each tile. The chances must add up to 1.
func spawnsOf(chances map[int]float64) (s Spawns, err error) {
	for _, tile := range slices.Sorted(maps.Keys(chances)) {
		if !IsTile(tile) || exponentOf(tile) > len(s) {
			return s, fmt.Errorf("%d cannot be a new tile: those are powers of two from 2 to %d", tile, 1<<len(s))
		}
		s[exponentOf(tile)-1] = chances[tile]
	}
	return s, s.validate()
}

// ParseSpawns reads what [Spawns.String] writes, and chances in percent.
func ParseSpawns(text string) (Spawns, error) {
	chances := map[int]float64{}
	for _, pair := range strings.FieldsFunc(text, func(c rune) bool { return c == ',' }) {
		before, after, _ := strings.Cut(pair, "=")
		tile, tileErr := strconv.Atoi(strings.TrimSpace(before))
		number, inPercent := strings.CutSuffix(strings.TrimSpace(after), "%")
		if number = strings.TrimSpace(number); inPercent {
			number += "e-2" // dividing would make 0.7% differ from 0.007
		}
		chance, chanceErr := strconv.ParseFloat(number, 64)
		if tileErr != nil || chanceErr != nil {
			return Spawns{}, fmt.Errorf("%.40q is not a tile with its chance, as in 2=0.85,4=0.1,8=0.05", pair)
		}
		if _, twice := chances[tile]; twice {
			return Spawns{}, fmt.Errorf("tile %d has two chances", tile)
		}
		chances[tile] = chance
	}
	return spawnsOf(chances)
}

// Chances is the inverse of spawnsOf.
func (s Spawns) Chances() map[int]float64 {
	chances := map[int]float64{}
	for i, chance := range s {
		if chance != 0 {
			chances[2<<i] = chance
		}
	}
	return chances
}

// String writes the table as in 2=0.9,4=0.1.
func (s Spawns) String() string {
	var words []string
	for i, chance := range s {
		if chance != 0 {
			words = append(words, fmt.Sprintf("%d=%v", 2<<i, chance))
		}
	}
	return strings.Join(words, ",")
}

// MarshalJSON writes an object with the chance of each tile.
func (s Spawns) MarshalJSON() ([]byte, error) { return json.Marshal(s.Chances()) }

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Spawns) UnmarshalJSON(text []byte) (err error) {
	var chances map[int]float64
	if err = json.Unmarshal(text, &chances); err == nil && chances != nil {
		*s, err = spawnsOf(chances)
	}
	return err
}

func (s Spawns) validate() error {
	const slack = 1e-6
	var sum float64
	for i, chance := range s {
		if !(chance >= 0 && chance <= 1) {
			return fmt.Errorf("the chance of tile %d is %v: it must be from 0 to 1", 2<<i, chance)
		}
		sum += chance
	}
	if math.Abs(sum-1) > slack {
		return fmt.Errorf("the chances of the new tiles add up to %.7g, not to 1", sum)
	}
	return nil
}

func (s Spawns) largest() (tile int) {
	for i, chance := range s {
		if chance > 0 {
			tile = 2 << i
		}
	}
	return tile
}

// WithSpawns returns the rules with other new tiles. A table of only 2s and 4s
// becomes a FourChance, so that equal games have equal rules.
func (r Rules) WithSpawns(s Spawns) Rules {
	if r.FourChance, r.Spawns = s[1], s; s.largest() <= 4 {
		r.Spawns = Spawns{}
	}
	return r
}

// NewTile is a tile that can appear after a move.
type NewTile struct {
	Exponent int
	Chance   float64
	// below picks this tile or a larger one, as a bound on 32 random bits.
	below uint64
}

// NewTiles lists the tiles that can appear, rising.
type NewTiles []NewTile

// NewTiles returns the tiles that can appear. Without Spawns they are always the 2 and the 4.
func (r Rules) NewTiles() NewTiles {
	tiles := NewTiles{{Exponent: 1, Chance: 1 - r.FourChance}, {Exponent: 2, Chance: r.FourChance}}
	if r.Spawns != (Spawns{}) {
		tiles = nil
		for i, chance := range r.Spawns {
			if chance > 0 {
				tiles = append(tiles, NewTile{Exponent: i + 1, Chance: chance})
			}
		}
	}
	var larger float64
	for i := len(tiles) - 1; i >= 0; i-- {
		larger += tiles[i].Chance
		tiles[i].below = uint64(larger * (1 << 32))
	}
	return tiles
}

// Pick returns the exponent of the tile that the low 32 of 64 random bits choose.
func (t NewTiles) Pick(random uint64) int {
	at := 0
	for i := 1; i < len(t); i++ {
		at += int((random&(1<<32-1) - t[i].below) >> 63)
	}
	return t[at].Exponent
}

// SumAfter returns the expected sum of the tiles after a number of moves. A
// board does not carry its move number, and this stands in for it.
func (r Rules) SumAfter(moves int) int {
	const startingTiles = 2
	mean := 2.0
	for _, tile := range r.NewTiles() {
		mean += float64(float64(tileOf(tile.Exponent)-2) * tile.Chance)
	}
	return int(float64(moves+startingTiles) * mean)
}
