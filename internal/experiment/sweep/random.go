package sweep

import (
	"math"
	"strconv"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/rng"
)

// random is a random search: each trial draws every key from its list or range.
type random struct {
	Trials int       `yaml:"trials" min:"0" max:"10000"`
	Seed   int64     `yaml:"seed" min:"0"`
	Keys   yaml.Node `yaml:"keys"`
}

// span is a range of numbers to draw from.
type span struct {
	Min   *float64 `yaml:"min"`
	Max   *float64 `yaml:"max"`
	Log   bool     `yaml:"log"`
	Whole bool     `yaml:"whole"`
}

func isRange(mapping *yaml.Node) bool {
	for key := range yamlfile.Pairs(mapping) {
		if key.Value == "min" || key.Value == "max" {
			return true
		}
	}
	return false
}

// drawTrials gives each trial its own stream, so that asking for more trials keeps the first ones.
func (s *source) drawTrials(keys []assignment) (axis, error) {
	trials := make(axis, s.Random.Trials)
	streams := make([]rng.Stream, len(trials))
	for i := range streams {
		streams[i] = rng.Stream(rng.Seed(uint64(s.Random.Seed), rng.Choices, uint64(i)))
	}
	for _, leaf := range keys {
		draw, err := s.drawer(leaf)
		if err != nil {
			return nil, err
		}
		for i := range trials {
			trials[i] = append(trials[i], assignment{leaf.key, draw(&streams[i])})
		}
	}
	return trials, nil
}

func (s *source) drawer(leaf assignment) (func(*rng.Stream) *yaml.Node, error) {
	if leaf.value.Kind != yaml.MappingNode {
		items := leaf.value.Content
		return func(stream *rng.Stream) *yaml.Node { return items[stream.Below(len(items))] }, s.checkList(leaf)
	}
	var r span
	if err := yamlfile.Decode(new(yamlfile.Decoder), s.path, leaf.value, &r); err != nil {
		return nil, err
	}
	switch {
	case r.Min == nil || r.Max == nil || *r.Min >= *r.Max:
		return nil, s.errorAt(leaf.key, leaf.key.Value, "a range needs a min and a larger max")
	case r.Log && *r.Min <= 0:
		return nil, s.errorAt(leaf.key, leaf.key.Value, "a log range needs a min above 0")
	case r.Whole && (*r.Min != math.Floor(*r.Min) || *r.Max != math.Floor(*r.Max)):
		return nil, s.errorAt(leaf.key, leaf.key.Value, "a range of whole numbers needs a whole min and max")
	}
	return func(stream *rng.Stream) *yaml.Node {
		// The exponent keeps 1.234 from being taken for a count with a dot between thousands.
		return &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.FormatFloat(r.at(stream.Float()), 'e', -1, 64), Line: leaf.key.Line}
	}, nil
}

// at returns the number that lies a share of the way through the range, with no more digits than tell draws apart.
func (r span) at(share float64) float64 {
	low, high := *r.Min, *r.Max
	if r.Whole {
		high++
	}
	x := low + share*(high-low)
	if r.Log {
		x = low * math.Pow(high/low, share)
	}
	if r.Whole {
		x = math.Floor(x)
	} else {
		digits := 3 + max(0, int(math.Round(math.Log10(max(-low, high)/(high-low)))))
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // it is a number
	}
	return max(*r.Min, min(*r.Max, x))
}
