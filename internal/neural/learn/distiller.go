package learn

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/rng"
)

// CheckTeacher reports why a model's outputs cannot be those of a net with the
// given rules and objective. Only the tile that ends training games may differ, and the discount
// of a risk without shaping, which orders no two moves otherwise.
func CheckTeacher(teacher board.Rules, theirs reward.Spec, rules board.Rules, ours reward.Spec) error {
	if teacher.Rows != rules.Rows || teacher.Columns != rules.Columns {
		return fmt.Errorf("it was trained on a %dx%d board", teacher.Rows, teacher.Columns)
	}
	if theirs.Kind != ours.Kind {
		return fmt.Errorf("it is a %s model, and objective.kind is %s", theirs.Kind, ours.Kind)
	}
	if !sameTerms(theirs, ours) && (!isPlainRisk(theirs) || !isPlainRisk(ours)) {
		return errors.New("it was trained for other rewards, which the objective section must repeat (rl2048 inspect shows them)")
	}
	return nil
}

// isPlainRisk reports whether a spec has the usual terms of risk, at one discount.
func isPlainRisk(s reward.Spec) bool {
	plain := reward.Risk()
	plain.Terms[0].Discount = s.Terms[0].Discount
	return s.Kind == reward.KindRisk && sameTerms(s, plain)
}

// sameTerms lets phases differ where they make no difference.
func sameTerms(a, b reward.Spec) bool {
	if all := slices.Compact(slices.Concat(a.Terms, b.Terms)); len(all) == 1 && all[0].Milestone == 0 {
		return true
	}
	return slices.Equal(a.Terms, b.Terms) && a.Phases.By == b.Phases.By && slices.Equal(a.Phases.From, b.Phases.From)
}

// distiller is a td.Imitator that distils a teacher. Whoever plays a game, the teacher
// labels the afterstates of all legal moves of its positions.
type distiller struct {
	trainer   *Trainer
	graph     *graph
	objective *reward.Objective
	engine    *board.Engine
	scale     float32
	teacher   agent.ValueFunction
	players   [2]agent.Policy // the net, and the teacher

	samples []sample
	drawn   []board.Position
}

func newDistiller(t *Trainer, g *graph, objective *reward.Objective) (*distiller, error) {
	engine, err := board.NewEngine(t.network.Rules())
	g.batch.ranking, g.batch.temperature = t.Ranking, t.Temperature
	teacher, objective := t.Teacher(), objective.PlayingFor(t.TeacherGoal)
	return &distiller{
		trainer: t, graph: g, objective: objective, engine: engine, scale: t.network.Shape().Scale, teacher: teacher,
		players: [2]agent.Policy{agent.NewGreedy(t.network.Evaluator(), objective), agent.NewGreedy(teacher, objective)},
	}, err
}

// Demonstrates implements td.Imitator.
func (d *distiller) Demonstrates(game uint64) bool {
	stream := rng.Stream(rng.Seed(d.trainer.Seed, rng.Choices, game))
	return stream.Float() < d.trainer.TeacherShare
}

// Policy implements td.Imitator.
func (d *distiller) Policy(demonstration bool) agent.Policy {
	if demonstration {
		return d.players[1]
	}
	return d.players[0]
}

// Learn implements td.Imitator.
func (d *distiller) Learn(positions []board.Position, won bool, rate float32) (errorSum float64, updates int) {
	if d.trainer.WonOnly && !won {
		return 0, 0
	}
	afterstates := 0
	d.samples = d.samples[:0]
	for i := range positions {
		d.samples = append(d.samples, sample{board: positions[i].Board})
		afterstates += positions[i].Legal.Len()
	}
	errorSum, updates = d.trainer.learn(d.samples, afterstates, d, d.graph, rate)
	return errorSum * float64(d.scale), updates
}

func (d *distiller) draw(from *replay, stream *rng.Stream) {
	d.drawn = d.drawn[:0]
	for room := len(d.graph.batch.boards); room >= board.Moves; {
		var p board.Position
		d.engine.Look(from.draw(stream).board, &p)
		d.drawn = append(d.drawn, p)
		room -= max(1, p.Legal.Len())
	}
}

func (d *distiller) label() {
	b := d.graph.batch
	b.reset()
	count := 0
	for i := range d.drawn {
		for m := range board.Move(board.Moves) {
			if p := &d.drawn[i]; p.Legal.Has(m) {
				b.boards[count] = p.After[m]
				count++
			}
		}
	}
	b.targets = b.targets[:count]
	d.teacher.Values(b.boards[:count], b.targets)
	from := 0
	for i := range d.drawn {
		to := from + d.drawn[i].Legal.Len()
		if to > from && d.judge(&d.drawn[i], b.targets[from:to], b.worths[from:to]) {
			b.groups = append(b.groups, group{from, to})
		}
		from = to
	}
	for i := range b.targets {
		b.targets[i] /= d.scale
	}
}

// judge sets the worth of each legal move, in units of the net's
// output. It returns false if a move ends the game, whatever the net says.
func (d *distiller) judge(p *board.Position, outputs, worths []float32) bool {
	// slope is how much a value grows with the net's output, near the best of these.
	slope, output := d.scale, d.objective.Output()
	if output.Logistic {
		chance := decay.Value(slices.Max(outputs))
		slope = float32((output.High - output.Low) * max(1e-6, chance*(1-chance)))
	}
	i, first := 0, float32(0)
	for m := range board.Move(board.Moves) {
		if !p.Legal.Has(m) {
			continue
		}
		gain, discount := d.objective.Earn(p.Board, p.After[m], p.Points[m])
		if discount == 0 {
			return false
		}
		if i == 0 {
			first = gain
		}
		worths[i] = outputs[i]/d.scale + (gain-first)/(discount*slope)
		i++
	}
	return true
}
