package report

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/internal/experiment/sweep"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// sweeps holds the rankings of the sweeps that the runs belong to.
type sweeps struct {
	rankings []folderRanking
	// looked holds the folders that were asked for a sweep, and listed their runs. Both are by identity.
	looked map[string]bool
	listed map[string]*listing
}

type folderRanking struct {
	*sweep.Ranking
	dir string
}

// listing is a setting of a sweep. order counts through all the rankings, from 1.
type listing struct {
	*sweep.SettingResult
	order int
}

// find returns the setting that a run has in a sweep, or nil.
func (s *sweeps) find(run rundir.Dir) *listing {
	dir := filepath.Join(string(run), "..", "..")
	if id := identity(dir); !s.looked[id] {
		s.looked[id] = true
		if found := sweep.Open(dir); found != nil {
			s.add(folderRanking{found.Ranking(), dir})
		}
	}
	return s.listed[identity(string(run))]
}

func (s *sweeps) add(ranking folderRanking) {
	s.rankings = append(s.rankings, ranking)
	for i := range ranking.Settings {
		setting := &listing{&ranking.Settings[i], len(s.listed) + 1}
		for _, run := range setting.Runs {
			s.listed[identity(run.Dir)] = setting
		}
	}
}

// rankingView is a sweep's ranking on the page.
type rankingView struct {
	Dir, Notes string
	Tables     []rankingTable
	Failures   []sweep.RunResult
}

type rankingTable struct {
	table
	Rules, Verdict string
}

func (r *Report) rankingViews() (views []rankingView) {
	colours := map[*sweep.SettingResult]int{}
	for rank, g := range r.groups {
		for _, one := range g.runs {
			if one.listing != nil {
				colours[one.listing.SettingResult] = rank
			}
		}
	}
	for _, ranking := range r.sweeps.rankings {
		view := rankingView{Dir: ranking.dir, Notes: strings.Join(ranking.Notes(), " ")}
		for _, t := range ranking.Tables() {
			shown := rankingTable{table{Corner: "Setting", Heads: t.Heads}, t.Rules, t.Verdict}
			for _, line := range t.Rows {
				colour, drawn := colours[line.Setting]
				if !drawn {
					colour = maxDrawn
				}
				shown.Rows = append(shown.Rows, row{Rank: colour, Name: placed(line), Cells: cellsOf(line)})
				view.Failures = append(view.Failures, slices.DeleteFunc(slices.Clone(line.Setting.Runs), func(run sweep.RunResult) bool { return run.Eval != nil })...)
			}
			view.Tables = append(view.Tables, shown)
		}
		views = append(views, view)
	}
	return views
}

func placed(line sweep.Row) string {
	if line.Setting.Rank == 0 {
		return line.Setting.Name
	}
	return "#" + line.Place + " " + line.Setting.Name
}

func cellsOf(line sweep.Row) (cells []cell) {
	for _, c := range line.Cells {
		if c.Detail != "" {
			c.Detail = "(" + c.Detail + ")"
		}
		cells = append(cells, cell{Text: c.Text, Detail: c.Detail})
	}
	return cells
}
