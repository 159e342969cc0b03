package reward

import (
	"math"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/feature"
)

// Objective computes the rewards of a [Spec]. It is safe for concurrent use.
//
// Milestones and potentials belong to afterstates. A move's gain includes all
// that its afterstate holds of them, and the next step pays that back as
// [Objective.Owed], so the worth of a move needs no history.
type Objective = ObjectiveOf[board.Board]

// ObjectiveOf is an [Objective] for either kind of board. [On] makes one.
type ObjectiveOf[B board.Either[B]] struct {
	spec       Spec
	rules      board.Rules
	output     Output
	milestones []float32                // the sum of those up to each phase
	measure    func(B) feature.Features // nil without potentials
	win        int                      // the tile whose making is a certain win, or 0
	goalPoints uint32                   // a move with fewer points can make neither the goal nor that tile
	plain      bool                     // one set of terms, with no milestone or potential
}

// New returns the objective that a spec describes under the given rules. An
// error about one setting is a [*board.SettingError].
func New(spec Spec, rules board.Rules) (*Objective, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	if err := spec.validate(); err != nil {
		return nil, err
	}
	return build[board.Board](spec, rules), nil
}

// On returns the same objective for boards of kind B.
func On[B board.Either[B]](o *Objective) *ObjectiveOf[B] {
	return build[B](o.spec, o.rules).PlayingFor(o.win)
}

func build[B board.Either[B]](spec Spec, rules board.Rules) *ObjectiveOf[B] {
	o := &ObjectiveOf[B]{spec: spec.clone(), rules: rules, output: spec.output(rules), goalPoints: math.MaxUint32, plain: true}
	if spec.Goal != 0 {
		o.goalPoints = uint32(spec.Goal)
	}
	var sum float32
	for phase, terms := range spec.Terms {
		if phase > 0 {
			sum += terms.Milestone
		}
		o.milestones = append(o.milestones, sum)
		if terms.Potential != (Potential{}) {
			o.measure = feature.Measurer[B](rules)
		}
		o.plain = o.plain && terms == spec.Terms[0] && sum == 0 && o.measure == nil
	}
	return o
}

// PlayingFor returns the objective of a game that is won at the given tile.
// Under risk, the move that first makes it is then a certain win, whatever the
// goal was in training. Under score, nothing changes.
func (o *ObjectiveOf[B]) PlayingFor(goal int) *ObjectiveOf[B] {
	if !o.output.Logistic || goal == 0 {
		return o
	}
	playing := *o
	playing.win, playing.goalPoints = goal, min(o.goalPoints, uint32(goal))
	return &playing
}

func makes[B board.Either[B]](tile int, before, after B) bool {
	return tile != 0 && after.Reached(tile) && !before.Reached(tile)
}

// PreferWin puts the other moves of a position just below one that wins at
// once: see [ObjectiveOf.PlayingFor]. A win that is only delayed would tie with it.
func (o *ObjectiveOf[B]) PreferWin(p *board.PositionOf[B], worths *[board.Moves]float32) {
	const margin = 1.0 / (1 << 20)
	if o.win == 0 || p.Points[board.Up]|p.Points[board.Left] < o.goalPoints {
		return
	}
	var winning board.MoveSet
	for m := range board.Move(board.Moves) {
		if makes(o.win, p.Board, p.After[m]) {
			winning |= 1 << m
		}
	}
	for m := range board.Move(board.Moves) {
		if winning != 0 && !winning.Has(m) {
			worths[m] = min(worths[m], o.output.High-float32(margin*(o.output.High-o.output.Low)))
		}
	}
}

func (s *Spec) clone() Spec {
	c := *s
	c.Terms, c.Phases.From = slices.Clone(s.Terms), slices.Clone(s.Phases.From)
	return c
}

// Spec returns the description of the objective.
func (o *ObjectiveOf[B]) Spec() Spec { return o.spec.clone() }

// Output returns the function that turns a model's outputs into values.
func (o *ObjectiveOf[B]) Output() Output { return o.output }

// Earn returns a move's gain, and the discount on its afterstate's value. The
// discount is 0 for the move that makes the goal tile.
func (o *ObjectiveOf[B]) Earn(before, after B, points uint32) (gain, discount float32) {
	phase := o.phase(after)
	terms := &o.spec.Terms[phase]
	gain = float32(terms.Score*float32(points)) + terms.Survival + o.milestones[phase]
	if points >= o.goalPoints {
		if makes(o.win, before, after) {
			return o.output.High, 0
		}
		if makes(o.spec.Goal, before, after) {
			return gain, 0
		}
	}
	if o.measure != nil {
		gain += float32(terms.Discount * terms.Potential.of(o.measure(after)))
	}
	return gain, terms.Discount
}

// Owed returns what the step that follows an afterstate pays back.
func (o *ObjectiveOf[B]) Owed(after B) float32 {
	if o.plain {
		return 0
	}
	return o.held(after)
}

func (o *ObjectiveOf[B]) held(after B) float32 {
	phase := o.phase(after)
	if o.measure == nil {
		return o.milestones[phase]
	}
	return o.milestones[phase] + o.spec.Terms[phase].Potential.of(o.measure(after))
}

// Loss stands in for the worth of the best move when the new tile on an
// afterstate leaves none.
func (o *ObjectiveOf[B]) Loss(after B) float32 {
	phase := o.phase(after)
	return o.milestones[phase] - o.spec.Terms[phase].LossPenalty
}

// Worths sets the worth of every move of every position, with minus infinity
// for an illegal one. values holds the values of the legal moves' afterstates,
// in order, followed by one spare number.
func (o *ObjectiveOf[B]) Worths(positions []board.PositionOf[B], values []float32, worths [][board.Moves]float32) {
	terms := &o.spec.Terms[0]
	score, survival, discount := terms.Score, terms.Survival, terms.Discount
	// Legality is too random to branch on, so it picks what is added.
	barred := [2]float32{float32(math.Inf(-1)), 0}
	next := 0
	for i := range positions {
		p, worth := &positions[i], &worths[i]
		if !o.plain || p.Points[board.Up]|p.Points[board.Left] >= o.goalPoints {
			next += o.worthsOf(p, values[next:], worth)
			continue
		}
		along := float32(score*float32(p.Points[board.Up])) + survival
		across := float32(score*float32(p.Points[board.Left])) + survival
		up, right, down, left := int(p.Legal&1), int(p.Legal>>1&1), int(p.Legal>>2&1), int(p.Legal>>3&1)
		worth[board.Up] = along + float32(discount*values[next]) + barred[up]
		worth[board.Right] = across + float32(discount*values[next+up]) + barred[right]
		worth[board.Down] = along + float32(discount*values[next+up+right]) + barred[down]
		worth[board.Left] = across + float32(discount*values[next+up+right+down]) + barred[left]
		next += up + right + down + left
	}
}

// worthsOf is Worths for one position under any terms. It returns how many values it used.
func (o *ObjectiveOf[B]) worthsOf(p *board.PositionOf[B], values []float32, worth *[board.Moves]float32) (used int) {
	for m := range board.Move(board.Moves) {
		worth[m] = float32(math.Inf(-1))
		if p.Legal.Has(m) {
			gain, discount := o.Earn(p.Board, p.After[m], p.Points[m])
			worth[m] = gain + float32(discount*values[used])
			used++
		}
	}
	o.PreferWin(p, worth)
	return used
}

func (o *ObjectiveOf[B]) phase(after B) int {
	if o.plain {
		return 0
	}
	return board.PhaseOf(&o.spec.Phases, after)
}
