package report

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"
)

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	must(t, os.MkdirAll("logs", 0o777))
	for path, text := range files {
		must(t, os.WriteFile(path, []byte(text), 0o666))
	}
}

func titles(charts []chart) (all []string) {
	for _, c := range charts {
		all = append(all, c.title)
	}
	return all
}

func TestOtherProgramsCurvesAreDrawnBesideOurs(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRun(t, "ours", "name: ours\nrules: {goal: 1024}", 0.1, 0.2)
	writeFiles(t, map[string]string{
		"mine.csv":             "seed,moves,wins\n1,100,0.1\n1,200,0.5\n2,100,0.1\n2,200,0.7\n",
		"logs/0.monitor.csv":   "#{\"t_start\": 1}\nr,l,t\n100,10,1\n",
		"logs/1.monitor.csv":   "#{\"t_start\": 1}\nr,l,t\n300,20,2\n",
		"logs/dqn.monitor.csv": "#{\"t_start\": 1}\nr,l,t\n50,10,1\n",
		"logs/progress.csv":    "not looked at",
	})
	r := load(t, "mine.csv", "logs", "ours", "logs/0.monitor.csv")
	var got []string
	for _, row := range r.trainingTable().Rows {
		got = append(got, fmt.Sprint(row.Name, " ", row.Cells[0].Text, " ", row.Cells[1].Text, " ", row.Cells[3].Text, " ", row.Cells[4].Text))
	}
	if want := []string{"mine 2 200 60.00% ", "ours 1 2k 20.00% 200", "logs 1 30  300", "dqn 1 10  50"}; !slices.Equal(got, want) {
		t.Errorf("the table is %q, want %q", got, want)
	}
	if points := winChart.points(r.groups[0].runs[0].training.samples, againstMoves); !slices.Equal(points, plotter.XYs{{X: 100, Y: 0.1}, {X: 200, Y: 0.5}}) {
		t.Errorf("the points are %v", points)
	}
	if page := html(t, r); !strings.Contains(page, "a win is the tile 1024") || !strings.Contains(page, "drawn by its rewards") {
		t.Error("the page does not give the rules, or take rewards for what they are")
	}
	if got := titles(r.imageCharts()); !slices.Equal(got, []string{"Games won", "Mean score"}) {
		t.Errorf("the image has %q", got)
	}
	if err := r.WriteSVG(io.Discard, true); err == nil || !strings.Contains(err.Error(), "mine.csv has no column seconds") {
		t.Errorf("against time: %v", err)
	}
	must(t, r.Choose([]string{"score", "512", "wins"}))
	must(t, r.WriteSVG(io.Discard, false))
	if got := titles(r.pageCharts()); !slices.Equal(got, []string{"Mean score", "Games that reach 512", "Games won"}) {
		t.Errorf("the page has %q", got)
	}

	alone := load(t, "logs")
	html(t, alone)
	for metric, want := range map[string]string{"wins": "none of the curves", "points": "is not a metric"} {
		if err := alone.Choose([]string{metric}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", metric, err)
		}
	}
}

func TestAVeryShortRunIsDrawnFromItsValidation(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{
		"logs/config.yaml":   "{}",
		"logs/metrics.jsonl": `{"source":"validation","episodes":1,"moves":106,"games":20,"mean_score":839}` + "\n",
	})
	if page := html(t, load(t, "logs")); !strings.Contains(page, ">839<") || !strings.Contains(page, "Lines: validation games") {
		t.Error("the page lacks the validation")
	}
}
