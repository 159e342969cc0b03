package curvefile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/fault"
)

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func figures(c *Curve) (text string) {
	for _, run := range c.Runs {
		for _, p := range run.Points {
			text += fmt.Sprintf("%s[%v %v %v]", run.Seed, p.Moves, p.WinRate, p.MeanScore)
		}
	}
	return text
}

func TestOrdinaryFilesGiveTheSameCurve(t *testing.T) {
	for name, text := range map[string]string{
		"plain":       "moves,win_rate,mean_score\n1000,0.25,1234.5\n2000,0.5,3000\n",
		"pandas":      ",Steps,Score,Win Rate\n1,2e3,3000.0,50%\n0,1e3,1234.5,25 %",
		"spreadsheet": "\ufeffMy run;;\r\n\r\nmoves;wins;score\r\n1000;0,250;1234,5\r\n;;\r\n2000;0,5;3000\r\n",
		"tabs":        "# a remark\rmoves\tloss\twins\tscore\r1000\t\t0.25\t1234.5\r2000\t\t0.5\t3000\r",
		"counts":      "moves, games, wins, score\n1000, 4, 1, 1234.5,\n1500, 4, ,\nmoves, games, wins, score\n2000, 200, 100, \"3000\"\n",
	} {
		curve, err := Read(write(t, "c.csv", text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := figures(curve); got != "[1000 0.25 1234.5][2000 0.5 3000]" {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func TestSeedsRulesAndMissingFigures(t *testing.T) {
	curve, err := Read(write(t, "c.csv", "seed,step,reward,rules\n1,10,5,\"{\"\"rows\"\":3}\"\n2,10,6,\n1,20,7,\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got := figures(curve); got != "1[10 NaN 5]1[20 NaN 7]2[10 NaN 6]" || !curve.RewardAsScore || curve.Rules.Rows != 3 {
		t.Errorf("got %s in %+v", got, curve)
	}
}

func TestErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\n1,2":                        "is not a curve",
		"moves,loss\n1,2":                 `only "moves,loss"`,
		"title\nmoves,wins\n1,0\n2,45":    "line 4: wins is 45: write a share",
		"moves,wins,games\n1,0.5,10":      "line 2: wins is 0.5, which is no count",
		"moves,score\n\"1,000\",5":        `line 2: moves is "1,000"`,
		"moves,score\n1,000,5":            "line 2: it has 3 cells",
		"moves,score\n,5":                 `line 2: moves is ""`,
		"moves,score\n1,\"5":              "line 2: ",
		"moves,score,games\n1,5,0":        "line 2: games is 0",
		"moves,score,rules\n1,5,standard": "line 2: the rules",
	} {
		if _, err := Read(write(t, "c.csv", text)); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestMonitorFilesAreMergedByTime(t *testing.T) {
	curve, err := ReadMonitors([]string{
		write(t, "0.monitor.csv", "#{\"t_start\": 100.0, \"env_id\": \"x\"}\nr,l,t\r\n10.0,5,1.0\r\n30.0,7,4.0\r\n"),
		write(t, "1.monitor.csv", "#{\"t_start\": 102.0}\nr,l,t,score,won,largest_tile\r\n-1.0,6,0.5,20,True,4\r\n"),
	})
	if err != nil {
		t.Fatal(err)
	}
	second := curve.Runs[0].Points[1]
	if got := figures(curve); got != "[5 NaN 10][11 1 20][18 NaN 30]" || second.Seconds != 2.5 || len(second.Reach) != 3 || !curve.RewardAsScore {
		t.Errorf("got %s, and %+v", got, second)
	}
}
