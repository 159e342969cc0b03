package onnx

import (
	"math"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// network returns a column with the output for each afterstate.
type network func(afterstates boards) string

// moveValues rates the four moves of each board as agent.Greedy does, playing for the goal of the rules.
func (g game) moveValues(input string, objective *reward.Objective, outputs network) string {
	spec, function := objective.Spec(), objective.Output()
	b := g.ofExponents(g.exponentsOf(input))
	invalid := g.differ(input, b.tiles)
	if spec.Downgrade != 0 {
		b = g.downgrade(b, spec.Downgrade, spec.DowngradeGap)
	}
	m := g.slide(b.tiles)
	worths := g.rowsOf(g.worths(m, spec, g.value(outputs(m.after), function)), board.Moves)
	if function.Logistic {
		worths = g.preferWin(worths, g.rowsOf(g.makes(m, g.rules.Goal), board.Moves), function)
	}
	worths = g.op("Where", g.rowsOf(m.legal, board.Moves), worths, g.scalar(float32(math.Inf(-1))))
	return g.op("Where", invalid, g.scalar(float32(math.NaN())), worths)
}

// value applies the output function. Runtimes approximate Sigmoid too coarsely for small risks.
func (g game) value(output string, function reward.Output) string {
	if !function.Logistic {
		return output
	}
	const limit = 40
	odds := g.op("Exp", g.op("Clip", output, g.scalar(-limit), g.scalar(limit)))
	return g.op("Sub", g.scalar(function.High), g.op("Div", g.scalar(function.High-function.Low), g.op("Add", odds, g.scalar(1))))
}

// worths adds each move's gain to the discounted value of its afterstate, as [reward.ObjectiveOf.Earn] has them.
func (g game) worths(m moves, spec reward.Spec, values string) string {
	var scores, bonuses, discounts, potentials []float32
	var milestones float32
	for phase, terms := range spec.Terms {
		if phase > 0 {
			milestones += terms.Milestone
		}
		scores, bonuses, discounts = append(scores, terms.Score), append(bonuses, terms.Survival+milestones), append(discounts, terms.Discount)
		p := terms.Potential
		potentials = append(potentials, p.Smoothness, p.Monotonicity, p.Empty, p.Corner)
	}
	pick, phases := g.byPhase(spec.Phases, m.after), len(spec.Terms)
	term := func(values []float32) string { return pick(g.floats(values, phases, len(values)/phases)) }

	if slices.Max(potentials) > 0 {
		values = g.op("Add", values, g.sum(g.op("Mul", g.features(m.after.exponents), term(potentials)), 1))
	}
	future := g.op("Mul", values, term(discounts))
	if spec.Goal != 0 {
		future = g.op("Where", g.makes(m, spec.Goal), g.scalar(0), future)
	}
	return g.op("Add", g.op("Add", g.op("Mul", m.points, term(scores)), term(bonuses)), future)
}

// makes tells whether each move is the first to make a tile.
func (g game) makes(m moves, tile int) string {
	goal := g.scalar(float32(tile))
	return g.op("And", g.op("Less", g.largest(m.before), goal), g.op("GreaterOrEqual", g.largest(m.after.tiles), goal))
}

// preferWin gives a winning move the highest worth, and puts the others of its board just below: see [reward.ObjectiveOf.PreferWin].
func (g game) preferWin(worths, wins string, function reward.Output) string {
	const margin = 1.0 / (1 << 20)
	canWin := g.op("Greater", g.largest(g.cast(wins, asFloat)), g.scalar(0))
	lowered := g.op("Min", worths, g.scalar(function.High-float32(margin*(function.High-function.Low))))
	return g.op("Where", wins, g.scalar(function.High), g.op("Where", canWin, lowered, worths))
}

// features has a column each for smoothness, monotonicity, empty cells and the corner, as package feature defines them.
func (g game) features(exponents string) string {
	rows, columns := g.rules.Rows, g.rules.Columns
	var firsts, seconds []int
	var lines []float32 // for each pair of neighbours, 1 at the row or column that it lies in
	pair := func(first, second, line int) {
		within := make([]float32, rows+columns)
		within[line] = 1
		firsts, seconds, lines = append(firsts, first), append(seconds, second), append(lines, within...)
	}
	for cell := range g.cells {
		if (cell+1)%columns != 0 {
			pair(cell, cell+1, cell/columns)
		}
		if cell+columns < g.cells {
			pair(cell, cell+columns, rows+cell%columns)
		}
	}
	first, second, zero := g.columns(exponents, firsts, len(firsts)), g.columns(exponents, seconds, len(seconds)), g.scalar(0)
	rises := func(from, to string) string {
		return g.op("MatMul", g.op("Relu", g.op("Sub", to, from)), g.floats(lines, len(firsts), rows+columns))
	}
	roughness := g.op("Mul", g.op("Abs", g.op("Sub", first, second)), g.compare("Greater", g.op("Min", first, second), zero))
	corners := g.columns(exponents, []int{0, columns - 1, g.cells - columns, g.cells - 1}, 4)
	return g.opWith("Concat", intAttribute("axis", 1),
		g.op("Neg", g.sum(roughness, 1)),
		g.op("Neg", g.sum(g.op("Min", rises(first, second), rises(second, first)), 1)),
		g.sum(g.compare("Equal", exponents, zero), 1),
		g.compare("Equal", g.largest(corners), g.largest(exponents)))
}
