package cli

import (
	"math"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/web"
)

func TestAPageGetsOnlyTheModelsThatItCanUse(t *testing.T) {
	standard, small := board.Standard(), board.Standard()
	small.Rows = 3
	shipped := []player.ShippedModel{
		{Name: "default", Rules: standard, LargestTile: 1 << 20, UntilWin: true},
		{Name: "marathon", Rules: standard, LargestTile: 1 << 20},
	}
	for _, c := range []struct {
		page        web.Page
		largestTile int
		want        string
	}{
		{web.Page{Agent: "default", Rules: standard}, 1 << 20, "marathon"},
		{web.Page{Agent: "runs/default", Rules: standard}, 1 << 20, ""},
		{web.Page{Agent: "mine", Rules: standard}, standard.LargestPossible(), ""},
		{web.Page{Agent: "mine", Rules: standard}, 2048, "default"},
		{web.Page{Agent: "mine", Rules: small}, 1 << 20, "default"},
		{web.Page{Agent: "greedy", Rules: standard, NoJudge: true}, math.MaxInt32, "default"},
	} {
		var names []string
		for _, other := range otherModels(c.page, c.page.Agent, c.largestTile, shipped) {
			names = append(names, other.Agent)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%s on %d rows up to %d: got %q, want %q", c.page.Agent, c.page.Rules.Rows, c.largestTile, got, c.want)
		}
	}
}
