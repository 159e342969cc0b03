package standing

import (
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
)

func result(name string, wins, games int, score int64) eval.Summary {
	tally := eval.NewTally(2048)
	for i := range games {
		tally.Add(&eval.Game{Won: i < wins, Score: score + int64(i%2)*2000, Moves: 1})
	}
	return eval.Summarise(name, tally)
}

func TestTheVerdictClaimsOnlyWhatTheGamesShow(t *testing.T) {
	for want, s := range map[string]Standing{
		"wins 99.0%. In these games that is level with expectimax, the best baseline, which wins 97.5%.": {
			untilWin: true, results: []eval.Summary{result("mine", 990, 1000, 0), result(searching, 39, 40, 0)},
		},
		"ahead of expectimax": {untilWin: true, results: []eval.Summary{result("mine", 990, 1000, 0), result(searching, 30, 40, 9000)}},
		"scores 4,000. In these games that is behind snake, the best baseline without search, which scores 5,000.\nexpectimax": {
			unfinished: true, results: []eval.Summary{result("mine", 9, 100, 3000), result("snake", 0, 100, 4000)},
		},
		"The baselines' games are too long": {results: []eval.Summary{result("mine", 9, 100, 3000)}},
		"Its games are too long":            {},
	} {
		if s.rules = board.Standard(); !strings.Contains(s.String(), want) {
			t.Errorf("got\n%s\nwant %q", s.String(), want)
		}
	}
}

func TestAResultOfTooFewGamesIsLeftOut(t *testing.T) {
	random, err := eval.Open("random")
	if err != nil {
		t.Fatal(err)
	}
	s := Standing{rules: board.Rules{Rows: 8, Columns: 8, Goal: 1 << 30}} // no game ends
	if err := s.play(t.Context(), 1, 1, random); err != nil || len(s.results) != 0 {
		t.Errorf("got %+v, %v", s.results, err)
	}
}
