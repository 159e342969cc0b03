package player

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/models"
)

// Leg is one model of a relay, which a name such as "default+marathon" or "tiny+default@512+marathon@4096" opens.
type Leg struct {
	Name  string
	Model *models.Model
	// From is the tile from which it plays. 0 is the start for the first leg, and the goal of the game for another.
	From int
}

// Legs returns the models of a relay in their order, or nil for any other agent. The first is [Agent.Model].
func (a *Agent) Legs() []Leg { return slices.Clone(a.legs) }

// laterLegs returns the legs after the first, of which any other agent has none.
func (a *Agent) laterLegs() []Leg { return a.legs[min(1, len(a.legs)):] }

func (a *Agent) openRelay(name string) error {
	for i, part := range strings.Split(name, "+") {
		leg := Leg{Name: part}
		if at := strings.LastIndexByte(part, '@'); at >= 0 && !isModelName(part) {
			leg.Name = part[:at]
			if leg.From, _ = strconv.Atoi(part[at+1:]); i == 0 || !board.IsTile(leg.From) {
				return fault.Asf(ErrSetting, "%.200s: in a relay, @ follows a model after the first, and gives the tile from which it plays", part)
			}
		}
		if _, err := heuristic.Find(leg.Name); err == nil || leg.Name == "" {
			return fault.Asf(ErrSetting, "%.200s: a relay joins models with +, and %q is not a model", name, leg.Name)
		} else if !isModelName(leg.Name) {
			return unknownAgent(leg.Name)
		}
		var err error
		if leg.Model, err = models.Load(leg.Name); err != nil {
			return err
		}
		a.Model, a.legs = cmp.Or(a.Model, leg.Model), append(a.legs, leg)
	}
	return nil
}

func relayPolicies[B board.Either[B]](a *Agent, rules board.Rules, options search.Options) (func() agent.PolicyOf[B], error) {
	phases := board.Phases{By: board.ByTile}
	for _, leg := range a.laterLegs() {
		phases.From = append(phases.From, cmp.Or(leg.From, rules.Goal))
	}
	if err := phases.Validate(); err != nil {
		return nil, fault.Asf(ErrSetting, "%s: %w (a model without @TILE takes over at the goal)", a.Name, err)
	}
	forScore := func(leg Leg) bool { return leg.Model.Objective().Spec().Kind == reward.KindScore }
	makers := make([]func() agent.PolicyOf[B], len(a.legs))
	for i, leg := range a.legs {
		own := options
		if !forScore(leg) && slices.ContainsFunc(a.legs, forScore) {
			own.Downgrade = 0
		}
		var err error
		if makers[i], err = models.PoliciesOf[B](leg.Model, rules, own); err != nil {
			return nil, err
		}
	}
	return func() agent.PolicyOf[B] {
		policies := make([]agent.PolicyOf[B], len(makers))
		for i, newPolicy := range makers {
			policies[i] = newPolicy()
		}
		relay, _ := agent.Relay(phases, policies...) // the phases were checked
		return relay
	}, nil
}

// laterFingerprints returns what tells a relay from its first model.
func (a *Agent) laterFingerprints() (text string, err error) {
	for _, leg := range a.laterLegs() {
		fingerprint, legErr := leg.Model.Fingerprint()
		text, err = text+fmt.Sprintf("+%s@%d", fingerprint, leg.From), errors.Join(err, legErr)
	}
	return text, err
}
