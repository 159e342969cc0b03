package review

import (
	"slices"
	"strings"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/gamelog"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/player"
)

// Judge is an agent that graded moves.
type Judge struct {
	Name  string      `json:"name"`
	Depth string      `json:"depth"`
	Unit  player.Unit `json:"unit"`
	// Note says why it stood in, or why its grades are less to be trusted.
	Note string `json:"note,omitempty"`
}

// judges are the players of one set of rules, at each depth that grading needs. They are safe for concurrent use.
type judges struct {
	engine *grid.Engine
	named  bool
	// grading rates the moves, and glance the boards that new tiles make.
	grading, glance *player.Adviser
	// auto is nil if the user gave a depth, and so wants no second opinion.
	auto *player.Adviser
}

func newJudges(named *player.Agent, rules board.Rules, options search.Options) (j *judges, err error) {
	j = &judges{named: named != nil}
	if j.grading, err = player.NewJudge(named, rules, options); err == nil {
		j.glance, err = j.grading.AtDepth(1)
	}
	if err == nil && options.Depth == 0 {
		options.Depth = search.Auto // a depth in the agent's name still goes before it
		j.auto, err = player.NewJudge(named, rules, options)
	}
	if err == nil {
		j.engine, err = grid.NewEngine(rules)
	}
	return j, err
}

// judgeOf describes who gave a rating.
func (j *judges) judgeOf(rating *player.Rating) Judge {
	by, notes := rating.By, []string{rating.Note()}
	switch {
	case by.Model != nil && !slices.Equal(by.Model.Rules().NewTiles(), j.engine.Rules().NewTiles()):
		notes = append(notes, human.Printable(by.Name)+" was trained with other new tiles than this game's.")
	case by.Model == nil && rating.Unit == player.UnitValue && (!j.named || rating.InPlaceOf != nil):
		notes = append(notes, "No shipped model fits the board and its tiles, so the "+by.Name+" baseline judges. "+
			"It sees only a few moves ahead, and its grades are rough.")
	}
	return Judge{by.Name, by.Depth, rating.Unit, strings.TrimSpace(strings.Join(notes, " "))}
}

// grade grades a move by the player for its board.
func (j *judges) grade(p *grid.Position, played board.Move) (GradedMove, player.Rating, error) {
	rating, err := j.grading.Rate(p, player.DefaultSeed)
	if err != nil {
		return GradedMove{}, rating, err
	}
	move, err := gradeBy(p, &rating, played)
	if err != nil || !move.Grade.Poor() || j.auto == nil {
		return move, rating, err
	}
	// What a hint would have advised is never poor. A neural network's hint does not search.
	hints := j.auto
	if m := rating.By.Model; m != nil && m.Kind() != model.KindNTuple {
		hints = j.glance
	}
	hint, err := hints.Rate(p, player.DefaultSeed)
	if err == nil && hint.Worths[played] == hint.Worths[agent.Best(&hint.Worths)] {
		move, err = gradeBy(p, &hint, played)
	}
	return move, rating, err
}

func gradeBy(p *grid.Position, rating *player.Rating, played board.Move) (GradedMove, error) {
	move, err := gradeMove(p, &rating.Worths, played, yardstickOf(rating))
	move.Judge, move.Unit = rating.By.Name, rating.Unit
	return move, err
}

// gradeTurn grades a turn and its luck. If it was inferred and several moves fit, it becomes the best of them.
func (j *judges) gradeTurn(p *grid.Position, turn *Turn, next grid.Grid, inferred bool) (move GradedMove, rating player.Rating, err error) {
	fits := []Turn{*turn}
	if inferred {
		fits = gamelog.Fits(p, next)
	}
	for i, fit := range fits {
		other, otherRating, err := j.grade(p, fit.Move)
		if err != nil {
			return move, rating, err
		}
		if i == 0 || other.Regret < move.Regret {
			move, rating, *turn = other, otherRating, fit
		}
	}
	for _, fit := range fits {
		if fit != *turn {
			move.AlsoFits = strings.TrimPrefix(move.AlsoFits+", "+fit.Move.String(), ", ")
		}
	}
	if y := yardstickOf(&rating); y.kind != player.UnitRisk || move.Value < y.safe { // a win leaves nothing to luck
		move.Luck, err = j.luck(p.After[turn.Move], next, move.Judge, y.lost)
	}
	return move, rating, err
}

// luck compares the board that a new tile made with the mean of all that it could have made. All are
// rated alike, so that no change of judge, depth or scale can pass for luck. It is 0 if the judge changes.
func (j *judges) luck(after, next grid.Grid, judge string, lost float64) (float64, error) {
	var p grid.Position
	var mean, reached float64
	rules, empty, dealt := j.engine.Rules(), float64(j.engine.CountEmpty(after)), false
	for _, tile := range rules.NewTiles() {
		for cell := range rules.Cells() {
			if after[cell] != 0 || !rules.Contains(cell) {
				continue
			}
			value := lost
			if j.engine.Look(after.With(cell, tile.Exponent), &p); p.Legal != 0 {
				rating, err := j.glance.Rate(&p, player.DefaultSeed)
				if err != nil || rating.By.Name != judge {
					return 0, err
				}
				value = float64(rating.Worths[agent.Best(&rating.Worths)])
			}
			if mean += tile.Chance * value / empty; p.Board == next {
				reached, dealt = value, true
			}
		}
	}
	if !dealt {
		return 0, nil
	}
	return float64(float32(reached) - float32(mean)), nil // without the error of rounding where all tiles are alike
}
