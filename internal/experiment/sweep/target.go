package sweep

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/internal/format/metrics"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// winRate is a share of games, written as 0.9 or 90%.
type winRate float64

// FromNode reads either form.
func (w *winRate) FromNode(node *yaml.Node) error {
	text, inPercent := strings.CutSuffix(node.Value, "%")
	if text = strings.TrimSpace(text); inPercent {
		text += "e-2" // dividing would make 99.9% differ from 0.999
	}
	share, err := strconv.ParseFloat(text, 64)
	if err != nil || !(share > 0 && share < 1) {
		return fmt.Errorf("%.40q is not a win rate above 0 and below 1, such as 0.9 or 90%%", node.Value)
	}
	*w = winRate(share)
	return nil
}

func (w winRate) String() string { return fmt.Sprintf("%.8g%%", 100*float64(w)) }

// gamesToJudge is the number of games that a stretch of training needs, so that
// a lucky streak does not pass for the rate: 200, and enough for 20 losses.
func (w winRate) gamesToJudge() float64 { return max(200, math.Round(20/(1-float64(w)))) }

// stretch is some consecutive training games.
type stretch struct {
	games, wins float64
	// moveSum adds up, for each game, the run's moves at about the time it was played.
	moveSum float64
}

// movesToReach returns the training moves after which a run's training games first had the win rate, or nil if they never had.
func (w winRate) movesToReach(dir rundir.Dir) (*float64, error) {
	totals := []stretch{{}} // from the start of the run to each point
	var moves int64
	err := metrics.Read(dir, func(p *metrics.Point) {
		if p.Source == metrics.Train {
			last, games := totals[len(totals)-1], float64(p.Games)
			totals = append(totals, stretch{last.games + games, last.wins + math.Round(games*p.WinRate), last.moveSum + games*float64(moves+p.Moves)/2})
			moves = p.Moves
		}
	})
	if err != nil {
		return nil, err
	}
	var lastRate, lastAt float64
	from, needed := 0, w.gamesToJudge()
	for _, end := range totals {
		if end.games < needed {
			continue
		}
		for end.games-totals[from+1].games >= needed {
			from++
		}
		games := end.games - totals[from].games
		rate, at := (end.wins-totals[from].wins)/games, (end.moveSum-totals[from].moveSum)/games
		if rate >= float64(w) {
			if lastAt > 0 {
				at = lastAt + (at-lastAt)*(float64(w)-lastRate)/(rate-lastRate)
			}
			at = math.Round(at)
			return &at, nil
		}
		lastRate, lastAt = rate, at
	}
	return nil, nil //nolint:nilnil // never is an answer
}
