package train

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/record"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// These types call counted after each game that a run counts.
type (
	watchedTrainable struct {
		trainable
		counted func()
	}
	watchedWorker struct {
		worker
		counted func()
	}
	watchedSupervisor struct {
		td.Supervisor
		counted func()
	}
)

func (t watchedTrainable) newWorker(settings td.Settings) (worker, error) {
	w, err := t.trainable.newWorker(settings)
	return watchedWorker{w, t.counted}, err
}

func (w watchedWorker) Run(r td.Supervisor) error {
	return w.worker.Run(watchedSupervisor{r, w.counted})
}

func (r watchedSupervisor) Count(game td.Result) bool {
	ok := r.Supervisor.Count(game)
	if ok {
		r.counted()
	}
	return ok
}

// trainUntilSignal starts or resumes a run, and stops it as a signal would after exactly so many more games.
func trainUntilSignal(t *testing.T, recipe *Recipe, dir rundir.Dir, games int) {
	t.Helper()
	s, closeAll := openTiny(t, recipe, dir)
	defer closeAll()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	counted := func() {
		if games--; games == 0 {
			cancel()
			s.halt()
		}
	}
	s.trainable, s.workers[0] = watchedTrainable{s.trainable, counted}, watchedWorker{s.workers[0], counted}
	if err := s.train(ctx); err != nil || games != 0 {
		t.Fatalf("stopped %d games early: %v", games, err)
	}
}

// recordGame returns a file with one lost game.
func recordGame(t *testing.T) string {
	t.Helper()
	game, err := env.New(board.Standard())
	if err != nil {
		t.Fatal(err)
	}
	var moves []board.Move
	for step := game.Reset(1); !step.Done(); {
		move := board.Move(step.Steps % board.Moves)
		if step = game.Step(move); !step.Illegal {
			moves = append(moves, move)
		}
	}
	recorded, err := record.Replay(board.Standard(), 1, moves)
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	path := filepath.Join(t.TempDir(), "games.jsonl")
	if err := cmp.Or(record.Write(&text, recorded), os.WriteFile(path, text.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOneWorkerResumesToTheSameWeights(t *testing.T) {
	for name, sets := range map[string][]string{
		"recorded starts":   {"train.starts={share: 0.5, back: 20}", "train.starts.file=" + recordGame(t)},
		"TD(0)":             {},
		"drills":            append([]string{"steps=[{share: 1}, {share: 1}]"}, drilled...),
		"stretches":         append([]string{"steps=[{share: 1}, {share: 1}]"}, stretched...),
		"coherence":         {"train={coherence: true, lambda: 0.5, alpha: 1}", "network.initial=2000"},
		"risk with a goal":  {"rules.goal=128", "objective={kind: risk, goal: 128, potential: {empty: 0.01}}", "train={alpha: 4, lambda: 0.5}"},
		"starts and limits": {"train={starts: {share: 0.5, back: 20}, step_limit: 150, lambda: 0.3, schedule: {kind: cosine}}"},
		"n-step restarts":   {"train={n_step: 4, starts: {share: 0.9, restart: 0.5}}"},
		"endgames":          {"train.starts={share: 0.3, back: 5}", "objective={downgrade: 128, downgrade_gap: 32}", "train.drills={share: 0.5}"},
		"cycle, downgraded": {"train.starts={share: 1, cycle: 16}", "objective.downgrade=64", "steps=[{share: 1}, {share: 1}]"},
		"added tuples":      {"train={coherence: true, lambda: 0.5}", "steps=[{share: 1}, {share: 1, set: {network.tuples: [012, 0145, 456]}}]"},
		"promoted stages":   {"network={stages: [32, 48, 64], initial: 100}", "train={coherence: true, lambda: 0.5, alpha: 1}"},
		"steps": {"objective.phases=[{from: 64, milestone: 50}]", "train.schedule={kind: linear, moves: 3000}", `steps=[{share: 1},
			{share: 1, set: {train: {coherence: true, lambda: 0.5, starts: {share: 0.3, tile: 32}}}},
			{share: 1, set: {train.reset_coherence: true, train.interleave: 3}},
			{share: 1, set: {network.by_phase: true, objective.discount: 0.99}}]`},
	} {
		t.Run(name, func(t *testing.T) {
			want, dir := trained(t, newDir(t), sets...), newDir(t)
			for _, games := range []int{1, 14, 1, 9, 11, 14} { // before, at and after the steps' borders
				trainUntilSignal(t, tiny(t, sets...), dir, games)
			}
			got := trained(t, dir, sets...)
			if got.WeightsSHA256() != want.WeightsSHA256() || got.Training.Moves != want.Training.Moves || got.Training.Episodes != 60 {
				t.Errorf("the resumed run has other weights: %+v, and unbroken %+v", got.Training, want.Training)
			}
		})
	}
}

func TestPausesAndALargerBudgetChangeNoWeight(t *testing.T) {
	want, dir := trained(t, newDir(t), "train.episodes=90"), newDir(t)
	pauses := []string{"validation={games: 2, every: 1ms}", "checkpoint.every=1ms"}
	trained(t, dir, pauses...)
	if got := trained(t, dir, append(pauses, "train.episodes=90")...); got.WeightsSHA256() != want.WeightsSHA256() {
		t.Error("60 games and 30 more give other weights than 90")
	}
}

func TestAResumedRunRemembersItsBest(t *testing.T) {
	dir := newDir(t)
	trained(t, dir, "validation.games=50", "train.episodes=300")
	best := loadModel(t, dir.Best()).Training
	// Such a rate makes the weights worse, but not infinite.
	worse := trained(t, dir, "validation.games=50", "train={episodes: 310, alpha: 1}").Training
	if got := loadModel(t, dir.Best()).Training; worse.Validation.MeanScore >= best.Validation.MeanScore || got.Episodes != 300 {
		t.Errorf("after scores of %v and %v, the best model is of game %d", best.Validation, worse.Validation, got.Episodes)
	}
	better := trained(t, dir, "validation.games=50", "train={episodes: 1000, alpha: 0.1}").Training
	if got := loadModel(t, dir.Best()).Training; got.Episodes != 1000 {
		t.Errorf("after scores of %v and %v, the best model is of game %d", best.Validation, better.Validation, got.Episodes)
	}
}

func TestResumingWithAnotherNetworkOrObjectiveNamesTheKey(t *testing.T) {
	dir := newDir(t)
	trained(t, dir)
	before := contents(t, dir)
	for _, set := range []string{
		"seed=2", "rules.four_chance=0.5", "network.tuples=[0123]", "network.radix=11", "network.symmetric=false", "network.by_phase=true",
		"objective.kind=risk", "objective.discount=0.5", "objective.potential.empty=1", "steps=[{share: 1}]",
	} {
		key, _, _ := strings.Cut(set, "=")
		_, err := trainTiny(t, dir, set, "train.episodes=100")
		if !fault.IsInput(err) || !strings.Contains(err.Error(), ": "+key+" was") || !bytes.Equal(contents(t, dir), before) {
			t.Errorf("%s gave %v", set, err)
		}
	}
}

func TestResumingWithOtherSettingsOfLearningIsNoted(t *testing.T) {
	dir := newDir(t)
	trained(t, dir, "workers=2", "train.coherence=true")
	var notes []string
	recipe := tiny(t, "train={episodes: 80, lambda: 0.5, interleave: 2, step_limit: 10, coherence: false}")
	got, err := Run(t.Context(), recipe, Options{Dir: string(dir), Resume: true, Note: func(text string) { notes = append(notes, text) }})
	if err != nil || got.Episodes != 80 || len(notes) != 6 || !slices.Contains(notes, "train.episodes was 60 and is now 80.") {
		t.Errorf("got %+v (%v), with the notes %q", got, err, notes)
	}
}

func TestADamagedCheckpointIsRefusedAndKept(t *testing.T) {
	dir := newDir(t)
	trained(t, dir)
	if err := os.Truncate(dir.Latest(), 5000); err != nil {
		t.Fatal(err)
	}
	before := contents(t, dir)
	if _, err := trainTiny(t, dir); !fault.IsInput(err) || !strings.Contains(err.Error(), "cut short") || !bytes.Equal(contents(t, dir), before) {
		t.Errorf("got %v", err)
	}
}
