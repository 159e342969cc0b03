package exact

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

func TestTheCacheSolvesOnceUnlessItsFileIsDamaged(t *testing.T) {
	rules, solved := oracle.Small(2, 2, 32), false
	cache := Cache{Folder: t.TempDir(), Progress: func(float64) { solved = true }}
	want := mustSolve(t, rules)
	check := func(when string, wantSolved bool) {
		t.Helper()
		solved = false
		got, err := cache.Solve(t.Context(), rules)
		if err != nil || solved != wantSolved || !reflect.DeepEqual(got.Summary, want.Summary) || !reflect.DeepEqual(got.layers, want.layers) {
			t.Fatalf("%s: solved %v, error %v, result %+v", when, solved, err, got)
		}
	}
	check("at first", true)
	rules.Goal = 16
	check("for another goal", false)

	path, _ := cache.path(rules)
	good, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	damaged := [][]byte{nil, good[:len(good)/2], good[:len(good)-1], append(slices.Clone(good), 0)}
	for at := 0; at < len(good); at += 97 {
		flipped := slices.Clone(good)
		flipped[at] ^= 1
		damaged = append(damaged, flipped)
	}
	for _, data := range damaged {
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		check("after damage", true)
	}
	check("after mending", false)
	rules = rules.WithSpawns(board.Spawns{0.8, 0.2})
	want = mustSolve(t, rules)
	check("for other new tiles", true)
}

func TestACacheThatCannotBeWrittenCostsOnlyTime(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	var why error
	s, err := Cache{Folder: file, NotKept: func(err error) { why = err }}.Solve(t.Context(), oracle.Small(2, 2, 32))
	if err != nil || s.Positions != 110 || why == nil {
		t.Errorf("got %v, and was told %v", err, why)
	}
}

func TestTrimmingKeepsTheLatestAndOtherFiles(t *testing.T) {
	folder := t.TempDir()
	for age, name := range []string{"new.solution", "used.solution", "old.solution", "notes.txt"} {
		path := filepath.Join(folder, name)
		if os.WriteFile(path, make([]byte, 10), 0o666) != nil || os.Chtimes(path, time.Time{}, time.Now().Add(-time.Duration(age)*time.Hour)) != nil {
			t.Fatal("cannot write", path)
		}
	}
	for _, c := range []struct{ room, left int }{{30, 4}, {25, 3}, {5, 2}} {
		trim(filepath.Join(folder, "new.solution"), int64(c.room))
		if entries, _ := os.ReadDir(folder); len(entries) != c.left || entries[0].Name() != "new.solution" || entries[1].Name() != "notes.txt" {
			t.Errorf("room for %d bytes leaves %v", c.room, entries)
		}
	}
}
