package td

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
)

// Settings say how a worker plays and learns. Only Rules and Objective are required.
type Settings struct {
	Seed      uint64
	Rules     board.Rules
	Objective *reward.Objective
	// Lambda is 0 for TD(0), and up to 1 for TD(λ).
	Lambda float32
	// NStep, unless it is 0, learns from returns of that many moves, up to 100. Lambda must then be 0.
	NStep int
	// Sample learns from only a sample of the small TD errors, which saves most updates. It
	// needs a risk objective, and Lambda or NStep.
	Sample bool
	// Interleave is how many episodes are played in turn, to overlap their waits for memory. 0 is 1.
	Interleave int
	// MoveLimit truncates games, unless it is 0.
	MoveLimit int
	// PastGoal lets games go on after the objective's goal. The move that makes it is still chosen as if it ended the game.
	PastGoal  bool
	Starts    Starts
	Drills    Drills
	Stretches Stretches
	Practice  Practice
}

// maxNStep is the most moves in an n-step return.
const maxNStep = 100

// online reports whether each move is learned from at once, and not at the end of its episode.
func (s *Settings) online() bool { return s.Lambda == 0 && s.NStep == 0 }

// Practice makes training harder than play, phase by phase. Each list is empty, or has an item for each phase.
type Practice struct {
	Phases board.Phases
	// Spawns holds the new tiles of all drills and of a Share of the other games. A zero table keeps the rules' own.
	Spawns []board.Spawns
	Share  float64
	// Crowding holds the penalty of [env.Crowding].
	Crowding []float32
	// DrillWeights scales, from 0 to 1, the chance that an afterstate is kept for drills. Without
	// them, it is 1, and after the goal of the rules 0, unless there are stretches.
	DrillWeights []float32
	// StretchWeights scales the chance that a stretch is picked, by the phase in which it begins.
	StretchWeights []float32
}

// Supervisor numbers and counts the episodes of its workers, and sets their learning rate.
type Supervisor interface {
	// NextEpisode returns the number of a new episode, which picks its random stream.
	NextEpisode() uint64
	// Count takes an episode that has ended. If it returns false the worker stops,
	// and offers the episode again when it next runs.
	Count(Result) bool
	// LearningRate returns the rate for the episodes counted so far.
	LearningRate() float32
	// Interrupted is asked before every round of moves whether the worker is to stop at once.
	Interrupted() bool
}

// Result describes an episode that has ended.
type Result struct {
	// Moves counts the episode's moves.
	Moves int
	// Continues tells that the game goes on in the next episode. Very long games are learned in parts.
	Continues bool
	// Score, GameMoves and Largest, the largest tile, are those of the whole game so far.
	Score, GameMoves int64
	Largest          int
	// Ordinary tells that the learner played the game from its beginning, under the rules' own spawns.
	Ordinary bool
	// Truncated tells that the game was cut short, and Overflow that its tiles outgrew the board.
	Truncated, Overflow bool
	// Stretch is the sum of tiles that the episode was to reach, if it played a whole stretch under the rules' own spawns, and else 0.
	Stretch int
	// Lost tells that the episode ended with no move left.
	Lost bool
	// ErrorSum adds up the sizes of the TD errors in the worker's Updates since its last result.
	ErrorSum float64
	Updates  int
}

// Worker plays a few episodes at a time on one goroutine, and learns from them.
type Worker[B board.Either[B]] struct {
	settings  Settings
	learner   Learner[B]
	imitation *imitation[B] // nil unless an imitator takes the place of the learner
	drills    *drillPool[B] // nil without drills
	greedy    *agent.GreedyOf[B]
	output    reward.Output
	engine    board.EngineOf[B]
	downgrade int            // the objective's
	usual     env.Spawner[B] // nil unless it downgrades
	harder    env.Spawner[B] // nil without Practice.Spawns
	stages    stages[B]
	games     *env.BatchOf[B]
	episodes  []episode[B]

	learningRate float32
	errorSum     float64
	updates      int

	worths      []agent.Worths
	afterstates []B
	targets     []float32
	planned     []update
	totals      []float32 // of the stretches' weights
}

// NewWorker returns a worker with no episodes in progress. For wrappers of its own, see [Train].
func NewWorker[B board.Either[B]](learner Learner[B], settings Settings, own ...env.WrapperOf[B]) (*Worker[B], error) {
	settings.Interleave = cmp.Or(settings.Interleave, 1)
	engine, err := env.NewEngine[B](settings.Rules)
	if err := cmp.Or(err, settings.validate()); err != nil {
		return nil, err
	}
	if network, ok := learner.(interface{ SetObjective(*reward.Objective) }); ok {
		network.SetObjective(settings.Objective)
	}
	objective, practice := reward.On[B](settings.Objective), &settings.Practice
	w := &Worker[B]{
		settings: settings, learner: learner, greedy: agent.NewGreedyOf(learner, objective), output: objective.Output(), engine: engine,
		downgrade:   settings.Objective.Spec().Downgrade,
		drills:      newDrillPool[B](&settings),
		episodes:    make([]episode[B], settings.Interleave),
		worths:      make([]agent.Worths, settings.Interleave),
		afterstates: make([]B, max(settings.Interleave, backwardChunk)),
		targets:     make([]float32, settings.Interleave),
	}
	if settings.PastGoal {
		endless := objective.Spec()
		endless.Goal = 0
		rewards, err := reward.New(endless, settings.Rules)
		if err != nil {
			return nil, err
		}
		objective = reward.On[B](rewards)
	}
	wrappers := []env.WrapperOf[B]{env.RewardsOf(objective)}
	if len(practice.Crowding) > 0 {
		wrappers = append(wrappers, env.Crowding(engine, objective, practice.Phases, practice.Crowding))
	}
	if len(own) > 0 {
		wrappers = append(wrappers, env.Deferred(own...))
	}
	if len(practice.Spawns) > 0 {
		if w.harder, err = env.SpawnsByPhase[B](settings.Rules, practice.Phases, practice.Spawns); err != nil {
			return nil, err
		}
	}
	if tile, gap := w.downgrade, objective.Spec().DowngradeGap; tile != 0 {
		if w.usual = downgrading(engine.Spawn, settings.Rules, tile, gap); w.harder != nil {
			w.harder = downgrading(w.harder, settings.Rules, tile, gap)
		}
	}
	if w.games, err = env.NewBatchOf(settings.Interleave, settings.Rules, wrappers...); err != nil {
		return nil, err
	}
	return w, nil
}

// downgrading follows a spawner by [board.Downgrade], so that a game goes on among the tiles below the given one.
func downgrading[B board.Either[B]](spawn env.Spawner[B], rules board.Rules, tile, smallestGap int) env.Spawner[B] {
	return func(afterstate B, random uint64) B {
		return board.Downgrade(spawn(afterstate, random), rules, tile, smallestGap)
	}
}

func (s *Settings) validate() error {
	p, d := &s.Practice, &s.Drills
	for _, items := range []int{len(p.Spawns), len(p.Crowding), len(p.DrillWeights), len(p.StretchWeights)} {
		if items != 0 && items != p.Phases.Len() {
			return fmt.Errorf("practice has %d phases, and a list of %d items", p.Phases.Len(), items)
		}
	}
	switch {
	case s.Objective == nil:
		return errors.New("the settings have no objective")
	case !(s.Lambda >= 0 && s.Lambda <= 1):
		return fmt.Errorf("lambda is %v: it must be from 0 to 1", s.Lambda)
	case s.NStep < 0 || s.NStep > maxNStep || s.NStep > 0 && s.Lambda > 0:
		return fmt.Errorf("returns of %d moves: they may have up to %d, and need a lambda of 0", s.NStep, maxNStep)
	case s.Sample && (s.online() || !s.Objective.Output().Logistic):
		return errors.New("sampled updates need a risk objective, and a lambda or n-step returns")
	case !(s.Starts.Restart >= 0 && s.Starts.Restart < 1) || s.Starts.Cycle < 0:
		return errors.New("the place of restarts must be from 0 to below 1, and a cycle cannot be negative")
	case s.Stretches.Share > 0 && (!board.IsTile(s.Stretches.Size) || s.Stretches.Size < shortestStretch || s.Starts.Cycle != 0):
		return fmt.Errorf("stretches need a size that is a power of two from %d up, and starts that do not cycle", shortestStretch)
	case s.Interleave < 0 || s.MoveLimit < 0:
		return errors.New("the interleave and the move limit cannot be negative")
	case d.Share > 0 && !s.Objective.Output().Logistic && s.Objective.Spec().DowngradeGap == 0:
		return errors.New("drills need a risk objective to pick boards by, or one with a gap for downgrading")
	case d.Share > 0 && (d.Share >= 1 || d.Moves < 2 || d.Pool < 1 || d.Back < 0 || !(d.Focus >= 0 && d.Focus <= 1)):
		return fmt.Errorf("drills need a share below 1, at least 2 moves, a pool, and a focus from 0 to 1, not %+v", *d)
	}
	return p.Phases.Validate()
}

func (w *Worker[B]) result(e *episode[B], last *env.StepOf[B]) Result {
	stretch := 0
	if !e.Harder && e.edge != 0 {
		stretch = e.Stretch * w.settings.Stretches.Size
	}
	return Result{
		Stretch: stretch, Lost: isLost(last),
		Moves: last.Moves, Continues: w.continues(e, last),
		Score: e.ScoreBefore + int64(last.Score), GameMoves: e.MovesBefore + int64(last.Moves), Largest: w.largest(e, last),
		Ordinary: !e.Late && e.Stretch == 0 && !e.Harder && !e.demonstration, Truncated: last.Truncated, Overflow: last.Overflow,
		ErrorSum: w.errorSum, Updates: w.updates,
	}
}

// largest returns the largest tile that an episode has made, which downgrading may have halved since.
func (w *Worker[B]) largest(e *episode[B], last *env.StepOf[B]) int {
	tile := w.downgrade
	if tile != 0 && slices.ContainsFunc(e.trajectory, func(t transition[B]) bool { return t.afterstate.Reached(tile) }) {
		return max(tile, last.Board.Largest())
	}
	return last.Board.Largest()
}

// fromGrid returns a board of kind B with the tiles of a grid.
func fromGrid[B board.Either[B]](g grid.Grid) (b B) {
	for cell, exponent := range g {
		if exponent != 0 {
			b = b.With(cell, int(exponent))
		}
	}
	return b
}
