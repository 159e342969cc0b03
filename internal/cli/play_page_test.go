package cli

import (
	"testing"
	"testing/fstest"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/serve"
	"github.com/rl2048/rl2048/models"
)

func TestAPageGetsOnlyTheModelsThatItCanUse(t *testing.T) {
	tiny, _ := models.File("tiny")
	shipped := fstest.MapFS{"default.safetensors": {Data: tiny}, "marathon.safetensors": {Data: tiny}}
	standard, small := board.Standard(), board.Standard()
	small.Rows = 3
	for _, c := range []struct {
		page serve.Page
		want string
	}{
		{serve.Page{Agent: "default", Rules: standard, Objective: &reward.Objective{}}, ""},
		{serve.Page{Agent: "default", Shipped: "default", Rules: standard, Objective: &reward.Objective{}}, "marathon"},
		{serve.Page{Agent: "mine", Rules: small, Objective: &reward.Objective{}}, "default"},
		{serve.Page{Agent: "greedy", Rules: standard}, "default"},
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
