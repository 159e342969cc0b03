package report

import (
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

const chartWidth, chartHeight = 400, 240

var (
	//go:embed page.html.tmpl
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

type page struct {
	Title, Summary, Key       string
	Style                     template.CSS
	Legend                    []string
	Groups, Undrawn           int
	Figures                   []figure
	ReachAtEnd, ByStretch     template.HTML
	Rankings                  []rankingView
	Training, Baselines, Runs table
	Reach, Losses, Settings   table
	Configs                   []configView
	Empty                     []string
}

type figure struct {
	Title, Note     string
	ByMoves, ByTime template.HTML
}

type configView struct {
	Rank       int
	Name, YAML string
}

// WriteHTML writes a page that needs no other file, no network and no script.
func (r *Report) WriteHTML(w io.Writer) error {
	layout, err := template.New("").Parse(pageTemplate)
	if err != nil {
		return err
	}
	p := page{
		Title: shorten(strings.Join(r.paths, ", "), 120), Summary: r.summary(), Key: r.key(), Style: template.CSS(pageStyle + groupStyles()),
		Groups: len(r.groups), Undrawn: max(0, len(r.groups)-maxDrawn), ReachAtEnd: inline(r.reachAtEnd(), "Share of games that reach each tile"), Empty: r.empty,
		Rankings: r.rankingViews(), Training: r.trainingTable(), Baselines: r.baselinesTable(), Runs: r.runsTable(),
		Reach: r.reachTable(), Losses: r.lossTable(), Settings: r.settingsTable(),
	}
	if losses := r.lossesByStretch(); losses != nil {
		p.ByStretch = inline(losses, "Share of games lost in each stretch")
	}
	for rank, g := range r.groups {
		if rank < len(palette) {
			p.Legend = append(p.Legend, g.name)
		}
		if g.config == nil {
			continue
		}
		view := configView{Rank: rank, Name: g.name}
		if view.YAML, err = g.config.YAML(); err != nil {
			return err
		}
		p.Configs = append(p.Configs, view)
	}
	for _, c := range r.pageCharts() {
		byMoves, byTime := r.curves(&c, againstMoves), r.curves(&c, r.againstTime())
		p.Figures = append(p.Figures, figure{c.title, c.note, inline(byMoves, c.title+" against moves"), inline(byTime, c.title+" against time")})
	}
	return layout.Execute(w, p)
}

// inline turns a plot into SVG for the page.
func inline(p *plot.Plot, label string) template.HTML {
	canvas := newSVG(chartWidth, chartHeight)
	p.Draw(draw.Crop(draw.New(canvas), 1, -4, 1, -4))
	return template.HTML(canvas.markup("role", "img", "aria-label", label))
}

// groupStyles gives each group its colour, and lets the legend hide it or bring it out.
func groupStyles() string {
	var css strings.Builder
	for rank, colour := range palette {
		fmt.Fprintf(&css, `.g%[1]d { --colour: %[2]s }
body:has(.legend .g%[1]d input:not(:checked)) .mark.g%[1]d { display: none }
body:has(.legend .g%[1]d:hover :checked) .mark:not(.g%[1]d) { opacity: .13 }
`, rank, hex(colour))
	}
	return css.String()
}
