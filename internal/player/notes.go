package player

import (
	"fmt"
	"slices"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/human"
)

// lossKey is the baselines' charge for a lost game, which only a search can find.
const lossKey = "loss"

// Notes returns remarks for the user, a sentence each, on what may not be as meant when the agents
// play so: a goal that is out of reach, a model trained for other rules, a setting without effect.
func (all Agents) Notes(rules board.Rules, options search.Options) (notes []string) {
	if why := human.OutOfReach(rules, rules.Goal); why != "" {
		notes = append(notes, "No game can be won: "+why+".")
	}
	for _, a := range all {
		notes = append(notes, a.notes(rules, options)...)
	}
	for _, option := range []struct {
		key   string
		given bool
		takes func(*Agent) bool
		whom  string
	}{
		{depthKey, options.Depth != 0, func(a *Agent) bool { return a.depth(rules, options) != 0 }, "agents that have a depth"},
		{cutoffKey, options.Cutoff != search.DefaultCutoff, func(a *Agent) bool { return a.searches(rules, options) }, "agents with a depth above 1"},
		{downgradeKey, options.Downgrade != 0, (*Agent).Trained, "models"},
	} {
		if option.given && !slices.ContainsFunc(all, func(a *Agent) bool { return option.takes(a) && !slices.Contains(a.given, option.key) }) {
			notes = append(notes, fmt.Sprintf("--%s has no effect: it is for %s, unless their names set it.", option.key, option.whom))
		}
	}
	return notes
}

func (a *Agent) notes(rules board.Rules, options search.Options) (notes []string) {
	name := human.Printable(a.Name)
	if own := a.Rules(); a.Trained() && own != rules {
		notes = append(notes, fmt.Sprintf("%s was trained for goal %d (%s); these games have goal %d (%s).",
			name, own.Goal, human.NewTiles(own), rules.Goal, human.NewTiles(rules)))
	}
	for _, key := range []string{cutoffKey, lossKey} {
		if slices.Contains(a.given, key) && !a.searches(rules, options) {
			notes = append(notes, fmt.Sprintf("%s: %s has no effect at depth 1.", name, key))
		}
	}
	return notes
}

func (a *Agent) depth(rules board.Rules, options search.Options) int {
	return a.Legs()[0].search(rules, a.over(options)).Depth
}

// searches reports whether the agent looks past the next move by expectimax.
func (a *Agent) searches(rules board.Rules, options search.Options) bool {
	depth := a.depth(rules, options)
	return depth > 1 || depth == search.Auto
}

// TileNote returns a remark for the user if the player took a tile of its games for a smaller one, and otherwise "".
func (p *Player) TileNote(gamesByLargestTile map[int]int64) string {
	tile := 0
	for largest := range gamesByLargestTile {
		tile = max(tile, largest)
	}
	if p.LargestTile == 0 || tile <= p.LargestTile {
		return ""
	}
	return fmt.Sprintf("%s cannot tell tiles above %d apart, and takes %d for %[2]d.", human.Printable(p.Name), p.LargestTile, tile)
}

// Note returns a remark for the user if a board was handed over, and otherwise "".
func (r *Rating) Note() string {
	if r.InPlaceOf == nil {
		return ""
	}
	if r.InPlaceOf.solved != nil {
		return fmt.Sprintf("No game by these rules makes such tiles, so %s rates the board in place of %s.", human.Printable(r.By.Name), r.InPlaceOf.Name)
	}
	return fmt.Sprintf("%s cannot tell tiles above %d apart, so %s rates the boards that have or make one.",
		human.Printable(r.InPlaceOf.Name), r.InPlaceOf.LargestTile, human.Printable(r.By.Name))
}
