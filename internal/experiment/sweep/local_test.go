package sweep

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// shell stands in for the program: the script gets the sweep's folder as $0 and the run's as $1.
func shell(t *testing.T, s *Sweep, script string) []string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("this test needs a POSIX shell")
	}
	return []string{testenv.Program(t, "sh"), "-c", script, s.Dir}
}

func TestRunsStayWithinCoresAndMemory(t *testing.T) {
	// Each run stays until as many have begun as may run at once, so too few would hang and too many show in the log.
	for name, c := range map[string]struct {
		local   Local
		workers string
		want    int
	}{
		"cores":      {Local{Cores: 3, Bytes: 1 << 40}, "1", 3},
		"workers":    {Local{Cores: 5, Bytes: 1 << 40}, "2", 2},
		"memory":     {Local{Cores: 8, Bytes: processBytes * 5 / 2}, "1", 2},
		"too little": {Local{Cores: 1, Bytes: 1}, "4", 1},
	} {
		s := load(t, base+"seeds: 5", "workers="+c.workers)
		c.local.Command = shell(t, s, `printf + >>"$0/log"; until [ $(wc -c <"$0/log") -ge `+strconv.Itoa(c.want)+` ]; do sleep 0.01; done; sleep 0.05; printf - >>"$0/log"`)
		must(t, c.local.Run(t.Context(), s.Runs()))
		log, err := os.ReadFile(filepath.Join(s.Dir, "log"))
		must(t, err)
		running, most := 0, 0
		for _, sign := range log {
			running += map[byte]int{'+': 1, '-': -1}[sign]
			most = max(most, running)
		}
		if most != c.want || len(log) != 10 {
			t.Errorf("%s: the runs went %s, want %d at once", name, log, c.want)
		}
	}
}

func TestAKilledRunIsReportedAndTheRestGoOn(t *testing.T) {
	s := load(t, base+"seeds: 2")
	var failures []string
	local := Local{Command: shell(t, s, "kill -9 $$"), Cores: 1, Ended: func(r RunResult) { failures = append(failures, r.Error) }}
	must(t, local.Run(t.Context(), s.Runs()))
	if got := strings.Join(failures, ", "); got != "signal: killed, signal: killed" {
		t.Errorf("got %s", got)
	}
}

func TestStoppingWaitsForTheRunsToSave(t *testing.T) {
	s := load(t, base+"seeds: 2")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for _, err := os.Stat(s.Dir + "/began"); err != nil; _, err = os.Stat(s.Dir + "/began") {
			time.Sleep(5 * time.Millisecond)
		}
		cancel()
	}()
	err := Local{Command: shell(t, s, `touch "$0/began"; cat; sleep 0.05; touch "$1/saved"`), Cores: 1}.Run(ctx, s.Runs())
	saved, _ := filepath.Glob(filepath.Join(s.Dir, "*", "*", "saved"))
	if !errors.Is(err, context.Canceled) || len(saved) != 1 {
		t.Errorf("got %v, and saved %v", err, saved)
	}
}

// countdown is a context that ends once it has been asked so many times, however slow the machine is.
type countdown struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) == 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestAnEvaluationInPiecesEqualsAnUnbrokenOne(t *testing.T) {
	r := load(t, base+"eval: {games: 100, depth: 2}").Runs()[0]
	must(t, r.prepare())
	must(t, Work(t.Context(), r.Dir))
	whole, _ := r.finished()
	must(t, writeJSON(filepath.Join(r.Dir, resultFile), result{Train: whole.Train, Eval: whole.Eval, Partial: eval.NewTally(2048)}))

	midway := false
	for limit := int64(2); ; limit += limit / 2 {
		ctx := new(countdown)
		ctx.Context, ctx.cancel = context.WithCancel(t.Context())
		ctx.left.Store(limit)
		err := Work(ctx, r.Dir)
		ctx.cancel()
		pieces, done := r.finished()
		if done {
			if pieces.Summary.Games != 100 || pieces.Summary.MeanScore != whole.Summary.MeanScore || !reflect.DeepEqual(pieces.Summary.Reach, whole.Summary.Reach) {
				t.Errorf("got %+v, want %+v", pieces.Summary, whole.Summary)
			}
			break
		} else if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		midway = midway || pieces.Partial.Games > 0
	}
	if !midway {
		t.Error("no stop fell in the middle of the evaluation")
	}
}
