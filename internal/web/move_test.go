package web

import (
	"context"
	"net/http"
	"runtime"
	"sync"
	"testing"

	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/player"
)

func TestAShallowRequestDoesNotWaitForDeepOnes(t *testing.T) {
	cores := runtime.GOMAXPROCS(0)
	begun, release := make(chan struct{}, 2*cores), make(chan struct{})
	s := start(t, func(o *Options) {
		o.API.Advise = func(ctx context.Context, b grid.Grid, depth int) (player.Advice, error) {
			if depth == 3 {
				begun <- struct{}{}
				<-release
			}
			return echo(ctx, b, depth)
		}
	})
	var deep sync.WaitGroup
	for range 2 * cores {
		deep.Go(func() { s.move(`{"depth": 3, "board": ` + flat + "}") })
	}
	for range cores {
		<-begun
	}
	for _, depth := range []string{"1", "2", "null", `"auto"`} {
		if r := s.move(`{"depth": ` + depth + `, "board": ` + flat + "}"); r.status != http.StatusOK {
			t.Errorf("depth %s got %d %s", depth, r.status, r.body)
		}
	}
	close(release)
	deep.Wait()
}
