package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/experiment/sweep"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/metrics"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeRun makes a run folder with a point of 1,000 games for each win rate.
func writeRun(t *testing.T, dir, config string, winRates ...float64) {
	t.Helper()
	var lines bytes.Buffer
	for i, rate := range winRates {
		must(t, json.NewEncoder(&lines).Encode(metrics.Point{
			Source: metrics.Train, Moves: int64(i+1) * 1000, Seconds: float64(i + 1), Games: 1000, WinRate: rate, MeanScore: 1000 * rate,
			Reach: map[string]float64{"512": 1, "1024": (1 + rate) / 2, "2048": rate},
		}))
	}
	must(t, os.MkdirAll(dir, 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "config.yaml"), []byte(config), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "metrics.jsonl"), lines.Bytes(), 0o666))
}

func load(t *testing.T, paths ...string) *Report {
	t.Helper()
	r, err := Load(paths)
	must(t, err)
	return r
}

func html(t *testing.T, r *Report) string {
	t.Helper()
	var page strings.Builder
	must(t, r.WriteHTML(&page))
	if bad := regexp.MustCompile(`NaN|Inf\b|ZgotmplZ|class=""`).FindString(page.String()); bad != "" {
		t.Errorf("the page holds %s", bad)
	}
	return page.String()
}

func TestSeedsFormAGroupAndTheTablesGiveItsFigures(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRun(t, "all/weak", "name: weak\ntrain: {alpha: 0.5}", 0.1, 0.2)
	writeRun(t, "all/s/1", "name: strong\nseed: 1", 0.1, 0.6)
	writeRun(t, "all/s/2", "name: strong\nseed: 2", 0.1, 0.8)
	writeRun(t, "all/new", "name: new")
	r := load(t, "all", "./all/s/../s/1")
	r.Baselines = []eval.Summary{{Name: "plain", Games: 10, WinRate: 0.3}}

	for _, c := range []struct {
		table table
		want  string
	}{
		{r.trainingTable(), "strong|2|2k|2s|70.00% 60.00% to 80.00%|700 600 to 800\nweak|1|2k|2s|20.00%|200\n"},
		{r.baselinesTable(), "plain|10|30.00%|0\n"},
		{r.runsTable(), filepath.FromSlash("all/s/1|1|2k|60.00%\nall/s/2|2|2k|80.00%\nall/weak|1|2k|20.00%\n")},
		{r.lossTable(), "strong|0.00%|15.00%|15.00%\nweak|0.00%|40.00%|40.00%\nplain|100.00%|0.00%|0.00%\n"},
		{r.settingsTable(), "strong|0.1\nweak|0.5\n"},
	} {
		var got string
		for _, row := range c.table.Rows {
			got += row.Name
			for _, cell := range row.Cells {
				got += "|" + strings.TrimSpace(cell.Text+" "+cell.Detail)
			}
			got += "\n"
		}
		if got != c.want {
			t.Errorf("the table of %q is\n%swant\n%s", c.table.Heads, got, c.want)
		}
	}
	page := html(t, r)
	for _, want := range []string{"3 runs of 2 settings", filepath.Join("all", "new"), "training time (seconds)", "training moves", `class="mark g1"`, "fill-opacity", ">plain</text>"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if outside := regexp.MustCompile(`<script|<link|\bsrc=|href=|url\(|https?:`).FindString(page); outside != "" {
		t.Errorf("the page needs something else: %s", outside)
	}
}

func TestAPointIsDrawnInTheMiddleOfItsGames(t *testing.T) {
	dir := t.TempDir()
	writeRun(t, dir, "{}", 0.1, 0.2)
	got := winChart.points(load(t, dir).groups[0].runs[0].training.samples, againstMoves)
	if want := (plotter.XYs{{X: 500, Y: 0.1}, {X: 1500, Y: 0.2}}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryBandBelongsToItsGroup(t *testing.T) {
	for rank := range palette {
		p := newPlot("")
		p.Add(&plotter.Polygon{XYs: []plotter.XYs{{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 1}}}, Color: shadeOf(rank)})
		if svg := string(inline(p, "")); !strings.Contains(svg, fmt.Sprintf(`class="mark g%d"`, rank)) {
			t.Errorf("the legend cannot hide band %d, in %s", rank, svg)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `</svg></style><script>x</script>"'&<text `
	t.Chdir(t.TempDir())
	writeRun(t, "a&b", fmt.Sprintf("name: %q\nnetwork: {from: %q}", name+"\x01", name), 0.5)
	writeRun(t, "c", "{}", 0.5)
	r := load(t, "a&b", "c")
	r.Baselines = []eval.Summary{{Name: name, Games: 1}}
	if page := html(t, r); strings.Contains(page, "<script") || strings.Contains(page, "a&b") || !strings.Contains(page, "&lt;script&gt;x") {
		t.Error("a name is not escaped in the page")
	}
	var svg bytes.Buffer
	must(t, r.WriteSVG(&svg, false))
	var texts []string
	for decoder := xml.NewDecoder(&svg); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
	if !slices.Contains(texts, name+" ") {
		t.Errorf("the image lacks the name: %q", texts)
	}
}

func TestOddCurvesAreDrawn(t *testing.T) {
	for name, rates := range map[string][]float64{"one point": {0.5}, "no loss": {1, 1}, "no win": {0, 0}, "absurd": {1e300, -1e300, 7}} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeRun(t, "1", "seed: 1", rates...)
			writeRun(t, "2", "seed: 2", rates[0])
			r := load(t, ".")
			html(t, r)
			if name == "one point" {
				var image bytes.Buffer
				must(t, r.WritePNG(&image, true))
				_, err := png.Decode(&image)
				must(t, err)
			}
		})
	}
}

func TestALongRunIsPooledWithoutLosingAGame(t *testing.T) {
	c, wins := curve{limit: 10}, 0.0
	for i := range 100_001 {
		s := sample{games: float64(1 + i%7), values: [measures]float64{moves: float64(i), winRate: float64(i%3) / 2}}
		c.add(s)
		wins += s.games * s.values[winRate]
	}
	all := pool(c.samples...)
	if n := len(c.samples); n < 5 || n > 10 || math.Abs(all.games*all.values[winRate]-wins) > 1e-3 {
		t.Errorf("%d samples hold %v wins, want %v", n, all.games*all.values[winRate], wins)
	}
}

func TestStretchesWithoutALossCountOnTheLogScale(t *testing.T) {
	var samples []sample
	for _, rate := range []float64{0.5, 1, 1, 1, 0.75, 1} {
		samples = append(samples, sample{games: 100, values: [measures]float64{winRate: rate}})
	}
	points := lossChart.points(poolUntil(samples, lossChart.enough), againstMoves)
	if len(points) != 2 || points[0].Y != 50_000 || math.Abs(points[1].Y-5000) > 1e-6 {
		t.Errorf("got %v, want 50 losses in 100 games and then 25 in 500", points)
	}
}

func TestABandSpansTheSeedsAndOutlastsAShortOne(t *testing.T) {
	for finished, past := range map[bool][3]float64{false: {100, 100, 100}, true: {100, 105, 110}} {
		b := bandOf([]trace{{XYs: plotter.XYs{{X: 0, Y: 0}, {X: 119, Y: 119}}}, {plotter.XYs{{X: 0, Y: 10}, {X: 50, Y: 110}}, finished}})
		for x, want := range map[int][3]float64{20: {20, 35, 50}, 100: past} {
			if got := [3]float64{b.low[x].Y, b.mean[x].Y, b.high[x].Y}; got != want {
				t.Errorf("at %d the band is %v, want %v", x, got, want)
			}
		}
	}
}

func TestTicksAreRoundAndEncloseTheData(t *testing.T) {
	for want, fit := range map[string]func(*plot.Axis){
		"0 1M 2M 3M 4M 5M":                func(a *plot.Axis) { fitLinear(a, 4.2e6, true, human.Compact) },
		"0% 20% 40% 60% 80% 100%":         func(a *plot.Axis) { fitLinear(a, 1, true, percentLabel) },
		"5k 10k 20k 50k 100k":             func(a *plot.Axis) { fitLog(a, 7000, 1e5, human.Compact) },
		"1 10 100 1k 10k 100k":            func(a *plot.Axis) { fitLog(a, 3, 1e5, human.Compact) },
		"0.1 0.2":                         func(a *plot.Axis) { fitLog(a, 0.1, 0.1, human.Compact) },
		"1e-10 1e-08 1e-06 0.0001 0.01 1": func(a *plot.Axis) { fitLog(a, 2e-9, 0.5, human.Compact) },
	} {
		var axis plot.Axis
		fit(&axis)
		var labels []string
		for _, tick := range axis.Tick.Marker.Ticks(axis.Min, axis.Max) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheReportShowsTheFiguresOfTheSweep(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("s.yaml", []byte(`{base: quick, variants: {winner: , scorer: }, seeds: 2, rank_by: score, eval: {games: 100}}`), 0o666))
	plan, err := sweep.Load("s.yaml", "s", nil)
	must(t, err)
	for i, run := range plan.Runs() {
		// The seeds differ in a key that a sweep lets change, and training would put the winner first.
		writeRun(t, run.Dir, fmt.Sprintf("{seed: %d, workers: %d}", run.Seed, i), 0.9-0.1*float64(i))
		wins, score := 90-i, 1000+500*(i%2)+i
		must(t, os.WriteFile(filepath.Join(run.Dir, "result.json"), fmt.Appendf(nil, `{"train": {"moves": 9000000000, "train_seconds": 1e6},
"eval": {"games": 100, "seed": 1, "depth": "1", "model": "best"},
"summary": {"games": 100, "wins": %d, "win_rate": 0.%[1]d, "mean_score": %d, "mean_score_ci95": [%[2]d, %[2]d]}}`, wins, score), 0o666))
	}
	must(t, plan.Begin())
	r := load(t, "s")
	if len(r.groups) != 2 || r.groups[0].name != "scorer" {
		t.Fatalf("%d groups, led by %s", len(r.groups), r.groups[0].name)
	}
	var terminal strings.Builder
	must(t, plan.Ranking().WriteTable(&terminal, 0))
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	page := words(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(html(t, r), " "))
	for _, line := range slices.Delete(strings.Split(terminal.String(), "\n")[1:5], 2, 3) { // the two rows and the verdict
		if !strings.Contains(page, words(line)) || !strings.Contains(page, "1,502 (1,489 to 1,515)") {
			t.Errorf("the page lacks %s", line)
		}
	}
}
