// Package player resolves a name to a player: who rates a board, how deep, at what skill, in what unit, and on which kind of board.
//
// An [Agent] is what a name stands for. It is measured as a [Player], which is that agent alone.
// It gives advice as an [Adviser], which hands a board that the agent cannot read to one that can.
package player

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/models"
)

// DefaultSeed picks the games, and the random choices, unless the user gives a seed.
const DefaultSeed = 1

// DefaultSearch returns the options with which the program searches when it is
// given no flags. A search gives up as soon as ctx ends.
func DefaultSearch(ctx context.Context) search.Options {
	return search.Options{Cutoff: search.DefaultCutoff, Stop: func() bool { return ctx.Err() != nil }}
}

// Agent is a model, a relay of models, or a baseline. [Open] finds one by its name, and
// &Agent{Name: "mine", Model: m} is one for a model that you hold.
type Agent struct {
	Name string
	// Model is nil unless the agent is one model.
	Model *models.Model

	legs []Leg
	settings
}

// Leg is what plays one stretch of a game. A relay, such as "tiny+default@512+marathon@4096", has several.
type Leg struct {
	// Name has no settings.
	Name string
	// Model is nil for a baseline.
	Model *models.Model
	// From is the tile from which it plays. 0 is the start for the first leg, and the goal of the game for another.
	From int

	source
}

func modelLeg(name string, m *models.Model) Leg {
	return Leg{Name: name, Model: m, source: modelSource{m}}
}

// Legs returns the agent's legs in their order. There is at least one.
func (a *Agent) Legs() []Leg {
	if a.Model == nil {
		return slices.Clone(a.legs)
	} else if a.legs == nil {
		return []Leg{modelLeg(a.Name, a.Model)}
	}
	return []Leg{modelLeg(a.legs[0].Name, a.Model)}
}

// Trained reports whether models play for the agent. It then has rules of its own, and plays only their size of board.
func (a *Agent) Trained() bool { return a != nil && a.Legs()[0].Model != nil }

// Rules returns the rules that the agent was trained for, or the standard ones.
func (a *Agent) Rules() board.Rules {
	if a.Trained() {
		return a.Legs()[0].Model.Rules()
	}
	return board.Standard()
}

// Close frees the weights of the agent's models.
func (a *Agent) Close() {
	for _, leg := range a.Legs() {
		if leg.Model != nil {
			leg.Model.Close()
		}
	}
}

// Fingerprint hashes all that decides how the agent plays under some options. It reads all of a model's weights.
func (a *Agent) Fingerprint(options search.Options) (string, error) {
	hash := sha256.New()
	for _, leg := range a.Legs() {
		source, err := leg.fingerprint()
		if err != nil {
			return "", err
		}
		own := leg.search(a.Rules(), a.over(options))
		fmt.Fprintln(hash, source, leg.From, own.Depth, own.Cutoff, own.Downgrade, a.skill)
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil)), nil
}
