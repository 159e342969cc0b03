package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// decodeMetadata gives the verdicts of testdata/verdicts.json, as the JavaScript client does.
func (f *File) decodeMetadata(metadata map[string]string) (err error) {
	m := &f.Header
	m.Config = metadata["config"]
	if m.DType, err = ParseDType(metadata["dtype"]); err != nil {
		return err
	}
	if err := f.checkLayout(); err != nil {
		return err
	}
	if decodeMember(metadata, "training", &m.Training) != nil {
		m.Training = Training{} // playing does not need it
	}
	if m.Rules, err = decodeRules(metadata); err != nil {
		return err
	}
	if m.Objective, err = decodeObjective(metadata, m.Rules); err != nil {
		return err
	}
	plan, known := kinds[metadata["kind"]]
	if !known {
		return fmt.Errorf("%.20q is not a kind of network that this program knows", metadata["kind"])
	}
	var network json.RawMessage
	if err := decodeMember(metadata, "network", &network); err != nil {
		return err
	}
	f.blueprint, err = plan(network, m.Rules)
	return err
}

func decodeRules(metadata map[string]string) (rules board.Rules, err error) {
	var given map[string]json.RawMessage
	if err := cmp.Or(decodeMember(metadata, "rules", &given), decodeMember(metadata, "rules", &rules)); err != nil {
		return rules, err
	}
	if given["four_chance"] == nil && given["spawns"] == nil { // a chance of 0 is not what its author meant
		return rules, errors.New("rules: four_chance is missing")
	}
	return rules, nil
}

func decodeObjective(metadata map[string]string, rules board.Rules) (*reward.Objective, error) {
	var spec reward.Spec
	if err := decodeMember(metadata, "objective", &spec); err != nil {
		return nil, err
	}
	objective, err := reward.New(spec, rules)
	if err != nil {
		return nil, err
	}
	// The output function follows from the terms. What the file says of it must agree.
	want := objective.Output()
	stored := struct{ Output reward.Output }{want}
	if err := decodeMember(metadata, "objective", &stored); err != nil {
		return nil, err
	}
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) <= 1e-5*float64(want.High-want.Low) }
	if got := stored.Output; got.Logistic != want.Logistic || want.Logistic && (!near(got.Low, want.Low) || !near(got.High, want.High)) {
		return nil, fmt.Errorf("the objective's output does not fit its terms, which give logistic %t, low %v and high %v", want.Logistic, want.Low, want.High)
	}
	return objective, nil
}

// decodeMember reads a member of the metadata that is itself JSON.
func decodeMember[T any](metadata map[string]string, key string, into *T) error {
	text, found := metadata[key]
	if !found {
		return fmt.Errorf("%s is missing", key)
	}
	var tree any
	err := json.Unmarshal([]byte(text), &tree)
	if err == nil {
		err = normalise(tree)
	}
	if err == nil {
		plain, _ := json.Marshal(tree) // it writes 2048.0 as 2048, which an int can then take
		err = json.Unmarshal(plain, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

// normalise keeps encoding/json from reading what other languages would not: "Rows" as rows, or null as 0.
func normalise(tree any) error {
	switch tree := tree.(type) {
	case map[string]any:
		for key, value := range tree {
			if value == nil || key != strings.ToLower(key) {
				delete(tree, key)
			} else if err := normalise(value); err != nil {
				return err
			}
		}
	case []any:
		for _, item := range tree {
			if item == nil {
				return errors.New("a list holds null")
			}
			if err := normalise(item); err != nil {
				return err
			}
		}
	}
	return nil
}
