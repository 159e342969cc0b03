package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/models"
)

// lastResort judges where no model fits.
const lastResort = "expectimax"

// panelFor returns the judge of a game, given the largest tile on which a move was made.
func (c *Coach) panelFor(rules board.Rules, largest int) (_ *panel, judge Judge, err error) {
	a := c.chosen
	if a == nil {
		if a, err = c.pick(rules, largest); err != nil {
			return nil, judge, err
		}
	}
	if len(a.Legs()) > 1 {
		return nil, judge, fault.Asf(player.ErrOptions, "%s is a relay, and one model must judge a whole game, so that its values compare", a.Name)
	}
	key := panelKey{a, rules}
	if c.panels[key] == nil {
		if c.panels[key], err = c.newPanel(key); err != nil {
			return nil, judge, err
		}
	}
	p := c.panels[key]
	judge = Judge{Name: a.Name, Depth: p.player.Depth, Unit: p.unit}
	notes := []string{p.player.TileNote(largest)}
	switch {
	case a.Model != nil && !slices.Equal(a.Rules().NewTiles(), rules.NewTiles()):
		notes = append(notes, human.Printable(a.Name)+" was trained with other new tiles than this game's.")
	case a.Model == nil && c.chosen == nil:
		notes = append(notes, "No shipped model fits the board and its tiles, so the "+lastResort+" baseline judges. "+
			"It sees only a few moves ahead, and its grades are rough.")
	}
	judge.Note = strings.TrimSpace(strings.Join(notes, " "))
	return p, judge, nil
}

// pick returns the first shipped judge that knows the tiles. Failing that, one that is
// a single tile short still plays better than the baseline.
func (c *Coach) pick(rules board.Rules, largest int) (*player.Agent, error) {
	var nearly string
	for _, name := range model.Judges {
		outline, err := model.OutlineShipped(models.FS(), name)
		switch {
		case err != nil:
			return nil, err
		case outline.Rules.Rows != rules.Rows || outline.Rules.Columns != rules.Columns:
		case largest <= outline.LargestTile:
			return c.open(name)
		case largest/2 <= outline.LargestTile:
			nearly = cmp.Or(nearly, name)
		}
	}
	return c.open(cmp.Or(nearly, lastResort))
}

func (c *Coach) open(name string) (a *player.Agent, err error) {
	if c.opened[name] != nil {
		return c.opened[name], nil
	}
	if data, shipped := models.File(name); shipped { // Open would take a file of that name in the working folder
		a = &player.Agent{Name: name}
		a.Model, err = models.FromBytes(name, data)
	} else {
		a, err = player.Open(name)
	}
	if err != nil {
		return nil, err
	}
	c.opened[name] = a
	return a, nil
}

func (c *Coach) newPanel(key panelKey) (*panel, error) {
	full, options := key.agent.AtFullStrength(), c.options
	options.Depth = cmp.Or(options.Depth, gradingDepth(full, key.rules))
	judge, err := full.Player(key.rules, options)
	if err != nil {
		return nil, err
	}
	engine, err := grid.NewEngine(key.rules)
	return &panel{player: judge, unit: full.Unit(), stop: options.Stop, engine: engine}, err
}

// gradingDepth returns the depth at which the agent judges, or 0 for its own.
func gradingDepth(a *player.Agent, rules board.Rules) int {
	switch cells := rules.Rows * rules.Columns; {
	case a.Model == nil && a.Baseline() != lastResort:
		return 0
	case a.Model != nil, cells > 16:
		return 2
	case cells > 9:
		return 3
	}
	return 4
}
