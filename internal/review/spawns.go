package review

import (
	"fmt"
	"math"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/gamelog"
	"github.com/rl2048/rl2048/internal/format/human"
)

// Spawns is what a game's new tiles say of the engine that dealt them.
type Spawns struct {
	// FourChance is the share of 4s that was seen.
	FourChance float64 `json:"four_chance"`
	// Plausible tells that the tiles and their places fit the rules. If they do not, Reason says how.
	Plausible bool   `json:"plausible"`
	Reason    string `json:"reason,omitempty"`
}

// accusingOdds is the likelihood ratio that accuses an engine. By Ville's inequality a right one gets there in at
// most one of so many files, however its games are played or ended. A file is tested twice: game by game, and as a whole.
const accusingOdds = 2000

// tilts are the factors by which a wrong engine may have changed the odds of an event.
var tilts = []float64{0.001, 0.25, 0.5, 0.75, 0.9, 1.1, 1.33, 1.7, 2.25, 4, 9, 1000}

// deal is a board that awaits its new tile.
type deal struct {
	rules         board.Rules
	move          board.Move
	before, after *grid.Grid
	empty         []int
}

func (d *deal) rowOf(cell int) int    { return cell / d.rules.Stride() }
func (d *deal) columnOf(cell int) int { return cell % d.rules.Stride() }

// edges tells at which edges a cell lies, by the move that leads to each.
func (d *deal) edges(cell int) [board.Moves]bool {
	return [...]bool{d.rowOf(cell) == 0, d.columnOf(cell) == d.rules.Columns-1, d.rowOf(cell) == d.rules.Rows-1, d.columnOf(cell) == 0}
}

// crowded reports whether a cell's line has fewer empty cells than the line of an average one.
func (d *deal) crowded(cell int, lineOf func(int) int) bool {
	var counts [board.MaxSide]int
	sum := 0
	for _, other := range d.empty {
		sum += 2*counts[lineOf(other)] + 1
		counts[lineOf(other)]++
	}
	return counts[lineOf(cell)]*len(d.empty) < sum
}

// places are the cells that the usual faults of engines favour or shun.
var places = []struct {
	name  string
	holds func(d *deal, cell int) bool
}{
	{"in the first empty cell", func(d *deal, cell int) bool { return cell == d.empty[0] }},
	{"in the last empty cell", func(d *deal, cell int) bool { return cell == d.empty[len(d.empty)-1] }},
	{"in the top row", func(d *deal, cell int) bool { return d.edges(cell)[board.Up] }},
	{"in the right column", func(d *deal, cell int) bool { return d.edges(cell)[board.Right] }},
	{"in the bottom row", func(d *deal, cell int) bool { return d.edges(cell)[board.Down] }},
	{"in the left column", func(d *deal, cell int) bool { return d.edges(cell)[board.Left] }},
	{"on the diagonal", func(d *deal, cell int) bool { return d.rowOf(cell) == d.columnOf(cell) }},
	{"at an edge", func(d *deal, cell int) bool { return d.edges(cell) != [board.Moves]bool{} }},
	{"at the edge that the move left", func(d *deal, cell int) bool { return d.edges(cell)[(d.move+2)%board.Moves] }},
	{"in a cell that the move emptied", func(d *deal, cell int) bool { return d.before[cell] != 0 }},
	{"in the cell that follows a tile", func(d *deal, cell int) bool { return cell > 0 && d.after[cell-1] != 0 }},
	{"in one of the fuller rows", func(d *deal, cell int) bool { return d.crowded(cell, d.rowOf) }},
	{"in one of the fuller columns", func(d *deal, cell int) bool { return d.crowded(cell, d.columnOf) }},
	{"beside a 2", func(d *deal, cell int) bool {
		edges, stride := d.edges(cell), d.rules.Stride()
		for move, step := range [...]int{-stride, 1, stride, -1} {
			if !edges[move] && d.after[cell+step] == 1 {
				return true
			}
		}
		return false
	}},
}

// event counts how often something happened to a new tile, and how often it had each chance of happening.
type event struct {
	name string
	// weight is its share of the doubt.
	weight     float64
	seen       int
	chances    map[float64]int
	impossible bool
}

func (e *event) add(chance float64, happened bool) {
	if e.chances[chance]++; happened {
		e.seen++
	}
	e.impossible = e.impossible || chance == 0 && happened || chance == 1 && !happened
}

// odds returns how much likelier the tiles are if the event's odds are tilted than under the rules.
func (e *event) odds() (mean float64) {
	if e.impossible {
		return math.Inf(1)
	}
	for _, tilt := range tilts {
		logOdds := float64(e.seen) * math.Log(tilt)
		for chance, count := range e.chances {
			logOdds -= float64(count) * math.Log(1-chance+chance*tilt)
		}
		mean += math.Exp(logOdds) / float64(len(tilts))
	}
	return e.weight * mean
}

// spawnTally has an event for each of the places, and then one for each new tile but the smallest.
type spawnTally struct {
	events       []event
	tiles, fours int
}

func newSpawnTally(rules board.Rules) *spawnTally {
	t := &spawnTally{}
	for _, place := range places {
		t.events = append(t.events, event{name: "came " + place.name, weight: 0.5 / float64(len(places)), chances: map[float64]int{}})
	}
	larger := rules.NewTiles()[1:]
	for _, tile := range larger {
		t.events = append(t.events, event{name: fmt.Sprintf("were %ds", 1<<tile.Exponent), weight: 0.5 / float64(len(larger)), chances: map[float64]int{}})
	}
	return t
}

func tallySpawns(engine *grid.Engine, replay *Replay, boards []grid.Grid) *spawnTally {
	var p grid.Position
	t, larger := newSpawnTally(replay.Rules), replay.Rules.NewTiles()[1:]
	d := &deal{rules: replay.Rules, before: &p.Board}
	var known []int
	for i, turn := range replay.Turns {
		if t.tiles++; turn.Exponent == 2 {
			t.fours++
		}
		for k, tile := range larger {
			t.events[len(places)+k].add(tile.Chance, tile.Exponent == int(turn.Exponent))
		}
		engine.Look(boards[i], &p)
		d.move, d.after, d.empty, known = turn.Move, &p.After[turn.Move], d.empty[:0], known[:0]
		for cell := range d.rules.Cells() {
			if d.after[cell] != 0 || !d.rules.Contains(cell) {
				continue
			}
			// Where two moves fit, the place is not known. A right engine is still even over the other cells.
			if d.empty = append(d.empty, cell); !replay.Inferred || len(gamelog.Fits(&p, d.after.With(cell, int(turn.Exponent)))) == 1 {
				known = append(known, cell)
			}
		}
		if slices.Contains(known, int(turn.Cell)) {
			t.addPlace(d, known, int(turn.Cell))
		}
	}
	return t
}

func (t *spawnTally) addPlace(d *deal, among []int, dealt int) {
	for k, place := range places {
		count := 0
		for _, cell := range among {
			if place.holds(d, cell) {
				count++
			}
		}
		t.events[k].add(float64(count)/float64(len(among)), place.holds(d, dealt))
	}
}

func (t *spawnTally) merge(other *spawnTally) {
	t.tiles, t.fours = t.tiles+other.tiles, t.fours+other.fours
	for k, e := range other.events {
		t.events[k].seen += e.seen
		for chance, count := range e.chances {
			t.events[k].chances[chance] += count
		}
	}
}

// verdict tests the tally, as one of so many tests.
func (t *spawnTally) verdict(tests int) Spawns {
	var sum, most float64
	var oddest *event
	for k := range t.events {
		odds := t.events[k].odds()
		if sum += odds; odds > most {
			most, oddest = odds, &t.events[k]
		}
	}
	s := Spawns{FourChance: float64(t.fours) / float64(max(1, t.tiles)), Plausible: sum < accusingOdds*float64(tests)}
	if !s.Plausible {
		var of, expected float64
		for chance, count := range oddest.chances {
			of, expected = of+float64(count), expected+chance*float64(count)
		}
		s.Reason = human.Printer.Sprintf("%d of %.0f new tiles %s, where about %.0f should", oddest.seen, of, oddest.name, expected)
	}
	return s
}

// CheckSpawns gives the verdict on each game of a file, with fewer than one right engine's file in 1,000 accused.
// The games of a log are also tested together. Recordings are not, as they are often picked for being lost.
func CheckSpawns(replays []*Replay) ([]Spawns, error) {
	verdicts := make([]Spawns, len(replays))
	var together *spawnTally
	var pooled []*Spawns
	for i, replay := range replays {
		boards, err := replay.Boards()
		if err != nil {
			return nil, err
		}
		engine, _ := grid.NewEngine(replay.Rules) // Boards has checked the rules
		tally := tallySpawns(engine, replay, boards)
		if verdicts[i] = tally.verdict(len(replays)); verdicts[i].Plausible && replay.Inferred && replay.Rules == replays[0].Rules {
			if pooled = append(pooled, &verdicts[i]); together == nil {
				together = newSpawnTally(replay.Rules)
			}
			together.merge(tally)
		}
	}
	if len(pooled) < 2 {
		return verdicts, nil
	}
	if all := together.verdict(1); !all.Plausible {
		for _, verdict := range pooled {
			verdict.Plausible, verdict.Reason = false, human.Printer.Sprintf("over %d games, %s", len(pooled), all.Reason)
		}
	}
	return verdicts, nil
}
