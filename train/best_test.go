package train

import (
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/metrics"
)

func TestTheLaterModelIsTheBestUnlessItIsSignificantlyWorseThanAnEarlierOne(t *testing.T) {
	for _, by := range []string{"wins", "score"} {
		dir := newDir(t)
		s, closeAll := openTiny(t, tiny(t, "validation={games: 1000, by: "+by+"}"), dir)
		defer closeAll()
		// No step down is significant, but the third and the fourth are far from the peak.
		for i, c := range []struct{ wins, best int }{{900, 1}, {950, 2}, {940, 3}, {935, 4}, {925, 4}, {915, 4}, {945, 7}} {
			tally := eval.NewTally(2048)
			for game := range 1000 {
				if good := game < c.wins; by == "wins" {
					tally.Add(&eval.Game{Won: good, Score: int64(-i)})
				} else if good {
					tally.Add(&eval.Game{Score: 100})
				} else {
					tally.Add(&eval.Game{Won: true})
				}
			}
			s.Moves = int64(i + 1)
			if err := s.offerBest(tally); err != nil {
				t.Fatal(err)
			}
			if got := loadModel(t, dir.Best()).Training.Moves; got != int64(c.best) {
				t.Errorf("by %s, after result %d the best is model %d, want %d", by, i+1, got, c.best)
			}
		}
	}
}

func TestAStoppedRunStandsForItsCheckpointUnlessThatIsWorse(t *testing.T) {
	dir := newDir(t)
	trained(t, dir, "validation.games=50", "train.episodes=200")
	trainUntilSignal(t, tiny(t, "validation.games=50", "train.episodes=2000"), dir, 100)
	if best := loadModel(t, dir.Best()); best.WeightsSHA256() != loadModel(t, dir.Latest()).WeightsSHA256() || best.Training.Episodes != 300 {
		t.Errorf("the best model is of game %d", best.Training.Episodes)
	}
	trainUntilSignal(t, tiny(t, "validation.games=50", "train={episodes: 2000, alpha: 1}"), dir, 10)
	if best := loadModel(t, dir.Best()); best.Training.Episodes != 300 {
		t.Errorf("after a rate that harms, the best model is of game %d", best.Training.Episodes)
	}
	if got := pointMoves(t, dir, metrics.Validation); len(got) != 1 {
		t.Errorf("validations are logged after %v moves", got)
	}
}

func TestFineTuningSaysWhetherItImprovedOnItsSource(t *testing.T) {
	source := newDir(t)
	trained(t, source, "train.episodes=300")
	for want, set := range map[string]string{
		"The run improved on its source":         "train.episodes=2000",
		"did not improve on its source":          "train.episodes=1",
		"never improved on its source, and best": "train={episodes: 10, alpha: 1}",
	} {
		var notes []string
		recipe := tiny(t, "network.from="+string(source), "validation.games=100", set)
		_, err := Run(t.Context(), recipe, Options{Dir: string(newDir(t)), Note: func(text string) { notes = append(notes, text) }})
		if err != nil || !slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, want) }) {
			t.Errorf("%s gave the notes %q (%v)", set, notes, err)
		}
	}
}

func TestARunForLongGamesIsRankedByScore(t *testing.T) {
	for set, want := range map[string]bool{
		"objective.goal=0": false, "objective.goal=2048": true, "validation.by=wins": true, "train.stretches.share=0": true,
	} {
		if got := tinyRecipe(t, "objective.kind=risk", "train.stretches.share=1", set).ByWins(); got != want {
			t.Errorf("with %s, by wins is %v", set, got)
		}
	}
}
