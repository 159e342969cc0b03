package eval

import (
	"errors"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/models"
)

func TestWrongNamesHaveTheirCauses(t *testing.T) {
	for name, want := range map[string]error{
		"gredy": ErrNotFound, "snake:ratio=2": ErrSetting, "tiny:ratio=1": ErrSetting, "errors.go": models.ErrInvalid,
	} {
		if _, err := Open(name); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %q", name, err, want)
		}
	}
}

func TestWrongPlayersAndOptionsAreRefused(t *testing.T) {
	good := twoPlayers(1)[0]
	other := Player{Rules: board.Standard(), NewPolicy: good.NewPolicy}
	for name, c := range map[string]struct {
		players []Player
		options Options
	}{
		"no players":       {},
		"no policy":        {players: []Player{{Rules: small}}},
		"no rules":         {players: []Player{{NewPolicy: good.NewPolicy}}},
		"other rules":      {players: []Player{good, other}},
		"negative games":   {[]Player{good}, Options{Games: -1}},
		"negative workers": {[]Player{good}, Options{Games: 1, Workers: -1}},
	} {
		if result, err := Compare(t.Context(), c.players, c.options); result != nil || !errors.Is(err, ErrOptions) {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}
