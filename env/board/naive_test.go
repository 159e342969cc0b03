package board_test

import (
	"bufio"
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// naiveMove is the rules on an array of tile values, as plainly as they can be written.
func naiveMove(rules board.Rules, tiles [16]int, move board.Move) (after [16]int, points int) {
	for _, cells := range linesToward(rules, move) {
		var line []int
		for _, cell := range cells {
			if tiles[cell] != 0 {
				line = append(line, tiles[cell])
			}
		}
		for i := 0; i < len(line); i++ {
			if i+1 < len(line) && line[i] == line[i+1] {
				line[i] *= 2
				points += line[i]
				line = slices.Delete(line, i+1, i+2)
			}
			after[cells[i]] = line[i]
		}
	}
	return after, points
}

// linesToward lists the rows or columns, each from the edge that its tiles slide to.
func linesToward(rules board.Rules, move board.Move) [][]int {
	lines := make([][]int, 4)
	for row := range rules.Rows {
		for column := range rules.Columns {
			line := row
			if move == board.Up || move == board.Down {
				line = column
			}
			lines[line] = append(lines[line], 4*row+column)
		}
	}
	if move == board.Right || move == board.Down {
		for _, line := range lines {
			slices.Reverse(line)
		}
	}
	return lines
}

func checkAgainstNaive(t *testing.T, rules board.Rules, p board.Position) {
	tiles := p.Board.Tiles()
	for m := range board.Move(board.Moves) {
		want, points := naiveMove(rules, tiles, m)
		legal, overflows := want != tiles, slices.Contains(want[:], 65536)
		for cell := range want {
			want[cell] = min(want[cell], board.LargestTile)
		}
		if p.After[m].Tiles() != want || int(p.Points[m]) != points || p.Legal.Has(m) != legal || p.Overflows(m) != overflows {
			t.Fatalf("%s on %v under %+v:\n got %v, %d points, legal %t, overflow %t\nwant %v, %d points, legal %t, overflow %t", m, tiles, rules,
				p.After[m].Tiles(), p.Points[m], p.Legal.Has(m), p.Overflows(m), want, points, legal, overflows)
		}
	}
}

func TestEveryRowAgreesWithTheNaiveRules(t *testing.T) {
	engine := newEngine(t, board.Standard())
	for row := range 1 << 16 {
		b := board.Board(row) << (16 * (row % 4))
		checkAgainstNaive(t, board.Standard(), look(engine, b))
		checkAgainstNaive(t, board.Standard(), look(engine, b.Transpose()))
	}
}

func TestWholeGamesAgreeWithTheNaiveRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range everySize() {
		game, err := env.New(rules)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(30) {
			step, score := game.Reset(seed), 0
			for !step.Done() {
				checkAgainstNaive(t, rules, game.Position())
				move := board.Move(random.IntN(board.Moves))
				before := step.Board.Tiles()
				after, points := naiveMove(rules, before, move)
				step, score = game.Step(move), score+points
				added := newTiles(t, rules, after, step.Board.Tiles())
				if step.Illegal != (after == before) || (added == 1) == step.Illegal || added > 1 || step.Score != score {
					t.Fatalf("%s on %v gave %+v, with %d new tiles; want a score of %d", move, before, step, added, score)
				}
			}
			checkAgainstNaive(t, rules, game.Position())
			if !step.Terminated || game.Position().Legal != 0 {
				t.Fatalf("the game ended on\n%v", step.Board)
			}
		}
	}
}

func newTiles(t *testing.T, rules board.Rules, before, after [16]int) (count int) {
	for cell, tile := range after {
		if tile == before[cell] {
			continue
		}
		if count++; before[cell] != 0 || tile > 4 || !rules.Contains(cell) {
			t.Fatalf("%v became %v", before, after)
		}
	}
	return count
}

func TestMovesAgreeWithTheOriginalGame(t *testing.T) {
	file, err := os.Open(testenv.Reference(t, "original-moves.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	type result struct {
		After  [16]int
		Reward uint32
	}
	engine, count := newEngine(t, board.Standard()), 0
	for lines := bufio.NewScanner(file); lines.Scan(); count++ {
		var original struct {
			Board                 [16]int
			Up, Right, Down, Left *result
		}
		if err := json.Unmarshal(lines.Bytes(), &original); err != nil {
			t.Fatal(err)
		}
		p := look(engine, fromTiles(t, original.Board))
		for m, want := range []*result{original.Up, original.Right, original.Down, original.Left} {
			got := result{p.After[m].Tiles(), p.Points[m]}
			if p.Legal.Has(board.Move(m)) != (want != nil) || want != nil && got != *want {
				t.Fatalf("%s on %v gave %v, want %v", board.Move(m), original.Board, got, want)
			}
		}
	}
	if count != 2000 {
		t.Errorf("compared %d boards, want 2000", count)
	}
}
