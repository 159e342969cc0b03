package curvefile

import (
	"cmp"
	"encoding/json"
	"math"
	"math/bits"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
)

// IsMonitor tells a monitor file by its name, as Stable-Baselines3 does.
func IsMonitor(path string) bool { return strings.HasSuffix(path, "monitor.csv") }

var unnamedMonitor = regexp.MustCompile(`^(\d+\.)?monitor\.csv$`)

// MonitorRun returns what all monitor files of one training share. The environments of
// make_vec_env each have a numbered file, so those and a plain monitor.csv go by their folder.
func MonitorRun(path string) string {
	if unnamedMonitor.MatchString(filepath.Base(path)) {
		return filepath.Dir(path)
	}
	return path
}

// reached[:e+1] is the reach of one game whose largest tile is 2^e.
var reached = slices.Repeat([]float64{1}, board.MaxExponent+1)

// ReadMonitors reads the files of one training, with a point for each game.
func ReadMonitors(paths []string) (*Curve, error) {
	curve, began := &Curve{}, math.Inf(1)
	var games []Point // with their own moves, and the time of day at which they ended
	for _, path := range paths {
		t, err := openTable(path, []string{"l"})
		if err != nil {
			return nil, err
		} else if t == nil || t.column("r") < 0 || t.column("t") < 0 {
			return nil, fault.Inputf("%s is named as a monitor file, but lacks the columns r,l,t", path)
		}
		var head struct {
			Start float64 `json:"t_start"`
			Rules json.RawMessage
		}
		if len(t.above) > 0 {
			_ = json.Unmarshal([]byte(strings.TrimPrefix(t.above[0], "#")), &head) // without it, all files begin at once
		}
		began, curve.RewardAsScore = min(began, head.Start), curve.RewardAsScore || t.column("score") < 0
		steps, seconds, score, won, largest := t.column("l"), t.column("t"), t.column("score", "r"), t.column("won"), t.column("largest_tile")
		for first := true; t.next(); first = false {
			if first {
				curve.setRules(t, string(head.Rules))
			}
			game := Point{Moves: t.count(steps), Seconds: head.Start + t.count(seconds), Games: 1, WinRate: t.share(won), MeanScore: t.number(score)}
			if tile := t.number(largest); tile >= 1 && tile <= 1<<board.MaxExponent {
				game.Reach = reached[:bits.Len(uint(tile))]
			}
			games = append(games, game)
		}
		if t.err != nil {
			return nil, t.err
		}
	}
	slices.SortStableFunc(games, func(a, b Point) int { return cmp.Compare(a.Seconds, b.Seconds) })
	var moves float64
	for i := range games {
		moves += games[i].Moves
		games[i].Moves, games[i].Seconds = moves, games[i].Seconds-began
	}
	if len(games) > 0 {
		curve.Runs = []Run{{Points: games}}
	}
	return curve, nil
}
