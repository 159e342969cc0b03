package train

import (
	"encoding/json"
	"fmt"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/metrics"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
	"github.com/rl2048/rl2048/models"
)

// open takes the run folder and sets up the learner. It changes no file until
// all is checked. closeAll is to be called even after an error.
func (s *session) open() (closeAll func(), err error) {
	closeAll = func() {
		s.dropReplicas()
		if s.trainable != nil {
			s.trainable.network().Close()
		}
		if s.log != nil {
			_ = s.log.Close() // the last checkpoint has synced it
		}
		s.folder.Close()
	}
	if s.yaml, err = s.recipe.YAML(); err != nil {
		return closeAll, err
	}
	if err := s.checkFolder(); err != nil {
		return closeAll, err
	}
	if err := checkInputs(s.recipe); err != nil {
		return closeAll, err
	}
	if !s.options.Resume { // first, so that a refusal leaves no folder behind
		if err := s.start(); err != nil {
			return closeAll, err
		}
	}
	if err := s.lockFolder(); err != nil {
		return closeAll, err
	}
	if s.dir.HasCheckpoint() {
		err = s.resume()
	} else if s.options.Resume {
		err = s.startAgain()
	}
	if err != nil {
		return closeAll, err
	}
	notes, err := s.recipe.Notes()
	if err != nil {
		return closeAll, err
	}
	for _, note := range notes {
		s.note("Note: " + note)
	}
	s.best, s.countedAt = s.savedBest(), s.Seconds
	s.openWindow()
	if err := atomicfile.In(s.folder.Root, rundir.ConfigName).WriteBytes([]byte(s.yaml)); err != nil {
		return closeAll, err
	}
	s.log, err = metrics.Open(s.folder.Root, s.MetricsMark)
	return closeAll, err
}

// checkInputs finds now what would otherwise stop a later step.
func checkInputs(recipe *config.Recipe) error {
	for i := range recipe.Plan {
		if _, err := loadStarts(&recipe.Plan[i].Config); err != nil {
			return err
		}
		if err := checkTeacher(&recipe.Plan[i].Config); err != nil {
			return err
		}
	}
	return checkMemory(recipe)
}

func (s *session) start() error {
	trainable, err := newTrainable(&s.step().Config)
	if err != nil {
		return err
	}
	s.trainable = trainable
	if s.recipe.Network.From == "" {
		return s.beginStep(nil)
	}
	source, err := openSource(s.recipe.Network.From)
	if err == nil {
		defer source.Close()
		err = s.loadSource(source)
	}
	if err != nil {
		return fmt.Errorf("network.from: %w", err)
	}
	if err := s.beginStep(nil); err != nil || s.step().Train.ResetCoherence {
		return err
	}
	return s.trainable.warmStart(source)
}

// openSource finds network.from. For a run folder it prefers the checkpoint, which
// knows each weight's rate, if that has the weights of the best model.
func openSource(name string) (*model.File, error) {
	source, err := model.Find(name, models.FS())
	if dir := rundir.Dir(name); err == nil && source.Name == dir.Best() {
		if latest, err := model.Open(dir.Latest()); err == nil {
			if latest.Header.Training.Moves == source.Header.Training.Moves {
				source, latest = latest, source
			}
			latest.Close()
		}
	}
	return source, err
}

// startAgain resumes a run that has no checkpoint. It may have a best model, which the new ones must be comparable with.
func (s *session) startAgain() error {
	if best, err := model.Open(s.dir.Best()); err == nil {
		defer best.Close()
		if err := s.checkUnchanged(best); err != nil {
			return err
		}
	}
	s.note("There is no checkpoint yet, so the run starts from the beginning.")
	return s.start()
}

func (s *session) loadSource(file *model.File) error {
	name := s.recipe.Network.From
	if kind := file.Header.Objective.Spec().Kind; kind != s.recipe.Objective.Kind {
		return fault.Inputf("%s is a %s model, and its values mean nothing when objective.kind is %s", name, kind, s.recipe.Objective.Kind)
	}
	if theirs, ours := file.Header.Rules, s.recipe.Rules; theirs.Rows != ours.Rows || theirs.Columns != ours.Columns {
		return fault.Inputf("%s was trained on a %dx%d board", name, theirs.Rows, theirs.Columns)
	}
	s.sourceObjective = file.Header.Objective
	return s.trainable.loadWeights(file)
}

func (s *session) resume() error {
	file, err := model.Open(s.dir.Latest())
	if err != nil {
		return err
	}
	defer file.Close()
	record, err := file.Progress()
	if err != nil {
		return err
	}
	if err := s.checkUnchanged(file); err != nil {
		return err
	}
	if err := json.Unmarshal(record, &s.progress); err != nil || s.Step < 0 || s.Step >= len(s.recipe.Plan) {
		s.progress = progress{}
		return fault.Inputf("%s: its record of progress does not fit its recipe", file.Name)
	}
	trainable, err := newTrainable(&s.step().Config)
	if err != nil {
		return err
	}
	s.trainable, s.validated = trainable, file.Header.Training.Validation
	if err := trainable.loadWeights(file); err != nil {
		return err
	}
	if s.spent() >= 1 {
		s.note("The budget is spent already: raise train.episodes, train.moves or train.time with --set to train on.")
	}
	return s.beginStep(file)
}

// checkUnchanged refuses a change that would make the saved weights or games
// mean something else, and notes the other changes.
func (s *session) checkUnchanged(checkpoint *model.File) error {
	saved, err := config.Parse(checkpoint.Name, checkpoint.Header.Config)
	if err != nil {
		return err
	}
	changes, err := saved.Changes(&s.recipe.Config)
	if err != nil {
		return err
	}
	for _, change := range changes {
		if change.Under("seed", "rules", "objective", "network", "steps") {
			return fault.Asf(ErrChanged, "cannot resume %s: %s was %s and is now %s; name only the folder to go on as before, or start a new run, with network.from to keep the weights",
				s.dir, change.Key, change.Old, change.New)
		}
	}
	for _, change := range changes {
		s.note(fmt.Sprintf("%s was %s and is now %s.", change.Key, change.Old, change.New))
	}
	return nil
}
