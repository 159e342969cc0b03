// Package gamecases plays seeded games, and logs them as other programs do. Go and JavaScript are tested on the same logs.
package gamecases

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

// Game is a game of random moves. It has one board more than it has moves and slides.
type Game struct {
	Rules          board.Rules
	Boards, Slides []grid.Grid
	Moves          []board.Move
}

// Dealer puts a new tile on a board. The cells are its empty ones.
type Dealer func(random *rand.Rand, slid grid.Grid, cells []int) grid.Grid

// Fair deals as the original game does.
func Fair(random *rand.Rand, slid grid.Grid, cells []int) grid.Grid {
	return slid.With(cells[random.IntN(len(cells))], 1+random.IntN(10)/9)
}

// Play plays until the game is over or has so many moves.
func Play(rows, columns int, seed uint64, moves int, dealer Dealer) Game {
	g := Game{Rules: board.Rules{Rows: rows, Columns: columns, Goal: 2048, FourChance: 0.1}}
	engine, _ := grid.NewEngine(g.Rules) // tests give sizes that there are
	random := rand.New(rand.NewPCG(seed, 2048))
	deal := func(slid grid.Grid) grid.Grid {
		var cells []int
		for cell := range slid {
			if slid[cell] == 0 && g.Rules.Contains(cell) {
				cells = append(cells, cell)
			}
		}
		return dealer(random, slid, cells)
	}
	var p grid.Position
	g.Boards = []grid.Grid{deal(deal(grid.Grid{}))}
	for engine.Look(g.Boards[0], &p); p.Legal != 0 && len(g.Moves) < moves; {
		if move := board.Move(random.IntN(board.Moves)); p.Legal.Has(move) {
			g.Moves, g.Slides, g.Boards = append(g.Moves, move), append(g.Slides, p.After[move]), append(g.Boards, deal(p.After[move]))
			engine.Look(g.Boards[len(g.Moves)], &p)
		}
	}
	return g
}

// write writes each cell in a format that is given its tile, and then its exponent.
func (g Game) write(b grid.Grid, cell, betweenCells, betweenRows string) string {
	var rows []string
	for row := range g.Rules.Rows {
		var cells []string
		for _, exponent := range b[row*g.Rules.Stride():][:g.Rules.Columns] {
			cells = append(cells, fmt.Sprintf(cell, 1<<exponent&^1, exponent))
		}
		rows = append(rows, strings.Join(cells, betweenCells))
	}
	return strings.Join(rows, betweenRows)
}

// Logs returns the game in each form, by its name.
func (g Game) Logs() map[string]string {
	const tile, exponent = "%[1]d", "%[2]d"
	flat := func(b grid.Grid, cell, mark string) string { return g.write(b, cell, mark, mark) }
	list := func(b grid.Grid) string { return "[[" + g.write(b, tile, ", ", "], [") + "]]" }
	array := func(b grid.Grid) string { return "[[" + g.write(b, "%4[1]d", " ", "]\n [") + "]]" }
	rule := strings.Repeat("+----", g.Rules.Columns) + "+\n"
	logs := map[string]string{
		"a table": "Run 7 of 2031\n\nepisode,step,cells,action,reward,next cells,done\n",
		"pandas":  ",0,1,2,3,4,5,6,7,8,9,10\n",
	}
	var lists []string
	for i, b := range g.Boards {
		lists = append(lists, list(b))
		logs["rows"] += g.write(b, tile, "\t", "\n") + "\n\n"
		logs["rows with nothing between the boards"] += g.write(b, tile, " ", "\n") + "\n"
		logs["frames"] += fmt.Sprintf("Score: %d\n%s|%s|\n%[2]sYour move? w\n", 4*i, rule, strings.ReplaceAll(g.write(b, "%4[1]d", "|", "|\n"+rule+"|"), "   0", "    "))
		logs["arrays"] += fmt.Sprintf("Step %d: %s\n", i, array(b))
		logs["a line for each board"] += flat(b, tile, ",") + "\n"
		logs["exponents"] += g.write(b, exponent, " ", " / ") + "\n"
		logs["boards among other columns"] += fmt.Sprintf("%d;%s;%d,5\n", i, flat(b, tile, ";"), i)
		logs["JSON lines of boards"] += fmt.Sprintf(`{"score": %d, "board": %s}`+"\n", 4*i, list(b))
		logs["each board twice"] += strings.Repeat(list(b)+"\n", 2)
		if logs["slides"] += list(b) + "\n"; i == len(g.Moves) {
			break
		}
		next, move := g.Boards[i+1], g.Moves[i]
		logs["slides"] += list(g.Slides[i]) + "\n"
		logs["a table"] += fmt.Sprintf("0,%d,%s,%d,0.0,%s,False\r\n", i, flat(b, tile, ","), 3-move, flat(next, tile, ","))
		logs["pandas"] += fmt.Sprintf("%d,\"%s\",%s,-0.25,\"%s\"\n", i, array(b), move, array(next))
		logs["a table of exponents"] += fmt.Sprintf("%s\t%d\t%s\n", flat(b, exponent+".0", "\t"), move, flat(next, exponent+".0", "\t"))
		logs["JSON lines of transitions"] += fmt.Sprintf(`{"action": "%s", "next_state": %s, "reward": 0.5, "state": %s}`+"\n", move, list(next), list(b))
	}
	logs["one list"] = "[" + strings.Join(lists, ", ") + "]"
	logs["one list, indented"] = "[\n" + strings.NewReplacer(", ", ",\n", "[", "[\n").Replace(strings.Join(lists, ", ")) + "\n]\n"
	return logs
}

// Steps are pairs of 4x4 boards that no move and new tile explain, each with the rule that it breaks.
var Steps = slices.Collect(slices.Chunk([]string{
	"2 2 4 0 / 0 8 0 0", "8 0 0 0 / 8 0 0 2", "in the move left, a tile merged twice in row 1",
	"2 2 2 2 / 8 0 0 0", "0 0 0 8 / 0 2 0 8", "in the move right, a tile merged twice in row 1",
	"0 2 2 2 / 0 8 0 0", "2 4 0 0 / 8 0 0 2", "in the move left, the wrong two tiles merged in row 1",
	"8 0 0 8 / 0 16 0 0", "8 8 0 0 / 16 0 0 2", "in the move left, two equal tiles did not merge in row 1",
	"0 0 0 8 / 0 0 16 0", "0 8 0 0 / 16 0 0 2", "in the move left, a tile did not slide all the way in row 1",
	"0 0 0 8 / 0 0 16 0", "8 0 0 0 / 16 0 0 0", "after the move left, no new tile appeared",
	"0 0 0 8 / 0 0 16 0", "8 0 0 2 / 16 0 2 0", "after the move left, two new tiles appeared",
	"0 0 0 8 / 0 0 16 0", "8 0 0 0 / 16 0 32 0", "after the move left, the new tile is 32, which the rules do not deal",
	"0 0 0 8 / 0 32 16 0", "2 0 0 0 / 32 16 0 0", "after the move left, the new tile took the place of another tile",
	"8 0 0 0 / 16 0 32 0", "8 0 0 0 / 16 0 32 2", "a new tile appeared, though no tile moved",
	"8 0 0 0 / 16 0 32 0", "64 0 0 0 / 4 8 0 0", "the sum of the tiles changed by 20",
	"8 0 0 0 / 16 0 32 0", "32 0 0 2 / 0 8 16 0", "no move slides the tiles so",
}, 3))

// StepLog returns the log of one of [Steps], whose boards have only their two top rows.
func StepLog(step []string) string {
	const rest = " / 0 0 0 0 / 0 0 0 0\n"
	return step[0] + rest + step[1] + rest
}
