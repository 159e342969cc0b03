package web

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/player"
)

const (
	flat    = "[2,2,4,0, 0,0,0,0, 0,8,0,0, 0,0,0,2]"
	request = `{"board": ` + flat + "}"
)

// echo answers with the question: the board as the afterstate of up, and the depth as its value.
func echo(_ context.Context, b grid.Grid, depth int) (a player.Advice, _ error) {
	a.Moves.Up = &player.Option{After: b.Tiles(board.Standard()), Value: float32(depth)}
	return a, nil
}

type testServer struct {
	t    *testing.T
	url  string
	stop func()
}

func start(t *testing.T, change func(*Options)) *testServer {
	site, err := NewSite(Page{Rules: board.Standard(), Model: []byte("weights")})
	if err != nil {
		t.Fatal(err)
	}
	options := Options{Site: site, API: API{Rules: board.Standard(), Advise: echo, MaxDepth: 3, Timeout: time.Minute}}
	if change != nil {
		change(&options)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- Run(ctx, listener, options) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return &testServer{t, "http://" + listener.Addr().String(), stop}
}

type reply struct {
	status int
	header http.Header
	body   string
}

// ask sends a request with headers given as names and values in turn.
func (s *testServer) ask(method, path, body string, headers ...string) reply {
	r, _ := http.NewRequest(method, s.url+path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host, r.Close = r.Header.Get("Host"), true
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		s.t.Error(err)
		return reply{}
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, string(text)}
}

func (s *testServer) move(body string, headers ...string) reply {
	return s.ask(http.MethodPost, "/v1/move", body, headers...)
}

func (r reply) wantError(t *testing.T, status int, part string) {
	t.Helper()
	var body struct{ Error string }
	err := json.Unmarshal([]byte(r.body), &body)
	if err != nil || r.status != status || r.header.Get("Content-Type") != "application/json" || !strings.Contains(body.Error, part) {
		t.Errorf("got %d %s, want %d and a JSON error with %q", r.status, r.body, status, part)
	}
}

func TestEverySpellingOfARequestAsksTheSame(t *testing.T) {
	s := start(t, nil)
	for body, depth := range map[string]int{
		request:                                  0,
		"\ufeff" + request + "\r\n":              0,
		`{"board": ` + flat + `, "depth": null}`: 0,
		`{"depth": 3, "board": ` + flat + `}`:    3,
		`{"board": [[2,2,4,0],[0,0,0,0],[0,8,0,0],[0,0,0,2]], "depth": "2"}`: 2,
		`{"board": [2.0,2,4,null,0,0,0,0,0,8,0,0,0,0,0,2], "depth": "auto"}`: search.Auto,
		`{"board": "2 2 4 .\n. . . .\n. 8 . .\n. . . 2"}`:                    0,
	} {
		var got player.Advice
		want := player.Option{After: []int{2, 2, 4, 9: 8, 15: 2}, Value: float32(depth)}
		if r := s.move(body); json.Unmarshal([]byte(r.body), &got) != nil || r.status != http.StatusOK || !reflect.DeepEqual(*got.Moves.Up, want) {
			t.Errorf("%s: got %d %s", body, r.status, r.body)
		}
	}
}

func TestBadRequestsGetJSONErrors(t *testing.T) {
	s := start(t, nil)
	for body, part := range map[string]string{
		"":                         "not JSON",
		request[:20]:               "not JSON",
		request + request:          "not JSON",
		strings.Repeat("[", 12000): "not JSON",
		flat:                       `an object with a "board"`,
		"null":                     `an object with a "board"`,
		`{"board": [2,2]}`:         "has 2 cells",
		`{"board": {"cells": 1}}`:  "a board is a list",
		`{"board": [3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]}`:         "row 1, column 1: 3 is not a tile",
		`{"board": [[2,2,4,0],[0,0,0],[0,0,8,0,0],[0,0,0,2]]}`: "row 2 has 3 cells",
		`{"board": ` + flat + `, "dept": 2}`:                   `"dept" is not a key`,
		`{"board": ` + flat + `, "depth": 4}`:                  "limit of 3",
		`{"board": ` + flat + `, "depth": 0}`:                  "depth 0",
		`{"board": ` + flat + `, "depth": -1}`:                 "depth -1",
		`{"board": ` + flat + `, "depth": 1.5}`:                "depth 1.5",
	} {
		s.move(body).wantError(t, http.StatusBadRequest, part)
	}
	s.move(request+strings.Repeat(" ", maxBody)).wantError(t, http.StatusRequestEntityTooLarge, "limit of 16384 bytes")
	s.ask(http.MethodGet, "/v1/move", "").wantError(t, http.StatusMethodNotAllowed, "use POST")
	s.ask(http.MethodPost, "/", request).wantError(t, http.StatusMethodNotAllowed, "/v1/move")
	s.ask(http.MethodPost, "/v2/move", request).wantError(t, http.StatusNotFound, "/v1/move")
}

func TestSlowSearchesAreCutOffAndShareTheCores(t *testing.T) {
	var running atomic.Int32
	s := start(t, func(o *Options) {
		o.API.Timeout = 50 * time.Millisecond
		o.API.Advise = func(ctx context.Context, b grid.Grid, depth int) (player.Advice, error) {
			defer running.Add(-1)
			if n := int(running.Add(1)); n > runtime.GOMAXPROCS(0) {
				t.Errorf("%d searches run at once", n)
			}
			<-ctx.Done()
			return echo(ctx, b, depth)
		}
	})
	var clients sync.WaitGroup
	for range 3 * runtime.GOMAXPROCS(0) {
		clients.Go(func() { s.move(request).wantError(t, http.StatusServiceUnavailable, "limit of 50ms") })
	}
	clients.Wait()
}

func TestStoppingLetsARequestFinish(t *testing.T) {
	began, finish := make(chan struct{}), make(chan struct{})
	s := start(t, func(o *Options) {
		o.API.Advise = func(ctx context.Context, b grid.Grid, depth int) (player.Advice, error) {
			close(began)
			<-finish
			return echo(ctx, b, depth)
		}
	})
	replies := make(chan reply)
	go func() { replies <- s.move(request) }()
	<-began
	go s.stop()
	for { // until the listener has closed
		connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
		if err != nil {
			break
		}
		connection.Close()
		time.Sleep(time.Millisecond)
	}
	close(finish)
	if r := <-replies; r.status != http.StatusOK {
		t.Errorf("got %d %s", r.status, r.body)
	}
}

// The caller frees the weights when Run returns, so no search may outlive it.
func TestStoppingEndsALongSearchAndWaitsForIt(t *testing.T) {
	began := make(chan struct{})
	var ended atomic.Bool
	s := start(t, func(o *Options) {
		o.API.Advise = func(ctx context.Context, b grid.Grid, depth int) (player.Advice, error) {
			close(began)
			<-ctx.Done()
			time.Sleep(grace / 2)
			ended.Store(true)
			return echo(ctx, b, depth)
		}
	})
	connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	r, _ := http.NewRequest(http.MethodPost, s.url+"/v1/move", strings.NewReader(request))
	if err := r.Write(connection); err != nil {
		t.Fatal(err)
	}
	<-began
	if s.stop(); !ended.Load() {
		t.Error("Run returned during a search")
	}
}
