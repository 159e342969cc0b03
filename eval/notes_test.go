package eval

import (
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

func TestNotesNameWhatHasNoEffect(t *testing.T) {
	const usual = search.DefaultCutoff
	standard := board.Standard()
	for _, c := range []struct {
		names   string
		rules   board.Rules
		options search.Options
		want    string
	}{
		{"tiny random", standard, search.Options{Depth: 2, Cutoff: 0.1}, ""},
		{"mcts random", standard, search.Options{Depth: 2, Cutoff: usual}, "--depth has no effect"},
		{"tiny:depth=3", standard, search.Options{Depth: 2, Cutoff: usual}, "--depth has no effect"},
		{"tiny snake", standard, search.Options{Cutoff: 0.1}, "--cutoff has no effect"},
		{"snake", standard, search.Options{Downgrade: 1024, Cutoff: usual}, "--downgrade has no effect"},
		{"tiny:cutoff=0.1", standard, search.Options{Cutoff: usual}, "cutoff has no effect at depth 1"},
		{"snake:loss=5", standard, search.Options{Cutoff: usual}, "loss has no effect at depth 1"},
		{"expectimax:loss=5", standard, search.Options{Cutoff: usual}, ""},
		{"snake", oracle.Small(2, 3, 128), search.Options{Cutoff: usual}, ""},
		{"snake", oracle.Small(2, 3, 256), search.Options{Cutoff: usual}, "256 cannot be reached on a 2x3 board, whose largest tile is 128"},
		{"tiny", oracle.Small(4, 4, 512), search.Options{Cutoff: usual}, "tiny was trained for goal 2048"},
	} {
		var agents Agents
		for name := range strings.FieldsSeq(c.names) {
			agents = append(agents, open(t, name))
		}
		if notes := agents.Notes(c.rules, c.options); len(notes) != min(1, len(c.want)) || !strings.Contains(strings.Join(notes, ""), c.want) {
			t.Errorf("%s with %+v has the notes %q, want %q", c.names, c.options, notes, c.want)
		}
	}
}

func TestTilesThatAModelCannotTellApartAreNoted(t *testing.T) {
	model, baseline := playerNamed(t, "tiny", board.Standard()), playerNamed(t, "snake", board.Standard())
	largest := open(t, "tiny").Model.LargestTile()
	within, beyond := map[int]int64{largest: 1}, map[int]int64{largest: 1, 2 * largest: 1}
	if model.TileNote(within) != "" || baseline.TileNote(beyond) != "" || !strings.Contains(model.TileNote(beyond), "cannot tell") {
		t.Errorf("the notes are %q, %q and %q", model.TileNote(within), baseline.TileNote(beyond), model.TileNote(beyond))
	}
}
