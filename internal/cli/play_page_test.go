package cli

import (
	"testing"
	"testing/fstest"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/web"
	"github.com/rl2048/rl2048/models"
)

func TestAPageGetsOnlyTheModelsThatItCanUse(t *testing.T) {
	tiny, _ := models.File("tiny")
	shipped := fstest.MapFS{"default.safetensors": {Data: tiny}, "marathon.safetensors": {Data: tiny}}
	standard, small := board.Standard(), board.Standard()
	small.Rows = 3
	for _, c := range []struct {
		page web.Page
		want string
	}{
		{web.Page{Agent: "default", Rules: standard, Objective: &reward.Objective{}}, ""},
		{web.Page{Agent: "default", Shipped: "default", Rules: standard, Objective: &reward.Objective{}}, "marathon"},
		{web.Page{Agent: "mine", Rules: small, Objective: &reward.Objective{}}, "default"},
		{web.Page{Agent: "greedy", Rules: standard}, "default"},
	} {
		others, err := otherModels(c.page, shipped)
		got := ""
		for _, other := range others {
			got += other.Agent
		}
		if err != nil || got != c.want {
			t.Errorf("%s on %d rows: got %q, %v, want %q", c.page.Agent, c.page.Rules.Rows, got, err, c.want)
		}
	}
}
