package heuristic

import (
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

const maxWeight = 1e9

const randomName, mctsName = "random", "mcts"

func weight(name string, x float64) Setting {
	return Setting{Name: name, Default: x, Min: -maxWeight, Max: maxWeight}
}

func upTo(name string, x, limit float64) Setting { return Setting{Name: name, Default: x, Max: limit} }

func count(name string, x, low, high float64) Setting {
	return Setting{Name: name, Default: x, Min: low, Max: high, Whole: true}
}

func points(x float64) Setting { return upTo("points", x, maxWeight) }
func power(x float64) Setting  { return upTo("power", x, 6) }
func loss(x float64) Setting   { return upTo("loss", x, 1e15) }

// published holds the weights of the smoothness strategy.
var published = []Setting{weight("smoothness", 0.5), weight("monotonicity", 0.3), weight("empty", 0.15), weight("corner", 0.05)}

// units holds what its definition leaves open: how the other measures compare with smoothness.
var units = []Setting{weight("unit", 16), weight("empty_unit", 2000), power(0), loss(1e7)}

var baselines = []Baseline{
	{Name: randomName, About: "any legal move", Settings: []Setting{}},
	{
		Name: "greedy", About: "the move that makes the most points", Depth: 1,
		Settings: []Setting{points(1), weight("empty", 0), loss(1e4)},
		strategy: onePhase(func(v values, _ board.Rules) weights { return v.weights("") }),
	},
	{
		Name: "corner", About: "large tiles towards the top left corner", Depth: 1,
		Settings: []Setting{upTo("ratio", 0.5, 1), points(0.25), weight("empty", 4), weight("pairs", 8), power(0), loss(1e6)},
		strategy: onePhase(withCells(gradient)),
	},
	{
		Name: "snake", About: "tiles in falling order along a path that winds from the top left", Depth: 1,
		Settings: []Setting{upTo("ratio", 0.25, 1), points(0.25), weight("empty", 2), weight("pairs", 4), power(0), loss(1e6)},
		strategy: onePhase(withCells(snake)),
	},
	{
		Name: "smoothness", About: "neighbours of like value, with monotonicity, empty cells and a corner bonus", Depth: 1,
		Settings: slices.Concat(published, units),
		strategy: onePhase(func(v values, _ board.Rules) weights { return v.weightsInUnits("") }),
	},
	{
		Name: "phased", About: "smoothness, with other weights for the opening and for the late game", Depth: 1,
		Settings: slices.Concat([]Setting{
			count("early_moves", 50, 0, 1e6), count("late_tile", 256, 2, board.MaxTile),
			weight("early.smoothness", 0.4), weight("early.monotonicity", 0.2), weight("early.empty", 0.4), weight("early.corner", 0),
		}, published, []Setting{
			weight("late.smoothness", 0.3), weight("late.monotonicity", 0.5), weight("late.empty", 0), weight("late.corner", 0.2),
		}, units),
		strategy: phased,
	},
	{
		Name: "multiscale", About: "smoothness, measured between cells 1, 2 and 3 apart", Depth: 1,
		Settings: slices.Concat([]Setting{weight("apart1", 0.6), weight("apart2", 0.3), weight("apart3", 0.1)}, published, units),
		strategy: onePhase(func(v values, _ board.Rules) weights {
			w, all := v.weightsInUnits(""), v["smoothness"]
			w.Smoothness = [...]float64{all * v["apart1"], all * v["apart2"], all * v["apart3"]}
			return w
		}),
	},
	{
		Name: "hybrid", About: "the number of merges, and smoothness", Depth: 1,
		Settings: []Setting{weight("merges", 0.7), weight("merges_unit", 100), weight("open", 1), weight("smoothness", 0.3), power(0), loss(1e6)},
		strategy: onePhase(func(v values, _ board.Rules) weights {
			w := v.weights("")
			w.Merges = v["merges"] * v["merges_unit"]
			w.Pairs = w.Merges * v["open"]
			return w
		}),
	},
	{
		Name: "winfirst", About: "three phases, the last of which plays for the goal tile and not for score", Depth: 1,
		Settings: slices.Concat(
			winPhase("early.", 0.1, 2), winPhase("middle.", 0.02, 2), winPhase("late.", 0, 4),
			[]Setting{weight("danger", 1000), weight("win", 1e4), power(2), loss(1e4)}),
		strategy: winFirst,
	},
	{
		Name: "expectimax", About: "search over monotonicity, merges and empty cells, row by row", Depth: 3,
		Settings: []Setting{weight("monotonicity", 1), weight("pairs", 8), weight("empty", 8), weight("bulk", 1), power(2), loss(1e4)},
		strategy: onePhase(func(v values, _ board.Rules) weights { return v.weights("") }),
	},
	{
		Name: mctsName, About: "Monte Carlo tree search with chance nodes and random playouts",
		Settings: []Setting{count("simulations", 200, board.Moves, 1e6), count("horizon", 15, 0, 1e4), upTo("exploration", 1, 1e3)},
	},
}

// weights gathers the weights whose names have a prefix. One that a baseline has no setting for is 0.
func (v values) weights(prefix string) weights {
	return weights{
		Power: v["power"], Points: v[prefix+"points"], Smoothness: [...]float64{v[prefix+"smoothness"], 0, 0},
		Monotonicity: v[prefix+"monotonicity"], Empty: v[prefix+"empty"], Pairs: v[prefix+"pairs"],
		Bulk: v[prefix+"bulk"], Corner: v[prefix+"corner"],
	}
}

func (v values) weightsInUnits(prefix string) weights {
	w := v.weights(prefix)
	w.Monotonicity *= v["unit"]
	w.Empty *= v["empty_unit"]
	w.Corner *= v["unit"]
	return w
}

func withCells(cells func(board.Rules, float64) [board.MaxCells]float64) func(values, board.Rules) weights {
	return func(v values, rules board.Rules) weights {
		w := v.weights("")
		w.Cells = cells(rules, v["ratio"])
		return w
	}
}

func phased(v values, rules board.Rules) strategy {
	earlySum, lateTile := rules.SumAfter(int(v["early_moves"])), int(v["late_tile"])
	return strategy{
		Phases: []weights{v.weightsInUnits("early."), v.weightsInUnits(""), v.weightsInUnits("late.")},
		PhaseOf: func(largest, sum int) int {
			switch {
			case sum < earlySum:
				return 0
			case largest < lateTile:
				return 1
			}
			return 2
		},
	}
}

func winPhase(prefix string, points, bulk float64) []Setting {
	return []Setting{
		upTo(prefix+"points", points, maxWeight), weight(prefix+"bulk", bulk), weight(prefix+"monotonicity", 1),
		weight(prefix+"smoothness", 0.2), weight(prefix+"empty", 16), weight(prefix+"pairs", 16), weight(prefix+"corner", 0.5),
	}
}

func winFirst(v values, rules board.Rules) strategy {
	phaseOf := func(largest, _ int) int {
		switch {
		case largest < rules.Goal/4:
			return 0
		case largest < rules.Goal/2:
			return 1
		}
		return 2
	}
	late := v.weights("late.")
	late.Danger, late.Win = v["danger"], v["win"]
	return strategy{Phases: []weights{v.weights("early."), v.weights("middle."), late}, PhaseOf: phaseOf}
}

func onePhase(weigh func(values, board.Rules) weights) strategyMaker {
	return func(v values, rules board.Rules) strategy { return strategy{Phases: []weights{weigh(v, rules)}} }
}
