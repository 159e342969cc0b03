package web

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
)

func TestThePageIsServedWithItsTypesAndTags(t *testing.T) {
	s := start(t, nil)
	for path, kind := range map[string]string{"/": "text/html", "/play/main.js": "javascript", "/src/index.js": "javascript", "/play/page.css": "text/css"} {
		if r := s.ask(http.MethodGet, path, ""); r.status != http.StatusOK || !strings.Contains(r.header.Get("Content-Type"), kind) {
			t.Errorf("%s: got %d %v", path, r.status, r.header)
		}
	}
	r := s.ask(http.MethodGet, "/"+modelName, "")
	if again := s.ask(http.MethodGet, "/"+modelName, "", "If-None-Match", r.header.Get("ETag")); r.body != "weights" || again.status != http.StatusNotModified {
		t.Errorf("got %q, and then %d", r.body, again.status)
	}
	s.ask(http.MethodGet, "/play/", "").wantError(t, http.StatusNotFound, "nothing at")
}

func TestDepthChoices(t *testing.T) {
	for want, page := range map[string]Page{
		`[[],"auto"]`:             {},
		`[[1,2,3,"auto"],"auto"]`: {MaxDepth: 5},
		`[[1,2,3,5,"auto"],5]`:    {MaxDepth: 5, Depth: 5},
		`[[1,"auto"],1]`:          {MaxDepth: 1, Depth: 1},
	} {
		s := page.description()
		if got, _ := json.Marshal([]any{s.Depths, s.Depth}); string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
