package player

import (
	"sync"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/models"
)

// lastResort advises where no shipped model can.
const lastResort = "expectimax"

// ShippedModel is a shipped model that is strong enough to advise, as its file's header describes it.
type ShippedModel struct {
	Name        string
	Rules       board.Rules
	Unit        Unit
	LargestTile int
	// UntilWin tells that it leaves the boards with its goal tile to a later one.
	UntilWin bool

	// leg reads the weights when they are first needed, and keeps them for the life of the process.
	leg func() (Leg, error)
}

// Shipped lists the shipped models that advise, the preferred one first.
func Shipped() []ShippedModel { return shipped() }

var shipped = sync.OnceValue(func() []ShippedModel {
	all := []ShippedModel{{Name: "default", UntilWin: true}, {Name: "marathon"}, {Name: "5x5"}}
	for i := range all {
		s := &all[i]
		outline, err := model.OutlineShipped(models.FS(), s.Name)
		if err != nil {
			panic(err) // the program was built from a broken file
		}
		s.Rules, s.Unit, s.LargestTile = outline.Rules, UnitOf(outline.Objective), outline.LargestTile
		s.leg = sync.OnceValues(func() (Leg, error) {
			data, _ := models.File(s.Name) // Load would take a file of that name in the working folder
			m, err := models.FromBytes(s.Name, data)
			return modelLeg(s.Name, m), err
		})
	}
	return all
})

func (s *ShippedModel) fits(rows, columns int) bool {
	return s.Rules.Rows == rows && s.Rules.Columns == columns
}

// RulesFor returns the rules of the shipped model for a size of board, or else the standard ones at that size, with a goal within reach.
func RulesFor(rows, columns int) board.Rules {
	for _, s := range Shipped() {
		if s.fits(rows, columns) {
			return s.Rules
		}
	}
	rules := board.Standard()
	for rules.Rows, rules.Columns = rows, columns; rules.Validate() == nil && human.OutOfReach(rules, rules.Goal) != ""; {
		rules.Goal /= 2
	}
	return rules
}

// RulesOn returns the rules by which the agent, which may be nil, advises on a size of board. A trained agent has only its own.
func (a *Agent) RulesOn(rows, columns int) board.Rules {
	if a.Trained() {
		return a.Rules()
	}
	return RulesFor(rows, columns)
}
