package digest

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/ownfile"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/review"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

//go:embed page.html.tmpl
var reviewTemplate string

const (
	// drawnMoves is how many of a game's poor moves the page draws.
	drawnMoves = 24
	// graphPoints is how many points a graph has at most. Each stands for the worst of its moves.
	graphPoints = 1500
	// lowestRisk is the foot of the risk graph, whose scale is logarithmic.
	lowestRisk = 1e-4
)

type reviewPage struct {
	*Digest
	File  string
	Drawn []drawnGame
}

type drawnGame struct {
	reviewedGame
	// Line is the graph's points, and Ticks label it. Both are in percent, from the top left.
	Line  string
	Ticks []tick
	// Mixed tells that part of the line is in another unit than the ticks.
	Mixed bool
	// Cards are the turning points, and Others the other poor moves, of which More are left out.
	Cards, Others []card
	More          int
}

type tick struct {
	Y    float64
	Text string
}

// card is a moment with its board, and its mark on the graph.
type card struct {
	moment
	ID      string
	X, Y    float64
	Columns int
	Cells   []cardCell
}

type cardCell struct {
	Tile, Digits int
	New          bool
}

// CheckPagePath refuses a path to which [Digest.WritePage] must not write.
func CheckPagePath(path string) error {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".html" && extension != ".htm" {
		return fault.Inputf("--out is %q: it is a page, so it must end in .html", path)
	}
	return ownfile.Check(path, ownfile.Review)
}

// WritePage writes one self-contained page. source names the file that the games came from.
func (r *Digest) WritePage(out, source string) error {
	page := reviewPage{Digest: r, File: human.Printable(filepath.Base(source))}
	if source == "-" {
		page.File = "standard input"
	}
	for i, game := range r.Shown {
		drawn, err := drawGame(game, i)
		if err != nil {
			return err
		}
		page.Drawn = append(page.Drawn, drawn)
	}
	var content bytes.Buffer
	functions := template.FuncMap{"percent": percent, "count": human.Printer.Sprint}
	if err := template.Must(template.New("").Funcs(functions).Parse(reviewTemplate)).Execute(&content, page); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(out), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteBytes(out, content.Bytes())
}

func drawGame(g reviewedGame, place int) (drawnGame, error) {
	d := drawnGame{reviewedGame: g}
	boards, err := g.replay.Boards()
	if err != nil || len(g.Moves) == 0 {
		return d, err
	}
	// values[i] is the worth of playing on from move i, and the last is that of the final board.
	var values []float64
	for _, move := range g.Moves {
		values = append(values, move.Value)
	}
	last := g.Moves[len(g.Moves)-1]
	values = append(values, last.Value+last.Luck)
	x := func(index int) float64 { return 100 * float64(index) / float64(len(g.Moves)) }
	y := d.setAxes(values)

	var line strings.Builder
	step := len(values)/graphPoints + 1
	for first := 0; first < len(values); first += step {
		stretch := values[first:min(first+step, len(values))]
		fmt.Fprintf(&line, "%.2f,%.1f ", x(first), y[first+slices.Index(stretch, slices.Min(stretch))])
	}
	d.Line = line.String()

	cardOf := func(m moment) card {
		at, spawned := m.Index, -1
		if m.Kind == review.ByLuck {
			at, spawned = m.Index+1, int(g.replay.Turns[m.Index].Cell)
		}
		return card{m, fmt.Sprintf("g%d-%s-%d", place, m.Kind, m.Index+1), x(at), y[at], g.Rules.Columns, g.cells(boards[at], spawned)}
	}
	points := g.turningPoints()
	for _, m := range points {
		d.Cards = append(d.Cards, cardOf(m))
	}
	poor, more := g.poorMoves(drawnMoves)
	for _, m := range poor {
		if !slices.Contains(points, m) {
			d.Others = append(d.Others, cardOf(m))
		}
	}
	d.More = more
	return d, nil
}

// setAxes returns the height of each value. Each unit has an axis of its own, and that of the first move is labelled.
func (d *drawnGame) setAxes(values []float64) []float64 {
	unitAt := func(i int) player.Unit { return d.Moves[min(i, len(d.Moves)-1)].Unit }
	byUnit := map[player.Unit][]float64{}
	for i, value := range values {
		byUnit[unitAt(i)] = append(byUnit[unitAt(i)], value)
	}
	d.Mixed = len(byUnit) > 1
	heights := make([]float64, len(values))
	for unit, own := range byUnit {
		y, ticks := axis(unit, own)
		if unit == unitAt(0) {
			d.Ticks = ticks
		}
		for i, value := range values {
			if unitAt(i) == unit {
				heights[i] = y(value)
			}
		}
	}
	return heights
}

// axis returns the height of a value on the graph, and the graph's labels.
func axis(unit player.Unit, values []float64) (y func(float64) float64, ticks []tick) {
	if unit == player.UnitRisk {
		y = func(value float64) float64 {
			return 100 * math.Log(min(max(-value, lowestRisk), 1)) / math.Log(lowestRisk)
		}
		return y, []tick{{0, "100%"}, {25, "10%"}, {50, "1%"}, {75, "0.1%"}, {100, "0.01%"}}
	}
	low, high := slices.Min(values), slices.Max(values)
	high = max(high, low+1)
	y = func(value float64) float64 { return 100 * (high - value) / (high - low) }
	return y, []tick{{0, format(unit, high)}, {50, format(unit, (low+high)/2)}, {100, format(unit, low)}}
}

func (g reviewedGame) cells(tiles grid.Grid, spawned int) (cells []cardCell) {
	for cell, tile := range tiles.Tiles(g.Rules) {
		if g.Rules.Contains(cell) {
			cells = append(cells, cardCell{tile, len(fmt.Sprint(tile)), cell == spawned})
		}
	}
	return cells
}
