package bridge

import (
	"errors"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/boardtext"
	"github.com/rl2048/rl2048/internal/rng"
)

type gameSettings struct {
	YAML string
	// Practice adds the recipe's harder spawns and its penalty for crowding.
	Practice bool
	// IllegalLoses ends a game at an illegal move.
	IllegalLoses   bool    `json:"illegal_loses"`
	IllegalPenalty float32 `json:"illegal_penalty"`
	// RewardScale multiplies every reward. 0 is 1.
	RewardScale float32 `json:"reward_scale"`
	// A game is truncated after StepLimit steps, or StallLimit illegal ones in a row. 0 is no limit.
	StepLimit  int    `json:"step_limit"`
	StallLimit uint16 `json:"stall_limit"`
}

// game is a set of rules and rewards. It keeps no game's state: Python sends that
// with every step, so its games can be copied, pickled and forked like any array.
type game struct {
	rules  board.Rules
	narrow *stepper[board.Board] // nil under wide rules
	wide   *stepper[grid.Grid]
}

func (s *server) openGame(request message) (message, error) {
	var settings gameSettings
	if err := decode(request, &settings); err != nil {
		return message{}, err
	}
	recipe, err := config.Parse("the recipe", settings.YAML)
	if err != nil {
		return message{}, err
	}
	g := &game{rules: recipe.Rules.Board()}
	objective, err := reward.New(recipe.Objective.Spec(g.rules), g.rules)
	if err != nil {
		return message{}, err
	}
	var practice td.Practice
	if settings.Practice {
		practice = recipe.Train.Learning(g.rules.Goal)
	}
	if g.wide, err = newStepper[grid.Grid](g.rules, objective, practice, settings); err == nil && !g.rules.Wide() {
		g.narrow, err = newStepper[board.Board](g.rules, objective, practice, settings)
	}
	s.games = append(s.games, g)
	return message{handle: uint32(len(s.games) - 1)}, err
}

// step carries out the command of each record, in place.
func (g *game) step(records []byte) error {
	cells := g.rules.Cells()
	size := atBoard + 2*cells
	if len(records)%size != 0 {
		return errors.New("the games do not fit their rules")
	}
	for ; len(records) > 0; records = records[size:] {
		r := record(records[:size])
		now, after := r[atBoard:][:cells], r[atBoard+cells:]
		if g.narrow != nil && staysNarrow(now) {
			step := g.narrow.step(r, narrowed(now), narrowed(after))
			widen(now, step.Board)
			widen(after, step.Afterstate)
		} else {
			step := g.wide.step(r, gridOf(now), gridOf(after))
			copy(now, step.Board[:])
			copy(after, step.Afterstate[:])
		}
	}
	return nil
}

// parseBoards gives the exponents of boards that are written as `rl2048 move` takes them,
// and their rows and columns. If those are not given, the first board sets them.
func parseBoards(request message) (reply message, err error) {
	var asked struct {
		Rows, Columns int
		Boards        []string
	}
	if err := decode(request, &asked); err != nil {
		return reply, err
	}
	format, all := boardtext.Format{Rows: asked.Rows, Columns: asked.Columns}, []byte(nil)
	for i, text := range asked.Boards {
		format = format.Sized(text)
		cells, err := format.Read(text)
		if err != nil && len(asked.Boards) > 1 {
			return reply, fault.Inputf("board %d: %w", i, err)
		} else if err != nil {
			return reply, fault.Input(err)
		}
		all = append(all, cells...)
	}
	reply, err = withJSON(done, [2]int{format.Rows, format.Columns})
	reply.data = all
	return reply, err
}

// stepper plays one step of any game on one kind of board.
type stepper[B board.Either[B]] struct {
	batch       *env.BatchOf[B]
	harder      env.Spawner[B]
	harderShare float64
	goal        int
	stepLimit   int
	stallLimit  uint16
}

func newStepper[B board.Either[B]](rules board.Rules, narrow *reward.Objective, practice td.Practice, settings gameSettings) (*stepper[B], error) {
	engine, err := env.NewEngine[B](rules)
	if err != nil {
		return nil, err
	}
	objective := reward.On[B](narrow)
	s, wrappers := &stepper[B]{goal: rules.Goal, stepLimit: settings.StepLimit, stallLimit: settings.StallLimit}, []env.WrapperOf[B]{env.RewardsOf(objective)}
	if len(practice.Crowding) > 0 {
		wrappers = append(wrappers, env.Crowding(engine, objective, practice.Phases, practice.Crowding))
	}
	if len(practice.Spawns) > 0 {
		s.harderShare = practice.Share
		if s.harder, err = env.SpawnsByPhase[B](rules, practice.Phases, practice.Spawns); err != nil {
			return nil, err
		}
	}
	wrappers = append(wrappers, illegalMoves(objective, settings))
	if scale := settings.RewardScale; scale != 0 && scale != 1 {
		wrappers = append(wrappers, func(s *env.StepOf[B]) { s.Reward, s.Outcome = scale*s.Reward, scale*s.Outcome })
	}
	s.batch, err = env.NewBatchOf(1, rules, wrappers...)
	return s, err
}

// illegalMoves charges for them. One that ends the game costs what any loss does, or it would be a way to escape that.
func illegalMoves[B board.Either[B]](objective *reward.ObjectiveOf[B], settings gameSettings) env.WrapperOf[B] {
	return func(s *env.StepOf[B]) {
		if !s.Illegal {
			return
		}
		if s.Reward -= settings.IllegalPenalty; !settings.IllegalLoses {
			return
		}
		if s.Terminated = true; s.Moves == 0 {
			s.Reward += objective.Loss(s.Board)
		} else {
			s.Reward += objective.Loss(s.Afterstate) - objective.Owed(s.Afterstate)
		}
	}
}

func (s *stepper[B]) step(r record, now, after B) (step *env.StepOf[B]) {
	seed, command := wire.Uint64(r[atStream:]), r[atCommand]
	if command == newGame {
		step = s.batch.Reset(0, seed)
	} else {
		step = s.batch.ResetTo(0, seed, now)
	}
	if command == newGame || command == startHere {
		choice := rng.Stream(rng.Seed(seed, rng.Practice, 0))
		r[atHarder] = bit(choice.Float() < s.harderShare)
		wire.PutUint16(r[atStalled:], 0)
	} else {
		step.Afterstate = after
		restore(r, step)
		if s.batch.SetSpawner(0, nil); r[atHarder] != 0 {
			s.batch.SetSpawner(0, s.harder)
		}
		s.truncate(r, s.batch.StepOne(0, board.Move(command)))
	}
	store(r, s.batch.Seed(0), step, s.goal)
	return step
}

// truncate applies the limits. As under Gymnasium's TimeLimit, a last step that also ends the game has both flags.
func (s *stepper[B]) truncate(r record, step *env.StepOf[B]) {
	var stalled uint16
	if step.Illegal && !step.Terminated {
		stalled = wire.Uint16(r[atStalled:]) + 1
	}
	wire.PutUint16(r[atStalled:], stalled)
	if s.stepLimit > 0 && step.Steps >= s.stepLimit || s.stallLimit > 0 && stalled >= s.stallLimit {
		step.Truncated = true
	}
}
