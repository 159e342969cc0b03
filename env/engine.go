package env

import (
	"fmt"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

// NewEngine returns the engine for boards of kind B: board.Board or grid.Grid.
func NewEngine[B board.Either[B]](rules board.Rules) (board.EngineOf[B], error) {
	var engine any
	var err error
	switch b := any(*new(B)).(type) {
	case board.Board:
		engine, err = board.NewEngine(rules)
	case grid.Grid:
		engine, err = grid.NewEngine(rules)
	default:
		err = fmt.Errorf("there is no engine for boards of type %T", b)
	}
	if err != nil {
		return nil, err
	}
	return engine.(board.EngineOf[B]), nil
}

// Spawner puts a new tile on an afterstate, choosing it from 64 random bits.
type Spawner[B board.Either[B]] func(afterstate B, random uint64) B

// SpawnsByPhase returns the spawner that draws from one table in each phase of a
// game. A table that is zero stands for that of the rules.
func SpawnsByPhase[B board.Either[B]](rules board.Rules, phases board.Phases, tables []board.Spawns) (Spawner[B], error) {
	if err := phases.Validate(); err != nil {
		return nil, err
	}
	if len(tables) != phases.Len() {
		return nil, fmt.Errorf("there are %d phases, but spawns for %d", phases.Len(), len(tables))
	}
	engines := make([]board.EngineOf[B], len(tables))
	for phase, table := range tables {
		own := rules
		if table != (board.Spawns{}) {
			own = rules.WithSpawns(table)
		}
		var err error
		if engines[phase], err = NewEngine[B](own); err != nil {
			return nil, err
		}
	}
	return func(afterstate B, random uint64) B {
		return engines[board.PhaseOf(&phases, afterstate)].Spawn(afterstate, random)
	}, nil
}
