// Package curvefile reads the learning curves of other programs: plain CSV, and Stable-Baselines3's monitor files.
package curvefile

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
)

// Point is the mean over some games. A figure that the file does not give is NaN.
type Point struct {
	// Moves and Seconds are the totals of the training.
	Moves, Seconds            float64
	Games, WinRate, MeanScore float64
	// Reach is the share of games that reached each tile, by its exponent. Those past its end were reached by none. It may be nil.
	Reach []float64
}

// Run is the points of one training, in the order of their moves.
type Run struct {
	// Seed is what tells it from the file's other runs, if there are any.
	Seed   string
	Points []Point
}

// Curve is the runs of one setting.
type Curve struct {
	Runs []Run
	// Rules is nil if the file does not give them.
	Rules *board.Rules
	// RewardAsScore tells that the file has no score, so that the sum of a game's rewards stands for it.
	RewardAsScore bool
}

// The names that a column may have, the preferred first. Those with a slash are from Stable-Baselines3's progress.csv.
var (
	movesColumn  = []string{"moves", "steps", "step", "timesteps", "total_timesteps", "global_step", "time/total_timesteps"}
	winsColumn   = []string{"win_rate", "wins", "won"}
	scoreColumn  = []string{"mean_score", "score"}
	rewardColumn = []string{"episodic_return", "mean_reward", "reward", "return", "rollout/ep_rew_mean"}
)

// Read reads a table of moves against wins or score.
func Read(path string) (*Curve, error) {
	t, err := openTable(path, movesColumn)
	if err != nil {
		return nil, err
	} else if t == nil {
		return nil, fault.Inputf("%s is not a curve: that is a CSV file with a header such as moves,win_rate,mean_score", path)
	}
	moves, wins, score := t.column(movesColumn...), t.column(winsColumn...), t.column(slices.Concat(scoreColumn, rewardColumn)...)
	if wins < 0 && score < 0 {
		return nil, fault.Inputf("%s has neither a column win_rate nor mean_score, only %.200q", path, strings.Join(t.header, ","))
	}
	games, seconds, seed, rules := t.column("games"), t.column("seconds", "train_seconds", "time/time_elapsed"), t.column("seed", "run"), t.column("rules")
	curve, runs, reach := &Curve{RewardAsScore: score >= 0 && t.column(scoreColumn...) < 0}, map[string]int{}, reachColumns(t)
	for t.next() {
		p := Point{Moves: t.count(moves), Seconds: t.number(seconds), Games: t.number(games), MeanScore: t.number(score), Reach: readReach(t, reach)}
		if p.Games < 1 {
			t.fail("games is %s: it must be at least 1", t.text(games))
		}
		if p.WinRate = readWins(t, wins, p.Games); math.IsNaN(p.WinRate) && math.IsNaN(p.MeanScore) {
			continue
		}
		curve.setRules(t, t.text(rules))
		at, known := runs[t.text(seed)]
		if !known {
			at, runs[t.text(seed)], curve.Runs = len(curve.Runs), len(curve.Runs), append(curve.Runs, Run{Seed: t.text(seed)})
		}
		curve.Runs[at].Points = append(curve.Runs[at].Points, p)
	}
	for _, run := range curve.Runs {
		slices.SortStableFunc(run.Points, func(a, b Point) int { return cmp.Compare(a.Moves, b.Moves) })
	}
	return curve, t.err
}

// readWins returns the share of games won. Beside the number of games, a column named wins is a count.
func readWins(t *table, column int, games float64) float64 {
	if column < 0 || t.header[column] != "wins" || math.IsNaN(games) || strings.HasSuffix(t.text(column), "%") {
		return t.share(column)
	}
	wins := t.number(column)
	if wins < 0 || wins > games || wins > math.Floor(wins) {
		t.fail("wins is %s, which is no count of its %v games: name a share win_rate", t.text(column), games)
	}
	return wins / games
}

// reachColumns gives the column of each exponent up to the largest that has one, or -1.
func reachColumns(t *table) (columns []int) {
	for exponent := range board.MaxExponent + 1 {
		columns = append(columns, t.column("reach_"+strconv.Itoa(1<<exponent)))
	}
	for len(columns) > 0 && columns[len(columns)-1] < 0 {
		columns = columns[:len(columns)-1]
	}
	return columns
}

func readReach(t *table, columns []int) (shares []float64) {
	for _, column := range columns {
		shares = append(shares, t.share(column))
	}
	// Nothing is known of larger tiles, unless no game came so far.
	for len(shares) > 0 && len(shares) <= board.MaxExponent && shares[len(shares)-1] != 0 {
		shares = append(shares, math.NaN())
	}
	return shares
}

// setRules takes rules in the form that `eval --json` gives them.
func (c *Curve) setRules(t *table, text string) {
	if text == "" {
		return
	}
	rules := board.Standard()
	if err := cmp.Or(json.Unmarshal([]byte(text), &rules), rules.Validate()); err != nil {
		t.fail("the rules: %v", err)
	} else if c.Rules != nil && *c.Rules != rules {
		t.fail("the rules differ from those of the lines before")
	}
	c.Rules = &rules
}
