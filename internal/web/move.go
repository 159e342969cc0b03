package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"time"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/textfile"
	"github.com/rl2048/rl2048/internal/player"
)

const maxBody = 16 << 10

// API says how to answer POST /v1/move.
type API struct {
	Rules board.Rules
	// Advise may run on several goroutines at once, and must return soon after
	// ctx ends. A depth of 0 is the default.
	Advise func(ctx context.Context, b grid.Grid, depth int) (player.Advice, error)
	// MaxDepth is the deepest search that a request may ask for by number.
	MaxDepth int
	// Timeout bounds a request's wait for its turn together with its search.
	Timeout time.Duration
}

type moveHandler struct {
	API
	// lanes lets each depth run one search on each core, so that no request waits behind deeper ones.
	lanes map[int]chan struct{}
}

func newMoveHandler(api API) *moveHandler {
	h := &moveHandler{api, map[int]chan struct{}{search.Auto: make(chan struct{}, runtime.GOMAXPROCS(0))}}
	for depth := range api.MaxDepth + 1 {
		h.lanes[depth] = make(chan struct{}, runtime.GOMAXPROCS(0))
	}
	return h
}

func (h *moveHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		writeError(w, http.StatusMethodNotAllowed, fmt.Errorf(`use POST, with a body such as {"board": [%d tile values]}`, h.Rules.Cells()))
		return
	}
	body, err := io.ReadAll(textfile.NewReader(http.MaxBytesReader(w, r.Body, maxBody)))
	if errors.As(err, new(*http.MaxBytesError)) {
		writeError(w, http.StatusRequestEntityTooLarge, fmt.Errorf("the body is larger than the limit of %d bytes", maxBody))
		return
	}
	var q question
	if err == nil {
		q, err = h.parse(body)
	}
	if err != nil {
		writeError(w, http.StatusBadRequest, err)
		return
	}

	late := fmt.Errorf("the search did not end within the limit of %v: ask for less depth", h.Timeout)
	ctx, cancel := context.WithTimeoutCause(r.Context(), h.Timeout, late)
	defer cancel()
	switch answer, err := h.answer(ctx, q); {
	case ctx.Err() != nil: // a search that was stopped has no values
		writeError(w, http.StatusServiceUnavailable, context.Cause(ctx))
	case err != nil:
		writeError(w, http.StatusInternalServerError, err)
	default:
		writeJSON(w, http.StatusOK, answer)
	}
}

func (h *moveHandler) answer(ctx context.Context, q question) (player.Advice, error) {
	lane := h.lanes[q.depth]
	select {
	case lane <- struct{}{}:
		defer func() { <-lane }()
		return h.Advise(ctx, q.board, q.depth)
	case <-ctx.Done():
		return player.Advice{}, context.Cause(ctx)
	}
}
