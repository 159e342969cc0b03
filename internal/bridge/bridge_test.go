package bridge

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config"
)

// clients/python/tests has the rest: these are the checks that need Go's side of the comparison.

// serve returns a function that asks a server.
func serve(t *testing.T) func(message) message {
	requests, toServer := io.Pipe()
	replies, fromServer := io.Pipe()
	ended := make(chan error)
	go func() { ended <- Serve(t.Context(), requests, fromServer) }()
	client := &connection{in: bufio.NewReader(replies), out: toServer}
	t.Cleanup(func() { <-ended })
	return func(request message) message {
		client.send(request)
		reply, err := client.receive()
		if err != nil || reply.kind != done {
			t.Fatalf("the reply is %s, %v", reply.text, err)
		}
		return reply
	}
}

func TestStepsWithoutStateAreThoseOfTheEnvironment(t *testing.T) {
	const shaped = "objective: {potential: {corner: 2, empty: 1}, loss_penalty: 50, discount: 0.9, phases: [{from: 0}, {from: 32, milestone: 7, survival: 1}]}\n"
	for name, c := range map[string]struct {
		yaml  string
		start grid.Grid
	}{
		"4x4":            {shaped, grid.Grid{1, 1}},
		"3x2 with an 8":  {shaped + "rules: {rows: 3, columns: 2, spawns: {2: 0.5, 8: 0.5}}", grid.Grid{1, 1}},
		"3x5":            {shaped + "rules: {rows: 3, columns: 5}", grid.Grid{1, 1}},
		"past the 32768": {shaped, grid.Grid{14, 14, 14, 14}},
	} {
		t.Run(name, func(t *testing.T) {
			recipe, err := config.Parse(name, c.yaml)
			if err != nil {
				t.Fatal(err)
			}
			rules := recipe.Rules.Board()
			objective, _ := reward.New(recipe.Objective.Spec(rules), rules)
			reference, _ := env.NewOf(rules, env.RewardsOf(reward.On[grid.Grid](objective)))
			ask := serve(t)
			opening, _ := withJSON(openGame, gameSettings{YAML: c.yaml})
			ask(opening)

			cells := rules.Cells()
			r := make(record, atBoard+2*cells)
			r[atStream], r[atCommand] = 7, startHere
			copy(r[atBoard:], c.start[:cells])
			for want := reference.ResetTo(7, c.start); ; want = reference.Step(board.Move(r[atCommand])) {
				copy(r, ask(message{kind: stepGames, data: r}).data)
				expected := append(record(nil), r...)
				store(expected, wire.Uint64(r[atStream:]), &want, rules.Goal)
				if string(r) != string(expected) || gridOf(r[atBoard:][:cells]) != want.Board {
					t.Fatalf("the record is %v, want %+v", r, want)
				} else if want.Done() {
					break
				}
				r[atCommand] = byte(3*want.Steps+1) % board.Moves
			}
		})
	}
}

func TestTheServerEndsWithItsInput(t *testing.T) {
	if err := Serve(t.Context(), strings.NewReader(""), io.Discard); err != nil {
		t.Error(err)
	}
	if err := Serve(t.Context(), strings.NewReader("what a person might type\n"), io.Discard); err == nil {
		t.Error("text was taken for a request")
	}
}
