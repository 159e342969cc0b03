package report

import (
	"io"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/rl2048/rl2048/internal/format/metrics"
)

func TestPracticeByStretchIsDrawnFromItsEstimate(t *testing.T) {
	t.Chdir(t.TempDir())
	const point = `{"source":"train","games":0,"win_rate":0,"mean_score":0,"td_error":0.5,"train_seconds":1,`
	writeFiles(t, map[string]string{
		"logs/config.yaml": "name: stretched",
		"logs/metrics.jsonl": point + `"moves":100,"estimate":{"reach":{"1024":0.5},"stretches":[{"sum":1024,"lost":0.5}]}}` + "\n" +
			point + `"moves":300,"estimate":{"reach":{"1024":0.875,"2048":0.625},"stretches":` +
			`[{"sum":1024,"lost":0.125},{"sum":2048,"lost":0.25},{"sum":3072,"lost":1e-9}]}}` + "\n",
	})
	r := load(t, "logs")
	if wins := winChart.points(r.groups[0].runs[0].training.samples, againstMoves); !slices.Equal(wins, plotter.XYs{{X: 50, Y: 0}, {X: 200, Y: 0.625}}) {
		t.Errorf("the wins are %v", wins)
	}
	if lost := r.groups[0].lostByStretch(); !slices.Equal(lost, plotter.XYs{{X: 1024, Y: 0.125}, {X: 2048, Y: 0.25}}) {
		t.Errorf("the losses are %v", lost)
	}
	page := html(t, r)
	for text, want := range map[string]bool{"Where games are lost": true, "Lines: estimates from stretches": true, "TD error": true, "Mean score": false} {
		if strings.Contains(page, text) != want {
			t.Errorf("the page holds %q: %t", text, !want)
		}
	}
	must(t, r.WriteSVG(io.Discard, true))

	r.groups[0].runs[0].add(&metrics.Point{Source: metrics.Validation, Moves: 300, Games: 100, MeanScore: 7}, 2048)
	if scores := scoreChart.points(r.groups[0].runs[0].line(scoreChart.value), againstMoves); !slices.Equal(scores, plotter.XYs{{X: 300, Y: 7}}) {
		t.Errorf("the scores are %v", scores)
	}

	writeRun(t, "whole", "{}", 0.1)
	if strings.Contains(html(t, load(t, "whole")), "Where games are lost") {
		t.Error("a run of whole games has a chart of stretches")
	}
}
