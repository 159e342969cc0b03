// Package reward defines what an agent plays for: score or survival, with
// terms that may differ from one phase of the game to the next.
//
// A move is worth its gain plus the discounted value of its afterstate.
// Training, greedy play and search all take that sum from an [Objective].
package reward

import (
	"errors"
	"fmt"
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/feature"
)

// The kinds of objective.
const (
	// KindScore values have no bounds, and a model gives them directly.
	KindScore = "score"
	// KindRisk values are bounded, and a model gives them as logits.
	KindRisk = "risk"
)

// Spec describes an objective. Start from [Score] or [Risk].
type Spec struct {
	// Kind is KindScore or KindRisk.
	Kind string `json:"kind"`
	// Goal is the tile that ends a game as a success; with 0, games go on until lost.
	Goal int `json:"goal"`
	// Downgrade is the tile from which a board is played as its [board.Downgrade], or 0 for never.
	// It is for score without a goal. A model learns little of the tiles from that one up, and needs nothing of them.
	Downgrade int `json:"downgrade,omitzero"`
	// DowngradeGap is the smallest missing tile that downgrading closes, or 0 for its default.
	DowngradeGap int `json:"downgrade_gap,omitzero"`
	// Phases divides the game.
	Phases board.Phases `json:"phases"`
	// Terms has one entry for each phase. A move takes those of its afterstate.
	Terms []Terms `json:"terms"`
}

// Terms are the rewards of one phase.
type Terms struct {
	// Score is paid for each point that a move makes.
	Score float32 `json:"score"`
	// Survival is paid for each move.
	Survival float32 `json:"survival"`
	// Milestone is paid once, on entering the phase.
	Milestone float32 `json:"milestone"`
	// LossPenalty is charged for losing.
	LossPenalty float32 `json:"loss_penalty"`
	// Discount weighs what comes after a move.
	Discount float32 `json:"discount"`
	// Potential shapes the rewards without changing which policy is best.
	Potential Potential `json:"potential"`
}

// Potential weighs the features of an afterstate into one number.
type Potential struct {
	Smoothness   float32 `json:"smoothness"`
	Monotonicity float32 `json:"monotonicity"`
	Empty        float32 `json:"empty"`
	Corner       float32 `json:"corner"`
}

// Score is the game's own objective: the sum of the points.
func Score() Spec {
	return Spec{Kind: KindScore, Terms: []Terms{{Score: 1, Discount: 1}}}
}

// Risk is the objective of not losing: a value is minus the discounted
// chance of losing.
func Risk() Spec {
	return Spec{Kind: KindRisk, Terms: []Terms{{LossPenalty: 1, Discount: 0.99}}}
}

// The conversions keep each product rounded, on CPUs that could fuse it into the sum.
func (p Potential) of(f feature.Features) float32 {
	return float32(p.Smoothness*float32(f.Smoothness)) + float32(p.Monotonicity*float32(f.Monotonicity)) +
		float32(p.Empty*float32(f.Empty)) + float32(p.Corner*float32(f.Corner))
}

func badSetting(key, format string, args ...any) error {
	return &board.SettingError{Key: key, Err: fmt.Errorf(format, args...)}
}

func (s *Spec) validate() error {
	if s.Kind != KindScore && s.Kind != KindRisk {
		return badSetting("kind", "kind is %q: it must be %q or %q", s.Kind, KindScore, KindRisk)
	}
	if s.Goal != 0 && (!board.IsTile(s.Goal) || s.Goal < 8) {
		return badSetting("goal", "goal is %d: it must be 0 or a power of two from 8 to %d", s.Goal, board.MaxTile)
	}
	if s.Downgrade != 0 && (!board.IsTile(s.Downgrade) || s.Kind != KindScore || s.Goal != 0) {
		return badSetting("downgrade", "downgrade is %d: it must be a tile, and is for kind %s without a goal", s.Downgrade, KindScore)
	}
	if gap := s.DowngradeGap; gap != 0 && (!board.IsTile(gap) || gap < board.SmallestGap || gap >= s.Downgrade) {
		return badSetting("downgrade_gap", "downgrade_gap is %d: it must be a tile from %d up, and below downgrade", gap, board.SmallestGap)
	}
	if err := s.Phases.Validate(); err != nil {
		return err
	}
	if len(s.Terms) != s.Phases.Len() {
		return badSetting("phases", "there are %d phases, but terms for %d", s.Phases.Len(), len(s.Terms))
	}
	penalised := false
	for _, terms := range s.Terms {
		if err := terms.validate(s.Kind); err != nil {
			return err
		}
		penalised = penalised || terms.LossPenalty > 0
	}
	if s.Kind == KindRisk && !penalised {
		return badSetting("loss_penalty", "risk needs a loss_penalty above 0")
	}
	return nil
}

func (t Terms) validate(kind string) error {
	p := t.Potential
	for _, x := range []float32{t.Score, t.Survival, t.Milestone, t.LossPenalty, p.Smoothness, p.Monotonicity, p.Empty, p.Corner} {
		if !(x >= 0 && x <= math.MaxFloat32) {
			return fmt.Errorf("a reward term is %v: each must be a number from 0 up", x)
		}
	}
	if !(t.Discount > 0 && t.Discount <= 1) {
		return badSetting("discount", "discount is %v: it must be above 0 and at most 1", t.Discount)
	}
	if kind == KindRisk && (t.Score != 0 || t.Survival != 0) {
		return errors.New("risk is bounded, so it cannot pay for score or survival: use kind score with a loss_penalty")
	}
	return nil
}
