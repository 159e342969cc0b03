package train

import (
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/metrics"
)

// Progress is a glance at a run that is training.
type Progress struct {
	Result
	// Budget says in words how long the run trains.
	Budget string
	// Spent is the share of the budget that is used; it stays 0 without a budget.
	Spent float64

	recent *metrics.Point // the latest of the training curve, if there is one
}

// String gives the games so far, and the speed and strength of the latest ones.
func (p Progress) String() string {
	text := human.Counted(p.Episodes, "game", "games")
	if p.recent == nil {
		return text
	}
	text += ", " + human.Compact(p.recent.MovesPerSecond) + " moves/s"
	if tile, chance := p.recent.Estimate.Frontier(); tile != 0 {
		text += human.Printer.Sprintf(", makes %s in about %.1f%%", strconv.Itoa(tile), 100*chance)
	} else if p.recent.Games > 0 {
		text += human.Printer.Sprintf(", wins %.1f%%", 100*p.recent.WinRate)
	}
	return text
}

func (s *session) status() Progress {
	now, spent := s.point(metrics.Train)
	totals := Totals{now.Episodes, now.Moves, now.Seconds, float64(now.Moves) / max(now.Seconds, 1e-9)}
	return Progress{Result{string(s.dir), s.recipe.ByWins(), totals}, describeBudget(s.recipe.Train.Budget), min(1, spent), s.recent}
}

// describeBudget names every limit, because --set of one leaves the recipe's others in force.
func describeBudget(budget config.Budget) string {
	var limits []string
	if budget.Episodes > 0 {
		limits = append(limits, human.Counted(budget.Episodes, "game", "games")+" (train.episodes)")
	}
	if budget.Moves > 0 {
		limits = append(limits, human.Counted(budget.Moves, "move", "moves")+" (train.moves)")
	}
	if budget.Time > 0 {
		limits = append(limits, budget.Time.String()+" (train.time)")
	}
	switch len(limits) {
	case 0:
		return "with no budget: stop it with Ctrl-C"
	case 1:
		return "for " + limits[0]
	}
	return "for " + strings.Join(limits, " or ") + ", whichever comes first; 0 lifts a limit"
}
