// Package web is the play page and the move API. docs/play.md and docs/moves.md describe them.
package web

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// grace is how long requests may go on once the server is told to stop.
	grace = 2 * time.Second
	// transferTime bounds the reading of a request.
	transferTime = 10 * time.Second
	idleTime     = time.Minute
	maxHeader    = 64 << 10
)

var errStopping = errors.New("the server is stopping")

// Options say what to serve, and to whom.
type Options struct {
	Site    Site
	API     API
	Origins Origins
}

// Run serves until ctx ends. It returns only when no request is using the agent any more.
func Run(ctx context.Context, listener net.Listener, options Options) error {
	mux := http.NewServeMux()
	mux.Handle("/v1/move", newMoveHandler(options.API))
	mux.Handle("/", options.Site)
	address, _ := listener.Addr().(*net.TCPAddr)
	handler := options.Origins.guard(mux, address != nil && address.IP.IsLoopback())

	requests, abandon := context.WithCancelCause(context.Background())
	defer abandon(nil)
	var connections sync.WaitGroup
	server := &http.Server{
		Handler: handler, ReadTimeout: transferTime, IdleTimeout: idleTime, MaxHeaderBytes: maxHeader,
		BaseContext: func(net.Listener) context.Context { return requests },
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				connections.Add(1)
			case http.StateClosed:
				connections.Done()
			}
		},
	}
	served := make(chan error, 1)
	go func() { served <- server.Serve(listener) }()
	var err error
	select {
	case err = <-served:
	case <-ctx.Done():
	}

	// Searches that outlast the grace get a moment more, to say why they end.
	defer time.AfterFunc(grace, func() { abandon(errStopping) }).Stop()
	closing, cancel := context.WithTimeout(context.Background(), grace+grace/4)
	defer cancel()
	if server.Shutdown(closing) != nil {
		_ = server.Close() // it fails only to close the listener again
	}
	connections.Wait()
	return err
}

func writeJSON[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

func writeError(w http.ResponseWriter, status int, err error) {
	writeJSON(w, status, map[string]string{"error": err.Error()})
}
