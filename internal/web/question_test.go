package web

import (
	"encoding/json"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/testkit/boardcases"
)

func TestTheAPIGivesEachBoardItsVerdict(t *testing.T) {
	for _, c := range boardcases.All(t) {
		api := API{Rules: board.Rules{Rows: c.Size[0], Columns: c.Size[1]}}
		forms := []any{c.Text}
		if json.Valid([]byte(c.Text)) {
			forms = append(forms, json.RawMessage(c.Text))
		}
		for _, form := range forms {
			body, err := json.Marshal(map[string]any{"board": form, "exponents": c.Exponents})
			if err != nil {
				t.Fatal(err)
			}
			q, err := api.parse(body)
			c.Check(t, q.board.Tiles(api.Rules), err)
		}
	}
}
