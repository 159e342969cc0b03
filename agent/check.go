package agent

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
)

// ErrContract is the cause of every fault that [CheckPolicy] and [CheckValueFunction] find.
var ErrContract = errors.New("it breaks the contract")

// unset marks the numbers that a policy or a value function has yet to write.
const unset = -1.2345678e37

// CheckPolicy tries a policy on the positions of a few seeded games, and on one
// that is over. It returns the first breach of the contract of [Policy], with the board.
func CheckPolicy[B board.Either[B]](policy PolicyOf[B], rules board.Rules) error {
	positions, err := samplePositions[B](rules)
	if err != nil {
		return err
	}
	seeds := make([]uint64, len(positions))
	for i := range seeds {
		seeds[i] = uint64(i)
	}
	return check(subject[board.PositionOf[B], Worths]{
		method: "Rate", inputs: positions, unset: Worths{unset, unset, unset, unset},
		call: func(first int, positions []board.PositionOf[B], worths []Worths) {
			policy.Rate(positions, seeds[first:][:len(positions)], worths)
		},
		draw: func(p board.PositionOf[B]) string { return board.Draw(rules, p.Board) },
		fault: func(p board.PositionOf[B], worths Worths) string {
			for m, worth := range worths {
				switch move := board.Move(m); {
				case worth == unset:
					return fmt.Sprintf("does not set the worth of %s", move)
				case !p.Legal.Has(move) && !math.IsInf(float64(worth), -1):
					return fmt.Sprintf("gives the illegal move %s a worth of %g, not minus infinity", move, worth)
				case p.Legal.Has(move) && !finite(worth):
					return fmt.Sprintf("gives the legal move %s a worth of %g, not a finite number", move, worth)
				}
			}
			return ""
		},
	})
}

// CheckValueFunction is [CheckPolicy] for the contract of [ValueFunction].
func CheckValueFunction[B board.Either[B]](function ValueFunctionOf[B], rules board.Rules) error {
	positions, err := samplePositions[B](rules)
	if err != nil {
		return err
	}
	var afterstates []B
	for _, p := range positions {
		for m, after := range p.After {
			if p.Legal.Has(board.Move(m)) {
				afterstates = append(afterstates, after)
			}
		}
	}
	return check(subject[B, float32]{
		method: "Values", inputs: afterstates, unset: unset,
		call: func(_ int, afterstates []B, out []float32) { function.Values(afterstates, out) },
		draw: func(b B) string { return board.Draw(rules, b) },
		fault: func(_ B, value float32) string {
			if value == unset {
				return "does not set the value, or adds to what the buffer held"
			} else if !finite(value) {
				return fmt.Sprintf("gives %g, not a finite number", value)
			}
			return ""
		},
	})
}

func finite(x float32) bool { return x-x == 0 }

// subject is a method that fills in one output for each input.
type subject[In, Out comparable] struct {
	method string
	inputs []In
	unset  Out
	call   func(first int, inputs []In, outputs []Out)
	draw   func(In) string
	fault  func(In, Out) string // empty for a sound output
}

func check[In, Out comparable](s subject[In, Out]) error {
	alone := make([]Out, len(s.inputs))
	for i := range s.inputs {
		outputs, err := s.try(i, i+1)
		if err != nil {
			return err
		}
		alone[i] = outputs[0]
	}
	if _, err := s.try(0, 0); err != nil {
		return err
	}
	together, err := s.try(0, len(s.inputs))
	for i := range together {
		if together[i] != alone[i] {
			return s.breach(i, i+1, fmt.Sprintf("gives %v in one call and %v in another: a result may depend on nothing but its board and seed", alone[i], together[i]))
		}
	}
	return err
}

// try calls the method on some of the inputs.
func (s *subject[In, Out]) try(from, to int) (outputs []Out, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			outputs, err = nil, s.breach(from, to, fmt.Sprintf("panics (%v)", cause))
		}
	}()
	inputs := slices.Clone(s.inputs[from:to])
	outputs = slices.Repeat([]Out{s.unset}, len(inputs))
	s.call(from, inputs, outputs)
	for i, input := range s.inputs[from:to] {
		fault := s.fault(input, outputs[i])
		if inputs[i] != input {
			fault = "changes its input, which belongs to the caller"
		}
		if fault != "" {
			return nil, s.breach(from+i, from+i+1, fault)
		}
	}
	return outputs, nil
}

func (s *subject[In, Out]) breach(from, to int, fault string) error {
	if to != from+1 {
		return fmt.Errorf("%w: %s %s, for a batch of %d boards", ErrContract, s.method, fault, to-from)
	}
	return fmt.Errorf("%w: %s %s, for\n%s", ErrContract, s.method, fault, s.draw(s.inputs[from]))
}

// samplePositions returns positions from all through some random games, and the
// empty board, which an evaluation leaves in the place of a game that is over.
func samplePositions[B board.Either[B]](rules board.Rules) ([]board.PositionOf[B], error) {
	const games, longest, every = 4, 300, 5
	game, err := env.NewOf(rules, env.StepLimitOf[B](longest))
	if err != nil {
		return nil, err
	}
	var positions []board.PositionOf[B]
	stream := rng.Stream(1)
	for seed := range uint64(games) {
		for step := game.Reset(seed); !step.Done(); {
			if step = game.Step(board.Move(stream.Below(board.Moves))); step.Steps%every == 1 || step.Done() {
				positions = append(positions, game.Position())
			}
		}
	}
	return append(positions, board.PositionOf[B]{}), nil
}
