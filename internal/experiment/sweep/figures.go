package sweep

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/rl2048/rl2048/internal/stats"
)

// Figures are totals and means over a setting's finished runs.
type Figures struct {
	Games         int64      `json:"games"`
	Wins          int64      `json:"wins"`
	WinRate       float64    `json:"win_rate"`
	WinRateCI95   [2]float64 `json:"win_rate_ci95"`
	Losses        float64    `json:"losses_per_100k"`
	LossesCI95    [2]float64 `json:"losses_per_100k_ci95"`
	MeanScore     float64    `json:"mean_score"`
	MeanScoreCI95 [2]float64 `json:"mean_score_ci95"`
	TrainMoves    float64    `json:"train_moves"`
	TrainSeconds  float64    `json:"train_seconds"`
	// Target is nil unless the sweep has a target win rate.
	Target *Target `json:"target,omitempty"`

	// gameMoves is the mean length of the test games.
	gameMoves float64
	// means holds the mean over seeds of each thing that can rank.
	means map[string]stats.Mean
}

// Target tells how soon a setting's runs reached the target win rate.
type Target struct {
	// Reached counts the runs that did. The others count with all their moves, which makes Moves a lower bound.
	Reached   int        `json:"reached"`
	Moves     float64    `json:"moves"`
	MovesCI95 [2]float64 `json:"moves_ci95"`
}

func figuresOf(runs []RunResult, hasTarget bool) *Figures {
	if len(runs) == 0 {
		return nil
	}
	f, target, n := &Figures{}, &Target{}, float64(len(runs))
	var winRates, scores, moves []float64
	var scoreMargin float64 // over the games alone
	for _, r := range runs {
		f.Games, f.Wins = f.Games+r.Eval.Games, f.Wins+r.Eval.Wins
		f.TrainMoves, f.TrainSeconds = f.TrainMoves+float64(r.Train.Moves)/n, f.TrainSeconds+r.Train.Seconds/n
		f.gameMoves += float64(r.Eval.Moves) / float64(r.Eval.Games) / n
		winRates, scores = append(winRates, r.Eval.WinRate), append(scores, r.Eval.MeanScore)
		scoreMargin = math.Hypot(scoreMargin, (r.Eval.MeanScoreCI95[1]-r.Eval.MeanScore)/n)
		if r.MovesToTarget == nil {
			moves = append(moves, float64(r.Train.Moves))
		} else {
			moves, target.Reached = append(moves, *r.MovesToTarget), target.Reached+1
		}
	}
	wins, score, speed := meanOf(winRates), meanOf(scores), meanOf(moves)
	f.WinRate, f.MeanScore = float64(f.Wins)/float64(f.Games), score.Value

	// Seeds that agree by chance must not give a narrower interval, or a surer test, than the games alone allow.
	overGames := stats.Wilson(f.Wins, f.Games)
	f.WinRateCI95, f.MeanScoreCI95 = interval(wins, overGames), interval(score, [2]float64{score.Value - scoreMargin, score.Value + scoreMargin})
	f.WinRateCI95[1] = min(1, f.WinRateCI95[1])
	wins.StandardError = max(wins.StandardError, stats.StandardError((overGames[1]-overGames[0])/2))
	score.StandardError = max(score.StandardError, stats.StandardError(scoreMargin))
	f.means = map[string]stats.Mean{byWins: wins, byScore: score, byMoves: speed}

	f.Losses = 1e5 * float64(f.Games-f.Wins) / float64(f.Games)
	f.LossesCI95 = [2]float64{1e5 * (1 - f.WinRateCI95[1]), 1e5 * (1 - f.WinRateCI95[0])}
	if hasTarget {
		target.Moves, target.MovesCI95 = speed.Value, interval(speed, [2]float64{speed.Value, speed.Value})
		f.Target = target
	}
	return f
}

func meanOf(values []float64) stats.Mean {
	mean := stats.Mean{Value: stat.Mean(values, nil), Samples: int64(len(values))}
	if len(values) > 1 {
		mean.StandardError = stat.StdErr(stat.StdDev(values, nil), float64(len(values)))
	}
	return mean
}

// interval returns Student's interval of a mean that cannot be negative, widened to hold another.
func interval(mean stats.Mean, atLeast [2]float64) [2]float64 {
	student := stats.MeanInterval(mean.Value, mean.StandardError, mean.Samples)
	return [2]float64{max(0, min(student[0], atLeast[0])), max(student[1], atLeast[1])}
}
