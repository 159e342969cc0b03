//go:build !amd64 || purego

package grid

import "github.com/rl2048/rl2048/env/board"

type shuffles struct{}

func newShuffles(board.Rules) shuffles { return shuffles{} }

func (*shuffles) look(*Grid, *Position) bool { return false }
