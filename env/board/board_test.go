package board_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

func newEngine(t *testing.T, rules board.Rules) *board.Engine {
	t.Helper()
	engine, err := board.NewEngine(rules)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

func look(engine *board.Engine, b board.Board) (p board.Position) {
	engine.Look(b, &p)
	return p
}

// topRow returns a board that is empty but for its first row.
func topRow(t *testing.T, row string) board.Board {
	t.Helper()
	b, err := board.Standard().Parse(row + strings.Repeat(" 0", 12))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func everySize() (all []board.Rules) {
	for i := range 9 {
		all = append(all, board.Rules{Rows: 2 + i/3, Columns: 2 + i%3, Goal: 2048, FourChance: 0.1})
	}
	return all
}

func randomBoard(random *rand.Rand, rules board.Rules) (b board.Board) {
	limit := 1 + random.IntN(16)
	for cell := range board.Cells {
		if rules.Contains(cell) {
			b = b.With(cell, random.IntN(limit))
		}
	}
	return b
}

func TestATileMergesOnceAMove(t *testing.T) {
	for _, c := range []struct {
		row    string
		move   board.Move
		want   string
		points uint32
	}{
		{"2 2 4 0", board.Right, "0 0 4 4", 4},
		{"2 2 4 0", board.Left, "4 4 0 0", 4},
		{"2 2 2 0", board.Right, "0 0 2 4", 4},
		{"2 2 2 2", board.Left, "4 4 0 0", 8},
		{"8 4 2 2", board.Left, "8 4 4 0", 4},
		{"2 0 0 2", board.Left, "4 0 0 0", 4},
		{"2 4 2 0", board.Right, "0 2 4 2", 0},
	} {
		p := look(newEngine(t, board.Standard()), topRow(t, c.row))
		if p.After[c.move] != topRow(t, c.want) || p.Points[c.move] != c.points {
			t.Errorf("%s moved %s pays %d and gives\n%v\nwant %d and %s", c.row, c.move, p.Points[c.move], p.After[c.move], c.points, c.want)
		}
	}
}

func TestMovesAreNumberedAsInTheOriginal(t *testing.T) {
	for number, name := range []string{"up", "right", "down", "left", "invalid"} {
		if got := board.Move(number).String(); got != name {
			t.Errorf("move %d is %s, want %s", number, got, name)
		}
	}
}

func TestMeasuresAgreeWithTheTiles(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		b := randomBoard(random, board.Standard())
		tiles, transposed, sum := b.Tiles(), b.Transpose().Tiles(), 0
		for cell, tile := range tiles {
			if sum += tile; transposed[cell%4*4+cell/4] != tile {
				t.Fatalf("%v transposes to %v", tiles, transposed)
			}
		}
		largest := slices.Max(tiles[:])
		if again := fromTiles(t, tiles); again != b || b.Sum() != sum || b.Largest() != largest {
			t.Fatalf("%v: sum %d, largest %d, built again as %v", tiles, b.Sum(), b.Largest(), again.Tiles())
		}
		for _, tile := range []int{2, 3, 4, 64, 1000, 2048, 32768, 40000, 65536, 1 << 20} {
			if b.Reached(tile) != (largest >= tile) {
				t.Fatalf("%v: Reached(%d) is %t", tiles, tile, b.Reached(tile))
			}
		}
	}
}

func TestMovesCommuteWithSymmetries(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, rules := range everySize() {
		engine, symmetries := newEngine(t, rules), rules.Images()
		distinct := map[[board.Cells]int]bool{}
		for _, image := range symmetries {
			distinct[[board.Cells]int(image)] = true
			apply := func(b board.Board) (mapped board.Board) {
				for cell, to := range image {
					mapped = mapped.With(to, b.Exponent(cell))
				}
				return mapped
			}
			for range 50 {
				b := randomBoard(random, rules)
				mapped := look(engine, apply(b))
				for _, after := range look(engine, b).After {
					if !slices.Contains(mapped.After[:], apply(after)) {
						t.Fatalf("%v is no symmetry of\n%v", image, b)
					}
				}
			}
		}
		if want := map[bool]int{true: 8, false: 4}[rules.Rows == rules.Columns]; len(distinct) != want || len(symmetries) != want {
			t.Errorf("%+v has %d symmetries, want %d", rules, len(distinct), want)
		}
	}
}

func TestSpawnsFollowTheRules(t *testing.T) {
	const draws = 40_000
	random := rand.New(rand.NewPCG(7, 8))
	for i, rules := range everySize() {
		rules.FourChance = []float64{0.1, 0, 1, 0.5}[i%4]
		engine := newEngine(t, rules)
		for occupied := range 3 { // the empty board is the one whose count does not fit four bits
			b := board.Board(0x55 >> (8 - 4*occupied))
			counts := map[board.Board]float64{}
			for range draws {
				counts[engine.Spawn(b, random.Uint64())]++
			}
			for cell := occupied; cell < board.Cells; cell++ {
				for exponent, chance := range map[int]float64{1: 1 - rules.FourChance, 2: rules.FourChance} {
					want := draws * chance / float64(rules.Rows*rules.Columns-occupied)
					if !rules.Contains(cell) {
						want = 0
					}
					if got := counts[b.With(cell, exponent)]; math.Abs(got-want) > 5*math.Sqrt(want) {
						t.Errorf("%+v: cell %d got a %d %.0f times, want about %.0f", rules, cell, 1<<exponent, got, want)
					}
				}
			}
		}
	}
}

func TestAFullBoardGetsNoTile(t *testing.T) {
	const full = board.Board(0x1212212112122121)
	if got := newEngine(t, board.Standard()).Spawn(full, math.MaxUint64); got != full {
		t.Errorf("it became\n%v", got)
	}
}

func TestWrongRulesAreNamed(t *testing.T) {
	for want, rules := range map[string]board.Rules{
		"9x5 board":           {Rows: 9, Columns: 5, Goal: 2048},
		"5x5 game":            {Rows: 5, Columns: 5, Goal: 2048},
		"add up to 0.9":       {Rows: 4, Columns: 4, Goal: 2048, Spawns: board.Spawns{0.5, 0.2, 0.2}},
		"a new tile can be 8": {Rows: 4, Columns: 4, Goal: 8, Spawns: board.Spawns{0.5, 0.25, 0.25}},
		"4x1 board":           {Rows: 4, Columns: 1, Goal: 2048},
		"goal is 1000":        {Rows: 4, Columns: 4, Goal: 1000},
		"goal is 4":           {Rows: 4, Columns: 4, Goal: 4},
		"goal of 65536":       {Rows: 4, Columns: 4, Goal: 65536},
		"four_chance is 2":    {Rows: 4, Columns: 4, Goal: 2048, FourChance: 2},
		"four_chance is NaN":  {Rows: 4, Columns: 4, Goal: 2048, FourChance: math.NaN()},
	} {
		if _, err := board.NewEngine(rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestPhasesBeginAtTheirBorders(t *testing.T) {
	byTile := board.Phases{By: board.ByTile, From: []int{512, 1024}}
	bySum := board.Phases{By: board.BySum, From: []int{512, 1026}}
	for row, want := range map[string][2]int{
		"256 128 0 0":     {0, 0},
		"256 256 0 0":     {0, 1},
		"0 0 0 512":       {1, 1},
		"1024 0 0 0":      {2, 1},
		"512 256 256 2":   {1, 2},
		"32768 0 0 32768": {2, 2},
	} {
		if b := topRow(t, row); board.PhaseOf(&byTile, b) != want[0] || board.PhaseOf(&bySum, b) != want[1] {
			t.Errorf("%s is in phase %d by tile and %d by sum, want %v", row, board.PhaseOf(&byTile, b), board.PhaseOf(&bySum, b), want)
		}
	}
	if got := board.Standard().SumAfter(98); got != 220 {
		t.Errorf("100 tiles sum to %d on average, want 220", got)
	}
}

func fromTiles(t *testing.T, tiles [board.Cells]int) board.Board {
	t.Helper()
	g, err := grid.FromTiles(board.Standard(), tiles[:])
	b, fits := g.Narrow()
	if err != nil || !fits {
		t.Fatalf("%v is no 64-bit board: %v", tiles, err)
	}
	return b
}
