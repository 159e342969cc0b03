package train

import (
	"fmt"
	"math"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/stats"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

// history is what the choice of the best model remembers of the validations. A checkpoint holds it.
type history struct {
	// Source is the result of network.from, and Peak the highest result so far.
	Source *model.Validation `json:"source,omitempty"`
	Peak   *model.Validation `json:"peak,omitempty"`
	// Deviation is the standard deviation of the latest validation's scores.
	Deviation float64 `json:"score_deviation,omitempty"`
}

// offerBest saves the model as the best unless it is significantly worse than an earlier one: chance
// decides between close results, and the later model has learned more. Holding it against the
// peak too keeps a slow decline from passing step by step.
func (s *session) offerBest(tally *eval.Tally) error {
	if tally.Games > 0 {
		summary := eval.Summarise("", tally)
		s.validated = &model.Validation{Games: tally.Games, WinRate: summary.WinRate, MeanScore: summary.MeanScore}
		s.Deviation = stats.StandardError(summary.MeanScoreCI95[1]-summary.MeanScore) * math.Sqrt(float64(tally.Games))
		if s.Peak == nil || s.measure(s.validated) >= s.measure(s.Peak) {
			s.Peak = s.validated
		}
	}
	if s.ahead(s.Peak, s.validated) || s.ahead(s.best.Validation, s.validated) {
		return nil
	}
	return s.saveBest()
}

func (s *session) saveBest() error {
	m := s.model()
	s.best = m.Training
	return s.write(rundir.BestName, func(target atomicfile.Target) error { return m.SaveTo(target, model.F32) })
}

// savedBest describes the folder's best model. The file is asked, not the checkpoint, because it may be the newer of the two.
func (s *session) savedBest() model.Training {
	file, err := model.Open(s.dir.Best())
	if err != nil {
		return model.Training{}
	}
	defer file.Close()
	return file.Header.Training
}

func (s *session) measure(v *model.Validation) float64 {
	if s.recipe.ByWins() {
		return v.WinRate
	}
	return v.MeanScore
}

// ahead reports whether one result is significantly better than another. Either may be nil.
func (s *session) ahead(a, b *model.Validation) bool {
	if a == nil || b == nil {
		return false
	}
	deviation := s.Deviation
	if s.recipe.ByWins() {
		deviation = stats.PooledDeviation(a.WinRate, a.Games, b.WinRate, b.Games)
	}
	return stats.Exceeds(s.measure(a)-s.measure(b), deviation, a.Games, b.Games)
}

// noteBest says what the folder stands for, if that is not just the latest model of a run from scratch.
func (s *session) noteBest() {
	best := s.best.Validation
	if best == nil || s.Moves == 0 {
		return
	}
	result := func(v *model.Validation) string {
		if s.recipe.ByWins() {
			return fmt.Sprintf("wins %.1f%%", 100*v.WinRate)
		}
		return human.Printer.Sprintf("scores %.0f", v.MeanScore)
	}
	if s.validated != nil && s.best.Moves < s.Moves {
		s.note(human.Printer.Sprintf("In validation the latest model %s, which is significantly worse than before. So the folder stands for the model after %d moves, which %s.",
			result(s.validated), s.best.Moves, result(best)))
	}
	switch {
	case s.Source == nil:
	case s.best.Moves == 0:
		s.note(fmt.Sprintf("The run never improved on its source, and %s holds the source's weights.", rundir.BestName))
	case s.ahead(best, s.Source):
		s.note(fmt.Sprintf("The run improved on its source: in validation its model %s, and the source %s.", result(best), result(s.Source)))
	default:
		s.note(fmt.Sprintf("The run did not improve on its source beyond chance: in validation its model %s, and the source %s.", result(best), result(s.Source)))
	}
}
