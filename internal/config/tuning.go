package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/env/reward"
)

// These are the keys that a document chooses for one set of rules. Under other rules they are set aside, and derived.
var (
	networkKeys  = []string{"network.tuples", "network.views", "network.radix", "network.stages", "network.after_goal", "train.after_goal"}
	tileKeys     = []string{"objective.downgrade", "objective.downgrade_gap", "train.phases", "train.starts.tile", "train.starts.cycle"}
	newTileKeys  = []string{"train.spawns", "train.spawns_share", "train.phases.N.spawns"}
	learningKeys = slices.Concat(newTileKeys, []string{"objective.discount", "network.initial", "train.alpha", "train.boost",
		"train.sample", "train.coherence", "train.reset_coherence", "train.starts", "train.drills", "train.stretches", "train.crowding"})
)

// following is a config's documents as they apply under its final rules, over defaults that follow from those.
type following struct {
	defaults            Config
	documents, overlays []Overlay
	forWins             bool // some document was tuned to win
	needs               needs
	notes               []string
}

// tuning is what one document was written for.
type tuning struct {
	// Config holds the settings up to this document, under the rules that it was written for.
	Config
	// declared tells that it has the key tuned_for, and forWins that this names a goal.
	declared, forWins bool
	// sized tells that it names its board, one way or the other.
	sized bool
	// stated is the rules in force after it.
	stated Rules
}

func follow(chain []document, overlays []Overlay) (*following, error) {
	f, err := setAside(Default(), chain, overlays)
	if err != nil {
		return nil, err
	}
	return f, f.derive()
}

// setAside drops what does not fit the final rules: those of start, as the documents and the overlays change them.
func setAside(start Config, chain []document, overlays []Overlay) (*following, error) {
	f := &following{defaults: Default(), overlays: overlays}
	tunings, err := f.readTunings(chain)
	if err != nil {
		return nil, err
	}
	final, _, err := decode(start, slices.Concat(f.documents, overlays))
	if err != nil || final.Rules.Board().Validate() != nil {
		return f, err // resolve says what is wrong with the rules
	}

	for i, t := range tunings {
		if t.declared && !t.Rules.sameSize(final.Rules) {
			f.defaults.Rules.Goal = final.Rules.Board().SuitableGoal()
			if !t.stated.sameSize(final.Rules) {
				f.documents[i] = f.documents[i].without("rules.goal")
			}
		}
	}
	if !mentions("rules.goal", slices.Concat(f.documents, overlays)...) && f.defaults.Rules.Goal != Default().Rules.Goal {
		final.Rules.Goal = f.defaults.Rules.Goal
	}

	for i, t := range tunings {
		kept := f.documents[i].without(t.misfits(&final, &f.needs)...)
		if lost := missing(kept, f.documents[i]); len(lost) > 0 && !chain[i].builtIn {
			f.notes = append(f.notes, fmt.Sprintf("%s was written for other rules, so these of its settings follow from the rules instead: %s.",
				kept.Source, strings.Join(lost, ", ")))
		}
		f.documents[i], f.forWins = kept, f.forWins || t.forWins
	}
	return f, nil
}

// readTunings also sets the documents, without their headers.
func (f *following) readTunings(chain []document) (tunings []tuning, err error) {
	config := Default()
	for _, d := range chain {
		h, _, err := d.header()
		if err != nil {
			return nil, err
		}
		settings := d.without(headerKeys...)
		// An error may come only of a base that is left out, as on resuming. A real one shows again later.
		config, _, _ = decode(config, []Overlay{settings})
		t := tuning{Config: config, stated: config.Rules, declared: mentions("tuned_for", d.Overlay), forWins: mentions("tuned_for.goal", d.Overlay)}
		if t.sized = t.declared || mentions("rules.rows", settings) || mentions("rules.columns", settings); t.declared {
			t.Rules = h.TunedFor
		}
		f.documents, tunings = append(f.documents, settings), append(tunings, t)
	}
	return tunings, nil
}

// misfits returns the keys of the document that do not fit the final config's rules, and notes what must take their place.
func (t *tuning) misfits(final *Config, needs *needs) (keys []string) {
	rules, own := final.Rules.Board(), t.Rules.Board()
	moved := t.sized && !t.Rules.sameSize(final.Rules)
	outgrown := rules.Goal > own.Goal && t.Objective.Goal != 0 && t.Objective.Goal < rules.Goal
	if outgrown || moved && (t.forWins || t.Objective.Goal != 0) {
		keys, needs.goal = append(keys, "objective.goal"), true
	}
	if !slices.Equal(rules.NewTiles(), own.NewTiles()) {
		keys = append(keys, newTileKeys...)
	}
	if t.forWins && rules.Goal != own.Goal {
		keys = append(keys, "train.phases")
	}
	if t.declared && moved {
		keys = append(keys, tileKeys...)
	}
	if t.forWins && moved && final.Objective.Kind == reward.KindRisk && !final.IsNeural() {
		keys, needs.learning = append(keys, learningKeys...), true
	}

	moving := t.Config // the tuples before the goal must then play up to the new one
	moving.Objective.Goal = rules.Goal
	blind := (outgrown || t.declared && rules.Goal > own.Goal) && moving.LargestTile() < rules.Goal/2
	if !final.IsNeural() && t.needsAnotherNetwork(final, moved, blind) {
		if t.Objective.Kind == reward.KindScore {
			keys = append(keys, "network.initial")
		}
		shape := t.Shape()
		keys, needs.network, needs.ownWeights = append(keys, networkKeys...), true, shape.Weights()
	} else if blind {
		keys, needs.radix = append(keys, "network.radix"), true
	}
	return keys
}

func (t *tuning) needsAnotherNetwork(final *Config, moved, blind bool) bool {
	if !t.declared {
		return moved && t.Network.Tuples.Preset == "" // a preset has a meaning on every board
	}
	// Views of small tiles see nothing of large new ones.
	const leeway = 4
	_, largestNew := final.Rules.Board().NewTileRange()
	_, ownLargestNew := t.Rules.Board().NewTileRange()
	return moved || final.Network.From == "" && (blind || largestNew > leeway*ownLargestNew)
}

func (r Rules) sameSize(other Rules) bool { return r.Rows == other.Rows && r.Columns == other.Columns }

// missing lists the settings that one overlay lacks of another, each by its first two words.
func missing(part, whole Overlay) (keys []string) {
	kept := Keys([]Overlay{part})
	for _, key := range Keys([]Overlay{whole}) {
		if words := strings.Split(key, "."); !slices.Contains(kept, key) {
			keys = append(keys, strings.Join(words[:min(2, len(words))], "."))
		}
	}
	return slices.Compact(keys)
}
