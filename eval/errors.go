package eval

import (
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/models"
)

// The causes of this package's errors, for errors.Is. Those of [models] pass through it.
var (
	// ErrNotFound means that a name is that of no model and no baseline. It is [models.ErrNotFound].
	ErrNotFound = models.ErrNotFound
	// ErrSetting means that a setting after an agent's name is wrong. It is [heuristic.ErrSetting].
	ErrSetting = heuristic.ErrSetting
	// ErrOptions means that the players or the options describe no evaluation.
	ErrOptions = player.ErrOptions
	// ErrIllegalMove means that a policy rated an illegal move best.
	ErrIllegalMove = player.ErrIllegalMove
)
