package train

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/internal/fault"
)

// tinyNet turns the tiny recipe into one for a tiny neural net.
func tinyNet(sets ...string) []string {
	return append([]string{"network={kind: neural, inputs: cells, hidden: [16, 16]}", "train.neural={batch: 256, replay: 1500, target_every: 5}"}, sets...)
}

// tinyTeacher trains n-tuple tables, and returns the setting that makes them the teacher.
func tinyTeacher(t *testing.T) string {
	dir := newDir(t)
	trained(t, dir)
	return "train.neural.teacher=" + string(dir)
}

func TestANetResumesToTheSameWeights(t *testing.T) {
	teacher := tinyTeacher(t)
	for name, sets := range map[string][]string{
		"TD(0)":   tinyNet(),
		"risk":    tinyNet("rules.goal=128", "objective={kind: risk, goal: 128, potential: {empty: 0.01}}", "train={lambda: 0.5, neural.reuse: 0.7}"),
		"distils": tinyNet(teacher, "train={starts: {share: 0.5, back: 20}, step_limit: 150, schedule: {kind: cosine}}"),
		"chained": tinyNet(teacher, "rules.goal=256", "train.neural.won_only=true",
			`steps=[{share: 1}, {share: 1, set: {train.neural: {teacher: "", won_only: false}, objective.discount: 0.99}}]`),
	} {
		t.Run(name, func(t *testing.T) {
			want, dir := trained(t, newDir(t), sets...), newDir(t)
			for _, games := range []int{1, 14, 15, 1, 14} { // before, at and after the steps' border
				trainUntilSignal(t, tiny(t, sets...), dir, games)
			}
			if got := trained(t, dir, sets...); got.WeightsSHA256() != want.WeightsSHA256() || got.Training.Moves != want.Training.Moves {
				t.Errorf("the resumed run has other weights: %+v, and unbroken %+v", got.Training, want.Training)
			}
		})
	}
}

func TestANetResumesWithOtherSettingsForLearning(t *testing.T) {
	dir, last := newDir(t), ""
	var sets []string
	for i, set := range []string{"workers=1", "train.neural.batch=16", "train.neural.replay=100", tinyTeacher(t), "workers=3", `train.neural.teacher=""`} {
		sets = append(sets, set, "train.episodes="+"123456"[i:i+1]+"0")
		got := trained(t, dir, tinyNet(sets...)...).WeightsSHA256()
		if got == last {
			t.Errorf("after %s it learned nothing", set)
		}
		last = got
	}
}

// The hashes change only with what is learned. They hold for the assembly and for plain Go, on every CPU.
func TestNeuralTrainingSignature(t *testing.T) {
	dir := newDir(t)
	risk := []string{"objective={kind: risk, potential: {empty: 0.01}}", "network.initial=0", "train.episodes=20", "train.interleave=4"}
	for _, c := range []struct{ want, got string }{
		{"082f5d321c3bd5d0", trained(t, dir, tinyNet(append(risk, "train.lambda=0.5")...)...).WeightsSHA256()},
		{"96eef1800cbeae10", trained(t, newDir(t), tinyNet(append(risk, "train.neural.teacher="+string(dir))...)...).WeightsSHA256()},
	} {
		if !strings.HasPrefix(c.got, c.want) {
			t.Errorf("the weights' hash is %.16s, want %s", c.got, c.want)
		}
	}
}

func TestWonOnlyLearnsNothingFromLostGames(t *testing.T) {
	sets := tinyNet(tinyTeacher(t), "train.neural.won_only=true")
	weights := func(more ...string) string { return trained(t, newDir(t), append(sets, more...)...).WeightsSHA256() }
	if weights("rules.goal=32768", "train.episodes=1") != weights("rules.goal=32768", "train.episodes=20") {
		t.Error("lost games changed the weights")
	}
	if weights("rules.goal=8", "train.episodes=5") != weights("rules.goal=8", "train.episodes=5", "train.neural.won_only=false") {
		t.Error("won games were not all learned from")
	}
}

func TestANetStartsFromAnother(t *testing.T) {
	dir := newDir(t)
	want := trained(t, dir, tinyNet()...)
	// Another goal would give a new net another scale, and one game is too short for a step.
	got := trained(t, newDir(t), tinyNet("network.from="+string(dir), "rules.goal=64", "train={episodes: 1, neural.batch: 16384}")...)
	ours, _ := got.Network.Describe()
	theirs, _ := want.Network.Describe()
	if got.WeightsSHA256() != want.WeightsSHA256() || string(ours) != string(theirs) {
		t.Errorf("it is another net: %s, from %s", ours, theirs)
	}
}

func TestUnfitTeachersAndSourcesAreRefusedBeforeTraining(t *testing.T) {
	teacher, net := tinyTeacher(t), newDir(t)
	trained(t, net, tinyNet("train.episodes=1")...)
	for want, sets := range map[string][]string{
		"teacher: nobody is not a model":  {"steps=[{share: 1}, {share: 1, set: {train.neural.teacher: nobody}}]"},
		"it is a score model":             {teacher, "objective.kind=risk"},
		"it was trained on a 4x4 board":   {teacher, "rules.rows=3"},
		"trained for other rewards":       {teacher, "objective.phases=[{from: 64, milestone: 50}]"},
		"name it in train.neural.teacher": {strings.Replace(teacher, "train.neural.teacher", "network.from", 1)},
		"is another net than":             {"network.from=" + string(net), "network.hidden=[16]"},
	} {
		dir := newDir(t)
		_, err := trainTiny(t, dir, tinyNet(sets...)...)
		if _, statErr := os.Stat(string(dir)); !fault.IsInput(err) || !strings.Contains(err.Error(), want) || statErr == nil {
			t.Errorf("got %v, want %q and no folder", err, want)
		}
	}
}

func TestADivergedNetNamesItsRate(t *testing.T) {
	_, err := trainTiny(t, newDir(t), tinyNet("network.hidden=[64, 64, 64, 64]", "train.neural.rate=1")...)
	if !errors.Is(err, td.ErrDiverged) || !strings.Contains(err.Error(), "lower train.neural.rate (it is 1)") {
		t.Errorf("got %v", err)
	}
}
