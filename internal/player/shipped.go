package player

import (
	"sync"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/models"
)

// lastResort advises where no shipped model can.
const lastResort = "expectimax"

// ShippedModel is a shipped model that is strong enough to advise, as its file's header describes it.
type ShippedModel struct {
	Name        string
	Rules       board.Rules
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
		s.Rules, s.LargestTile = outline.Rules, outline.LargestTile
		s.leg = sync.OnceValues(func() (Leg, error) {
			data, _ := models.File(s.Name) // Load would take a file of that name in the working folder
			m, err := models.FromBytes(s.Name, data)
			return modelLeg(s.Name, m), err
		})
	}
	return all
})

func (s *ShippedModel) fits(rules board.Rules) bool {
	return s.Rules.Rows == rules.Rows && s.Rules.Columns == rules.Columns
}
