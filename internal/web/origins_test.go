package web

import (
	"net/http"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/internal/fault"
)

const allowOrigin = "Access-Control-Allow-Origin"

func TestOtherOriginsAreRefusedUnlessAllowed(t *testing.T) {
	const game, other = "https://game.example", "https://other.example"
	for _, c := range []struct {
		allowed Origins
		origin  string
		want    bool
	}{
		{nil, game, false}, {nil, "null", false}, {nil, "http://127.0.0.1:1", false},
		{Origins{game}, game, true}, {Origins{game}, other, false}, {Origins{game}, game + ":8443", false},
		{Origins{"*"}, other, true},
	} {
		s := start(t, func(o *Options) { o.Origins = c.allowed })
		preflight := s.ask(http.MethodOptions, "/v1/move", "", "Origin", c.origin, "Access-Control-Request-Method", "POST",
			"Access-Control-Request-Headers", "Content-Type")
		for status, r := range map[int]reply{http.StatusNoContent: preflight, http.StatusOK: s.move(request, "Origin", c.origin)} {
			if !c.want {
				r.wantError(t, http.StatusForbidden, "--allow-origin")
			}
			if c.want && r.status != status || (r.header.Get(allowOrigin) == c.origin) != c.want {
				t.Errorf("%+v: got %d %v", c, r.status, r.header)
			}
		}
		if r := s.move(request, "Origin", s.url); r.status != http.StatusOK {
			t.Errorf("its own page got %d", r.status)
		}
	}
}

func TestLoopbackAnswersOnlyToItsOwnNames(t *testing.T) {
	s := start(t, func(o *Options) { o.Origins = Origins{"https://proxy.example"} })
	for host, want := range map[string]int{
		"localhost:2048": 200, "game.localhost": 200, "[::1]:2048": 200, "proxy.example": 200,
		"other.example:2048": 403, "notlocalhost": 403,
	} {
		if r := s.move(request, "Host", host, "Origin", "http://"+host); r.status != want {
			t.Errorf("%s: got %d, want %d", host, r.status, want)
		}
	}
}

func TestParseOrigins(t *testing.T) {
	got, err := ParseOrigins([]string{"HTTP://Localhost:5173/", " https://game.example:443", "http://game.example:8080", "*", "null"})
	if want := (Origins{"http://localhost:5173", "https://game.example", "http://game.example:8080", "*", "null"}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, text := range []string{"", "localhost:5173", "game.example", "https://game.example/play", "https://*.example"} {
		if _, err := ParseOrigins([]string{text}); !fault.IsInput(err) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
