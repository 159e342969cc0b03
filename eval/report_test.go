package eval

import (
	"encoding/csv"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
)

// outcome is a game's largest tile and its score.
type outcome struct{ tile, score int }

// resultOf counts games that are made up: games gives each player's outcome of a number.
func resultOf(names []string, count int, games func(number int) []outcome) *Result {
	var players []Player
	for _, name := range names {
		players = append(players, Player{Name: name, Rules: board.Standard(), Depth: "1"})
	}
	result := newResult(players, Options{Seed: 1})
	for number := range count {
		var r round
		for _, o := range games(number) {
			r = append(r, Game{Score: int64(o.score), Moves: 100, Largest: o.tile, Won: o.tile >= 2048})
		}
		result.add(r)
	}
	return result
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-4*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestSummary(t *testing.T) {
	games := []outcome{{256, 100}, {512, 300}, {1024, 300}, {1024, 500}, {2048, 700}, {4096, 4100}}
	first := func(count int) Summary {
		return resultOf([]string{"a"}, count, func(i int) []outcome { return games[i : i+1] }).Report().Agents[0]
	}
	s := first(6)
	if s.Wins != 2 || s.MeanScore != 1000 || s.MedianScore != 400 || s.Reach["1024"] != 4./6 || s.Reach["8192"] != 0 || s.Lead != nil ||
		!maps.Equal(s.LostAt, map[string]int64{"below_512": 1, "512": 1, "1024": 2}) {
		t.Errorf("the summary is %+v", s)
	}
	near(t, "the loss rate", s.LossesPer100k, 66667)
	near(t, "the margin of the mean", s.MeanScoreCI95[1]-1000, 2.57058*math.Sqrt(11_740_000./5/6))
	for count, want := range []float64{0, 100, 200, 300, 300, 300} {
		if s := first(count); s.MedianScore != want {
			t.Errorf("the median of %d games is %v, want %v", count, s.MedianScore, want)
		} else if _, err := json.Marshal(s); err != nil {
			t.Errorf("%d games: %v", count, err)
		}
	}
}

// threeAgents has a clear winner of games, who scores less than the second, and a third just behind that.
func threeAgents(names ...string) *Result {
	return resultOf(names, 100, func(i int) []outcome {
		tile := func(won bool) int { return map[bool]int{true: 2048, false: 1024}[won] }
		return []outcome{{tile(i >= 52), 1000*i + i%2*2000}, {tile(i >= 5 && i != 99), 500 * i}, {tile(i >= 50), 1000 * i}}
	})
}

func TestPairingSeesWhatIntervalsMiss(t *testing.T) {
	report := resultOf([]string{"worse", "better"}, 1000, func(i int) []outcome {
		games := []outcome{{1024, 100 * i}, {1024, 100*i + 10 + i%2*20}}
		if i < 500 {
			games[0].tile = 2048
		}
		if i < 510 {
			games[1].tile = 2048
		}
		return games
	}).Report()
	worse, better, c := report.Agents[0], report.Agents[1], report.Comparisons[0]
	if better.WinRateCI95[0] > worse.WinRate || better.MeanScoreCI95[0] > worse.MeanScore {
		t.Fatal("the intervals do not overlap")
	}
	if better.Rank != 1 || *better.Lead != (Lead{Wins: true, Score: true}) || c.First != "better" || c.OnlyFirstWon != 10 || c.OnlySecondWon != 0 {
		t.Errorf("the comparison is %+v", c)
	}
	near(t, "the p-value of wins", c.Wins.P, 2./1024)
	near(t, "the difference", c.ScoreDifference, 20)
	near(t, "its margin", c.ScoreDifferenceCI95[1]-20, 1.96234*10/math.Sqrt(999))
}

func TestEqualAgentsAreSeldomCalledDifferent(t *testing.T) {
	const trials = 400
	stream := rng.Stream(1)
	var wins, scores int
	for range trials {
		comparisons := resultOf([]string{"a", "b", "c", "d", "e"}, 200, func(int) (games []outcome) {
			for range 5 {
				games = append(games, outcome{1024 << stream.Below(2), stream.Below(1000)})
			}
			return games
		}).Report().Comparisons
		if slices.ContainsFunc(comparisons, func(c Comparison) bool { return c.Wins.Significant }) {
			wins++
		}
		if slices.ContainsFunc(comparisons, func(c Comparison) bool { return c.Score.Significant }) {
			scores++
		}
	}
	// 5% is 20. Without the adjustment for ten pairs it would be about 110.
	if min(wins, scores) < 4 || max(wins, scores) > 30 {
		t.Errorf("of %d reports, %d find a difference in wins and %d in score", trials, wins, scores)
	}
}

func TestTable(t *testing.T) {
	result := threeAgents("third", "first", "second")
	for i, seconds := range []float64{0.00123, 20, 0.456} {
		result.Entries[i].Tally.WorkerSeconds = seconds
	}
	var got strings.Builder
	if err := result.Report().WriteTable(&got); err != nil {
		t.Fatal(err)
	}
	want := `100 games each, seed 1, 4x4 board, goal 2048.

                                      losses  lost at  lost at  lost at    mean  median   reach  reach     time  ahead
agent   depth   wins  95% interval  /100,000     <512      512     1024   score   score    1024   2048    /move  of next
first       1  94.0%  87.5 to 97.2     6,000        0        0        6  24,750  24,750  100.0%  94.0%     2 ms  in wins
second      1  50.0%  40.4 to 59.6    50,000        0        0       50  49,500  49,500  100.0%  50.0%  45.6 us  not significant
third       1  48.0%  38.5 to 57.7    52,000        0        0       52  50,500  50,500  100.0%  48.0%   123 ns

Ahead of next: significantly so, by paired tests at the 5% level over all pairs.
`
	if got.String() != want {
		t.Errorf("the table is\n%s\nwant\n%s", &got, want)
	}
}

func TestOneLossInManyGamesShows(t *testing.T) {
	tally := &Tally{Goal: 2048, Games: 1e6, Wins: 1e6 - 1, Overflows: 2, Largest: map[int]int64{1024: 1, 32768: 1e6 - 1}}
	var got strings.Builder
	if err := (&Report{Agents: []Summary{Summarise("a\nb", tally)}}).WriteTable(&got); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{" 99.9999% ", " 0.1 ", `"a\nb": 2 games were cut short`} {
		if !strings.Contains(got.String(), want) {
			t.Errorf("%q is not in\n%s", want, &got)
		}
	}
}

func TestCSV(t *testing.T) {
	var text strings.Builder
	if err := threeAgents("=1+1", `a:b=1,c="2"`, "@x").Report().WriteCSV(&text); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	if err != nil || len(rows) != 4 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for name, want := range map[string][]string{
		"name": {`a:b=1,c="2"`, "'@x", "'=1+1"}, "rank": {"1", "2", "3"}, "win_rate": {"0.94", "0.5", "0.48"},
		"lost_at_1024": {"6", "50", "52"}, "median_score": {"24750", "49500", "50500"}, "ahead_in_wins": {"true", "false", ""},
	} {
		at := slices.Index(rows[0], name)
		if got := []string{rows[1][at], rows[2][at], rows[3][at]}; !slices.Equal(got, want) {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestASlowWinnerIsNotTheBetterOne(t *testing.T) {
	// Each has a hundred games. The last two win none, and the last of them gets further.
	players := []Player{{Name: "slow"}, {Name: "quick"}, {Name: "quick but early"}, {Name: "none"}, {Name: "nearly"}}
	for i := range players {
		players[i].Rules = board.Standard()
	}
	for untilWin, want := range map[bool][]int{true: {2, 1, 3, 5, 4}, false: {1, 2, 3, 5, 4}} {
		result := newResult(players, Options{UntilWin: untilWin})
		for number := range 100 {
			games := round{{Score: 21000, Moves: 1000}, {Score: 20100, Moves: 950}, {Score: 20000, Moves: 900}, {Score: 3000, Moves: 200}, {Score: 9000, Moves: 600}}
			for i := range games {
				if games[i].Largest, games[i].Won = 1024, i < 3 && number > 0; games[i].Won {
					games[i].Largest = 2048
				}
			}
			if number == 0 {
				games[2].Largest = 256
			}
			result.add(games)
		}
		for i, s := range result.Report().Agents {
			if ahead := s.Lead != nil && s.Lead.Score; s.Rank != want[i] || i == 0 && ahead == untilWin {
				t.Errorf("until the win %t: %s has rank %d, want %d, and leads %+v", untilWin, s.Name, s.Rank, want[i], s.Lead)
			}
		}
	}
}
