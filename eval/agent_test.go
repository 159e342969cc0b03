package eval

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
	"github.com/rl2048/rl2048/models"
)

func open(t *testing.T, name string) *Agent {
	t.Helper()
	a, err := Open(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

func playerNamed(t *testing.T, name string, rules board.Rules) Player {
	t.Helper()
	p, err := open(t, name).Player(rules, search.Options{Cutoff: search.DefaultCutoff})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func rate(t *testing.T, name string, rules board.Rules, texts ...string) []agent.Worths {
	t.Helper()
	engine, err := board.NewEngine(rules)
	if err != nil {
		t.Fatal(err)
	}
	positions, worths := make([]board.Position, len(texts)), make([]agent.Worths, len(texts))
	for i, text := range texts {
		b, err := rules.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		engine.Look(b, &positions[i])
	}
	playerNamed(t, name, rules).NewPolicy().Rate(positions, make([]uint64, len(texts)), worths)
	return worths
}

func play(t *testing.T, name string, rules board.Rules, games int64) *Tally {
	t.Helper()
	tally, err := Play(t.Context(), playerNamed(t, name, rules), Options{Seed: 1, Games: games, UntilWin: true})
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func TestBaselinesFollowTheirDefinitions(t *testing.T) {
	// Left makes 4 points in one merge, and leaves
	//
	//	T 2 8 16
	//	4 2 . .
	//
	// with 10 empty cells, one pair, and a disorder of min(14, T-2) in the top row. Occupied cells
	// differ by T-2, 6, 8, 2, T-4 and 0 at distance 1, by T-8 and 14 at 2, and by |T-16| at 3.
	const rest = " 2 8 16 / 2 2 2 0 / 0 0 0 0 / 0 0 0 0"
	rough := func(tile float64) float64 { return 2*tile + 10 }
	for _, c := range []struct {
		name, tile string
		want       float64
	}{
		{"greedy", "32", 4},
		{"greedy:points=2,empty=1", "32", 18},
		{"corner", "32", 32 + 2./2 + 8./4 + 16./8 + 4./2 + 2./4 + 0.25*4 + 4*10 + 8},
		{"snake:ratio=0.5", "32", 32 + 2./2 + 8./4 + 16./8 + 4./128 + 2./64 + 0.25*4 + 2*10 + 4},
		{"smoothness:unit=1,empty_unit=1", "32", -0.5*rough(32) - 0.3*14 + 0.15*10 + 0.05*32},
		{"smoothness:unit=1,empty_unit=1,power=1", "32", -0.5*11 - 0.3*3 + 0.15*10 + 0.05*5},
		{"smoothness", "32", -0.5*rough(32) - 0.3*16*14 + 0.15*2000*10 + 0.05*16*32},
		{"smoothness", "8", -0.5*rough(8) - 0.3*16*6 + 0.15*2000*10 + 0.05*16*16},
		{"phased:unit=1,empty_unit=1", "32", -0.4*rough(32) - 0.2*14 + 0.4*10},
		{"phased:unit=1,empty_unit=1", "128", -0.5*rough(128) - 0.3*14 + 0.15*10 + 0.05*128},
		{"phased:unit=1,empty_unit=1", "256", -0.3*rough(256) - 0.5*14 + 0.2*256},
		{"multiscale:unit=1,empty_unit=1", "32", -0.5*(0.6*rough(32)+0.3*38+0.1*16) - 0.3*14 + 0.15*10 + 0.05*32},
		{"hybrid:open=0", "32", 0.7*100*1 - 0.3*rough(32)},
		{"hybrid", "32", 0.7*100*2 - 0.3*rough(32)},
		// On squared exponents the tiles are T 1 9 16 and 4 1.
		{"expectimax:depth=1", "32", -15 + 8 + 8*10 - (25 + 31)},
		{"winfirst", "256", 0.1*4 - 2*(64+31) - 15 - 0.2*(2*64+13) + 16*10 + 16 + 0.5*64},
		{"winfirst", "512", 0.02*4 - 2*(81+31) - 15 - 0.2*(2*81+13) + 16*10 + 16 + 0.5*81},
		{"winfirst", "1024", -4*(100+31) - 15 - 0.2*(2*100+13) + 16*10 + 16 + 0.5*100},
	} {
		if got := rate(t, c.name, board.Standard(), c.tile+rest)[0][board.Left]; math.Abs(float64(got)-c.want) > 1e-3 {
			t.Errorf("%s with a %s: left is worth %v, want %v", c.name, c.tile, got, c.want)
		}
	}
	// The cells that a smaller board lacks are not empty.
	if got := rate(t, "greedy:points=0,empty=1", oracle.Small(2, 3, 64), "0 2 2 / 4 0 0")[0][board.Left]; got != 4 {
		t.Errorf("a 2x3 board with two tiles has %v empty cells", got)
	}
}

func TestWinfirstTakesTheWinAndShunsDanger(t *testing.T) {
	worths := rate(t, "winfirst", board.Standard(), "1024 64 64 2 / 1024 32 32 4 / 2 16 16 2 / 4 8 8 4")[0]
	if best := agent.Best(&worths); best != board.Up && best != board.Down {
		t.Errorf("it plays %s and not the win: %v", best, worths)
	}
	// After left, a new 2 ends the game and a new 4 does not.
	const crowded = "1024 32 64 128 / 128 64 32 16 / 16 32 128 4 / 128 256 8 8"
	careful, careless := rate(t, "winfirst", board.Standard(), crowded)[0], rate(t, "winfirst:danger=0", board.Standard(), crowded)[0]
	if charged := careless[board.Left] - careful[board.Left]; math.Abs(float64(charged)-900) > 0.01 {
		t.Errorf("a 90%% chance of losing costs %v, want 900", charged)
	}
}

func TestSearchingBaselinesPreferLiving(t *testing.T) {
	for _, b := range heuristic.Baselines() {
		name := b.Name
		if b.Depth != 0 {
			name += ":depth=2"
		}
		// After left, every new tile ends the game.
		worths := rate(t, name, board.Standard(), "16 32 64 128 / 128 64 32 16 / 16 32 128 8 / 128 256 4 4")[0]
		if b.Name != "random" && agent.Best(&worths) != board.Right {
			t.Errorf("%s dies: %v", name, worths)
		}
	}
}

func TestRandomIsUniformOverLegalMoves(t *testing.T) {
	const tries = 6000
	engine, _ := board.NewEngine(board.Standard())
	var p board.Position
	engine.Look(board.Board(0).With(1, 1), &p) // up is illegal
	policy, worths := playerNamed(t, "random", board.Standard()).NewPolicy(), make([]agent.Worths, 1)
	var counts [board.Moves]int
	for seed := range uint64(tries) {
		policy.Rate([]board.Position{p}, []uint64{seed}, worths)
		counts[agent.Best(&worths[0])]++
	}
	if counts[board.Up] != 0 || slices.Min(counts[1:]) < tries/3-120 {
		t.Errorf("the moves are picked %v times", counts)
	}
}

func TestBaselinesAreNoStrawMen(t *testing.T) {
	for name, least := range map[string]float64{
		"greedy": 2800, "corner": 10000, "snake": 12000, "smoothness": 5000, "phased": 4000, "multiscale": 4000, "hybrid": 4500, "winfirst": 15000,
	} {
		if score := play(t, name, board.Standard(), 150).MeanScore(); score < least {
			t.Errorf("%s scores %.0f, want at least %.0f", name, score, least)
		}
	}
	if tally := play(t, "expectimax", board.Standard(), 10); tally.Wins < 9 {
		t.Errorf("expectimax wins %d of 10 games", tally.Wins)
	}
	if tally := play(t, "mcts", board.Standard(), 4); tally.Wins < 3 {
		t.Errorf("mcts wins %d of 4 games", tally.Wins)
	}
}

func TestBaselinesPlayOnEveryBoard(t *testing.T) {
	for _, rules := range []board.Rules{oracle.Small(2, 2, 8), oracle.Small(3, 2, 32), {Rows: 2, Columns: 4, Goal: 32, FourChance: 1}} {
		for _, b := range heuristic.Baselines() {
			if tally := play(t, b.Name, rules, 10); tally.Games != 10 || tally.MeanScore() == 0 {
				t.Errorf("%s under %+v: %+v", b.Name, rules, tally)
			}
		}
	}
}

func TestEverySettingHasAnEffect(t *testing.T) {
	boards := []string{
		"32 2 8 16 / 2 2 2 0 / 0 0 0 0 / 0 0 0 0",
		"128 2 8 16 / 2 2 2 0 / 0 0 0 0 / 0 0 0 0",
		"512 2 8 16 / 2 2 2 0 / 0 0 0 0 / 0 0 0 0",
		"1024 2 8 16 / 1024 2 2 0 / 0 0 0 0 / 0 0 0 0",
		"1024 32 64 128 / 128 64 32 16 / 16 32 128 4 / 128 256 8 8",
	}
	for _, b := range heuristic.Baselines() {
		name := b.Name + ":"
		if b.Depth != 0 {
			name += "depth=2,"
		}
		usual := rate(t, name, board.Standard(), boards...)
		for _, s := range b.Settings {
			s.Default = min(s.Max, 4*s.Default+1)
			if slices.Equal(rate(t, name+s.String(), board.Standard(), boards...), usual) {
				t.Errorf("%s%s changes nothing", name, s)
			}
		}
	}
}

func TestExtremeSettingsGiveFiniteWorths(t *testing.T) {
	for _, b := range heuristic.Baselines() {
		if b.Depth == 0 {
			continue
		}
		name := b.Name + ":depth=2"
		for _, s := range b.Settings {
			s.Default = s.Max
			name += "," + s.String()
		}
		for _, worth := range rate(t, name, board.Standard(), "32768 2 32768 2 / 2 32768 4 32768 / 16384 16384 2 4 / 16384 2 4 2")[0] {
			if worth-worth != 0 {
				t.Errorf("%s gives %v", name, worth)
			}
		}
	}
}

func TestBadNamesAreExplained(t *testing.T) {
	for name, want := range map[string]string{
		"gredy":                  "did you mean greedy?",
		"Random":                 "did you mean random?",
		"gone/best.safetensors":  "is not a model file",
		`C:\runs\a.safetensors`:  `C:\runs\a.safetensors is not`,
		"":                       "is not a model file",
		"snake:ratio":            `"ratio" is not KEY=VALUE`,
		"snake:ratio=0,5":        "a decimal takes a dot",
		"snake:ratio=2":          "snake: ratio is 2: it must be from 0 to 1",
		"snake:ratio=NaN":        "must be from 0 to 1",
		"snake:empty=1e999":      "empty is",
		"snake:ratio=half":       "not a number",
		"snake:ratio=1,ratio=0":  "ratio is set twice",
		"snake:radio=1":          "this agent has ratio, points",
		"snake:downgrade=2048":   "no setting",
		"random:depth=2":         "this agent has none",
		"mcts:simulations=3":     "from 4 to 1000000",
		"mcts:simulations=10.5":  "whole number",
		"expectimax:depth=0":     "neither auto nor a number",
		"default:smoothness=1":   "this agent has depth, cutoff, downgrade",
		"default:downgrade=1000": "not a tile",
	} {
		if _, err := Open(name); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want an input error with %q", name, err, want)
		}
	}
}

func TestDepthComesFromTheNameThenTheFlagThenTheAgent(t *testing.T) {
	for _, c := range []struct {
		name string
		flag int
		want string
	}{
		{"expectimax", 0, "3"}, {"expectimax", 2, "2"}, {"expectimax: depth = auto", 2, "auto"}, {"snake", 0, "1"},
		{"default", 0, "1"}, {"default:depth=3", 2, "3"}, {"random", 2, ""}, {"mcts:simulations=1k", 2, ""},
	} {
		if p, err := open(t, c.name).Player(board.Standard(), search.Options{Depth: c.flag}); err != nil || p.Depth != c.want {
			t.Errorf("%s with --depth %d has depth %q (%v), want %q", c.name, c.flag, p.Depth, err, c.want)
		}
	}
}

func TestFilesWithAwkwardNames(t *testing.T) {
	data, _ := models.File("default")
	t.Chdir(t.TempDir())
	for _, file := range []string{"greedy", "at 12:30"} {
		if err := os.WriteFile(file, data, 0o666); err != nil {
			t.Skipf("this file system refuses the name: %v", err)
		}
	}
	for name, isModel := range map[string]bool{"greedy": false, "./greedy": true, "at 12:30": true, "at 12:30:depth=2": true} {
		if (open(t, name).Model != nil) != isModel {
			t.Errorf("%s: is a model: %t", name, !isModel)
		}
	}
}

func TestFingerprintsTellWhatPlaysDifferently(t *testing.T) {
	seen := map[string]string{}
	for _, name := range []string{"snake", "corner", "snake:ratio=0.3", "snake:depth=2", "snake:cutoff=0.1", "default", "default:depth=2"} {
		fingerprint, err := open(t, name).Fingerprint(search.Options{})
		if other, taken := seen[fingerprint]; taken || err != nil {
			t.Errorf("%s has the fingerprint of %s (%v)", name, other, err)
		}
		seen[fingerprint] = name
	}
	changed := open(t, "default")
	changed.Model.NTuple().Table(0, 0)[5]++
	if fingerprint, _ := changed.Fingerprint(search.Options{}); seen[fingerprint] != "" {
		t.Error("another weight gives the same fingerprint")
	}
	if fingerprint, _ := open(t, "snake:ratio=0.25").Fingerprint(search.Options{}); seen[fingerprint] != "snake" {
		t.Error("a setting at its default changes the fingerprint")
	}
}

func TestTheManualHasEveryBaselineAndSetting(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "baselines.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range heuristic.Baselines() {
		_, section, found := strings.Cut(string(page), "### "+b.Name+"\n")
		if section, _, _ = strings.Cut(section, "\n#"); !found {
			t.Errorf("it has no section on %s", b.Name)
		}
		for _, s := range b.Settings {
			if !strings.Contains(section, "`"+s.String()+"`") {
				t.Errorf("its section on %s lacks `%s`", b.Name, s)
			}
		}
	}
}
