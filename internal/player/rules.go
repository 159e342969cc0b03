package player

import (
	"cmp"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
)

// RuleChanges are the rules that a user sets in place of an agent's own. Those that are nil stay.
type RuleChanges struct {
	Rows, Columns, Goal *int
	FourChance          *float64 `json:"four_chance"`
	Spawns              *board.Spawns
}

// Over returns the changed rules. If a smaller board puts their goal out of reach, it gets one that suits it.
func (c RuleChanges) Over(own board.Rules) (board.Rules, error) {
	rules := own
	rules.Rows, rules.Columns, rules.Goal = *cmp.Or(c.Rows, &own.Rows), *cmp.Or(c.Columns, &own.Columns), *cmp.Or(c.Goal, &own.Goal)
	if c.FourChance != nil {
		rules.FourChance, rules.Spawns = *c.FourChance, board.Spawns{}
	}
	if c.Spawns != nil {
		if rules = rules.WithSpawns(*c.Spawns); c.FourChance != nil && *c.FourChance != rules.FourChance {
			return rules, fault.Inputf("the chance of a 4 is given as %v, but the spawns make it %v: give only one of them", *c.FourChance, rules.FourChance)
		}
	}
	if err := rules.Validate(); err != nil {
		return rules, fault.Input(err)
	}
	if c.Goal == nil && rules.Rows*rules.Columns < own.Rows*own.Columns && rules.Goal > rules.LargestPossible() {
		rules.Goal = rules.SuitableGoal()
	}
	return rules, nil
}

// ForAdvice is [RuleChanges.Over] the rules of an agent or, for nil, of the shipped model that has the size.
func (c RuleChanges) ForAdvice(a *Agent) (board.Rules, error) {
	rules, err := c.Over(a.Rules())
	for _, s := range Shipped() {
		if a == nil && s.fits(rules) {
			return c.Over(s.Rules)
		}
	}
	return rules, err
}
