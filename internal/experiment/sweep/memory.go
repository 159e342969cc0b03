package sweep

import (
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/models"
)

const (
	// processBytes is allowed for the program itself, for playing test games, and for Slurm's own process.
	processBytes = 256 << 20
	// The garbage collector lets the heap grow to twice what is in use. Tables are outside it.
	heapSlack = 2
	// A sample of the replay buffer is there twice while the buffer grows, and once more while it is saved.
	bytesPerSample = 56
	// A neural worker keeps each unit's sum and output for a batch, and the gradients of both.
	bytesPerUnit = 4 * 4
)

// teacherSizes holds the bytes of each teacher by its name, since opening a model reads all of it.
type teacherSizes map[string]int64

// memory estimates from above the bytes that a run needs at its peak.
func (t teacherSizes) memory(recipe *config.Recipe) int64 {
	tables, largest := recipe.TableBytes(), int64(0)
	for i := range recipe.Plan {
		step := &recipe.Plan[i].Config
		workers := int64(max(1, recipe.Workers))
		heap, teacher := workers*int64(step.Train.Interleave)*bytesPerGame(step), int64(0)
		if step.Train.Drills.Share > 0 {
			heap += workers * int64(step.Train.Drills.Pool) * 2 * bytesPerMove(step) // a board is smaller than a move, but is saved as text
		}
		if step.Train.MergeEvery > 0 && workers > 1 && workers <= config.MostReplicas {
			tables = (workers + 2) * recipe.TableBytes() // the workers' copies, the original and its momentum
		}
		if step.IsNeural() {
			learning, shape := step.Train.Neural, step.NeuralShape()
			var units int64
			for _, width := range shape.Hidden {
				units += int64(width)
			}
			heap += bytesPerSample*int64(learning.Replay) + workers*bytesPerUnit*(units*int64(learning.Batch)+int64(shape.Weights()))
			teacher = t.of(learning.Teacher)
		}
		largest = max(largest, heapSlack*heap+teacher)
	}
	return processBytes + tables + largest
}

// bytesPerGame allows for a game in progress, which keeps all its moves.
func bytesPerGame(step *config.Config) int64 {
	// A move adds at least 2 to the board, and play fails soon after the tiles outgrow those that the network tells apart.
	const longestPart = 1 << 16 // a longer game is learned in parts
	moves := min(2*int64(step.LargestTile()), longestPart)
	if !step.Wide() {
		moves = min(moves, board.LargestTile)
	}
	if step.Objective.Goal > 0 && !step.TrainsAfterGoal() {
		moves = min(moves, int64(step.Objective.Goal))
	}
	if step.Train.StepLimit > 0 {
		moves = min(moves, int64(step.Train.StepLimit))
	}
	return moves * bytesPerMove(step)
}

func bytesPerMove(step *config.Config) int64 {
	if step.Wide() {
		return 80
	}
	return 24
}

// of returns 0 for a teacher that cannot be opened, which training will explain.
func (t teacherSizes) of(name string) int64 {
	if _, known := t[name]; !known && name != "" {
		t[name] = 0
		if file, err := model.Find(name, models.FS()); err == nil {
			defer file.Close()
			t[name] = 4 * int64(file.Weights())
		}
	}
	return t[name]
}
