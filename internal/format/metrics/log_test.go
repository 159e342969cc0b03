package metrics

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pointAt(source string, moves int64) Point {
	return Point{
		Source: source, Moves: moves, Episodes: moves / 10, Games: 4, WinRate: float64(moves) / 1024, MeanScore: 100, TDError: 0.5, Alpha: 8,
		MovesPerSecond: 1000, Reach: map[string]float64{"2048": 0.25}, Losses: map[string]float64{"1024": 0.75},
	}
}

// session logs training points from a mark, and returns the mark after each.
func session(t *testing.T, dir rundir.Dir, mark int64, moves ...int64) (marks []int64) {
	t.Helper()
	log, err := Open(rootOf(t, dir), mark)
	must(t, err)
	for _, m := range moves {
		must(t, log.Add(pointAt(Train, m)))
		mark, err := log.Mark()
		must(t, err)
		marks = append(marks, mark)
	}
	must(t, log.Close())
	return marks
}

func wantMoves(t *testing.T, dir rundir.Dir, want ...int64) {
	t.Helper()
	var got []int64
	must(t, Read(dir, func(p *Point) { got = append(got, p.Moves) }))
	if !slices.Equal(got, want) {
		t.Errorf("the points are at %v, want %v", got, want)
	}
}

func TestResumeDropsThePointsAfterTheCheckpoint(t *testing.T) {
	dir := rundir.Dir(t.TempDir())
	marks := session(t, dir, 0, 10, 20, 30)
	session(t, dir, marks[1], 31, 40)
	wantMoves(t, dir, 10, 20, 31, 40)
	session(t, dir, 0, 11)
	wantMoves(t, dir, 11)
	if files, _ := os.ReadDir(string(dir)); len(files) != 3 {
		t.Errorf("want metrics.jsonl, an event file and the emptied one before it, not %v", files)
	}
}

func TestALineCutShortIsNotAPoint(t *testing.T) {
	dir := rundir.Dir(t.TempDir())
	marks := session(t, dir, 0, 10, 20)
	must(t, os.Truncate(dir.Metrics(), marks[1]-5))
	wantMoves(t, dir, 10)
	session(t, dir, marks[1], 30)
	wantMoves(t, dir, 10, 30)
}

func TestReadNamesADamagedLine(t *testing.T) {
	for _, line := range []string{"<html>", `{"source":"other"}`, `{"source":"train"}`, strings.Repeat("x", 3*maxLine)} {
		dir := rundir.Dir(t.TempDir())
		must(t, os.WriteFile(dir.Metrics(), []byte("\ufeff"+`{"source":"train","games":1}`+"\r\n\r\n"+line+"\n"), 0o666))
		if err := Read(dir, func(*Point) {}); !fault.IsInput(err) || !strings.Contains(err.Error(), "metrics.jsonl, line 3") {
			t.Errorf("%.20s: %v", line, err)
		}
	}
}

func rootOf(t *testing.T, dir rundir.Dir) *os.Root {
	t.Helper()
	root, err := os.OpenRoot(string(dir))
	must(t, err)
	t.Cleanup(func() { must(t, root.Close()) })
	return root
}
