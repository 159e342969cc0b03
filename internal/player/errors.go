package player

import (
	"errors"

	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/models"
)

// The causes of errors, which package eval documents.
var (
	ErrNotFound    = models.ErrNotFound
	ErrSetting     = heuristic.ErrSetting
	ErrOptions     = errors.New("wrong players or options")
	ErrIllegalMove = errors.New("illegal move")
)
