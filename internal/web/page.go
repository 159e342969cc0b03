package web

import (
	"cmp"
	"encoding/json"
	"strconv"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
)

const (
	modelName       = "model.safetensors"
	descriptionName = "play/site.json"
	// deepestChoice is the deepest search that the page offers unasked.
	deepestChoice = 3
)

// Page describes a play page.
type Page struct {
	Agent string
	Rules board.Rules
	// Model is the file that the browser plays. Without one, the page asks the move API.
	Model []byte
	// Fetch takes the place of Model in one of Others, which is read only when it is asked for.
	Fetch func() []byte
	// AfterWin tells that one of Others takes over once the game is won.
	AfterWin bool
	// NoJudge tells that the agent is not fit to grade a game, as most baselines are not.
	NoJudge bool
	// Depth is the one chosen at first; 0 is auto.
	Depth int
	// MaxDepth bounds the other choices. With 0 there is no choice.
	MaxDepth int
	// Labels names the tiles from 2 upwards.
	Labels []string
	// Others are models for other sizes of board, for reviews, for tiles that the agent cannot read, or for after the win.
	// The browser fetches one only when it is needed.
	Others []Page
}

// otherPath is where the model lies on another agent's page.
func (p *Page) otherPath() string {
	if p.AfterWin { // its name may be anything
		return "play/models/after-win.safetensors"
	}
	return "play/models/" + p.Agent + ".safetensors"
}

// description is play/site.json, which clients/js/play/settings.js reads.
type description struct {
	offer
	Labels      []string `json:"labels"`
	OtherModels []offer  `json:"other_models"`
}

// offer is an agent, as the page knows it.
type offer struct {
	Agent    string            `json:"agent"`
	Model    string            `json:"model"`
	Rules    board.Rules       `json:"rules"`
	Depths   []json.RawMessage `json:"depths"`
	Depth    json.RawMessage   `json:"depth"`
	NoJudge  bool              `json:"no_judge,omitzero"`
	AfterWin bool              `json:"after_win,omitzero"`
}

func (p *Page) description() description {
	s := description{offer: p.offer(), Labels: append([]string{}, p.Labels...), OtherModels: []offer{}}
	for _, other := range p.Others {
		o := other.offer()
		o.Model = other.otherPath()
		s.OtherModels = append(s.OtherModels, o)
	}
	return s
}

func (p *Page) offer() offer {
	chosen := cmp.Or(p.Depth, search.Auto)
	s := offer{
		Agent: p.Agent, Rules: p.Rules, Depths: []json.RawMessage{}, Depth: depthJSON(chosen),
		NoJudge: p.NoJudge, AfterWin: p.AfterWin,
	}
	if p.Model != nil {
		s.Model = modelName
	}
	for depth := 1; depth <= p.MaxDepth; depth++ {
		if depth <= deepestChoice || depth == chosen {
			s.Depths = append(s.Depths, depthJSON(depth))
		}
	}
	if p.MaxDepth > 0 {
		s.Depths = append(s.Depths, depthJSON(search.Auto))
	}
	return s
}

func depthJSON(depth int) json.RawMessage {
	if depth == search.Auto {
		return json.RawMessage(`"auto"`)
	}
	return json.RawMessage(strconv.Itoa(depth))
}
