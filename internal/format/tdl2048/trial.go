package tdl2048

import (
	"math"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
)

// A trial ends at the first of these limits, and cuts long games short.
const (
	trialGames = 150
	trialMoves = 100_000
	gameMoves  = 3000
)

// reading is one way to read the tables of the first stage, and how it did in a trial.
type reading struct {
	alone      []bool
	placements []pattern

	score, variance float64 // the mean score, and that mean's variance
	// predicted adds up the values of the afterstates played, and returned the points that followed each.
	predicted, returned float64
}

func newReading(patterns []pattern, alone []bool) *reading {
	r := &reading{alone: alone}
	for i, p := range patterns {
		for image, cells := range imagesOf(p.cells) {
			if image == 0 || !alone[i] {
				r.placements = append(r.placements, pattern{cells, p.weights})
			}
		}
	}
	return r
}

// beats prefers the reading whose values come true, because a weak network can by chance play a
// little better when it is read wrongly. Otherwise it asks for a significantly higher score.
func (r *reading) beats(other *reading) bool {
	const nearly, standardErrors = 0.75, 3
	switch even := min(r.score, other.score) > nearly*max(r.score, other.score); {
	case even && r.calibrated() != other.calibrated():
		return r.calibrated()
	case other.calibration() < 1 && r.calibration() < min(1/tolerance, other.calibration()):
		return false // a young network's values are too low already, and it may play better with even less of them
	}
	return r.score-other.score > standardErrors*math.Sqrt(r.variance+other.variance)
}

// tolerance is the factor by which values may be off and still count as having come true.
const tolerance = 1.5

func (r *reading) calibration() float64 { return r.predicted / r.returned }

func (r *reading) calibrated() bool {
	return r.calibration() > 1/tolerance && r.calibration() < tolerance
}

// play holds the trial, with games that end where the second stage begins.
func (r *reading) play(stages board.Phases) *reading {
	game, _ := env.New(board.Standard(), func(s *env.Step) { // those rules are valid
		s.Truncated = !s.Terminated && (s.Truncated || s.Moves == gameMoves || board.PhaseOf(&stages, s.Afterstate) > 0)
	})
	var games, sum, squares float64
	for moves := 0; games < trialGames && moves < trialMoves; games++ {
		step := game.Reset(rng.Seed(0, rng.Validation, uint64(games)))
		for !step.Done() {
			step = game.Step(r.bestMove(game.Position()))
			r.predicted += float64(r.value(step.Afterstate))
			r.returned += float64(step.Points) * float64(step.Moves-1)
		}
		if step.Truncated {
			r.returned += float64(r.value(step.Afterstate)) * float64(step.Moves)
		}
		score := float64(step.Score)
		moves, sum, squares = moves+step.Moves, sum+score, squares+score*score
	}
	r.score = sum / games
	r.variance = (squares/games - r.score*r.score) / (games - 1)
	return r
}

func (r *reading) value(afterstate board.Board) (sum float32) {
	for i := range r.placements {
		p := &r.placements[i]
		sum += p.weights[p.index(afterstate)]
	}
	return sum
}

func (r *reading) bestMove(position board.Position) (best board.Move) {
	most, found := float32(0), false
	for move := range board.Move(board.Moves) {
		if !position.Legal.Has(move) {
			continue
		}
		if worth := float32(position.Points[move]) + r.value(position.After[move]); !found || worth > most {
			best, most, found = move, worth, true
		}
	}
	return best
}
