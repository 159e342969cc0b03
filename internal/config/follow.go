package config

import (
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// tileKey matches the settings that mark a stage on the way to the goal, in a recipe or in one of its steps.
var tileKey = regexp.MustCompile(`^(steps\.\d+\.set\.)?(objective\.(goal|downgrade|downgrade_gap)|(objective|train)\.phases\.\d+\.from|train\.starts\.(tile|cycle))$`)

// outgrows reports whether the rules call for other settings than those of the usual game.
func (c *Config) outgrows() bool {
	rules := c.Rules.Board()
	return rules.Validate() == nil && (rules.Wide() || c.Objective.Goal != 0 && c.Objective.Goal < rules.Goal)
}

// leastRadix returns the radix that tells apart the tiles which matter in the game.
func (c *Config) leastRadix() int {
	const forLongGames = 18 // up to 131072
	least := bits.Len(uint(c.Rules.Goal))
	if c.Objective.Goal == 0 && c.Rules.Rows*c.Rules.Columns > board.Cells && c.Network.Tuples.Preset != "" {
		return max(least, forLongGames)
	}
	return least
}

// following returns a recipe for one game as it would be written for another:
// its tiles keep their ratio to the goal, and its radix is large enough.
func following(recipe Overlay, from, to *Config) Overlay {
	return Overlay{recipe.Source, rewritten(recipe.Node, "", func(key, text string) string {
		number, err := yamlfile.ParseCount(text)
		switch {
		case err != nil || number <= 0 || number > board.MaxTile:
			return text
		case key == "network.radix":
			number = max(number, int64(to.leastRadix()))
		case tileKey.MatchString(key) && board.IsTile(from.Rules.Goal):
			number = max(2, min(board.MaxTile, number*int64(to.Rules.Goal)/int64(from.Rules.Goal)))
		default:
			return text
		}
		return strconv.FormatInt(number, 10)
	})}
}

// yieldTo drops what a recipe chose for its own rules and budget, where overlays have changed those.
func (c *Config) yieldTo(overlays []Overlay) {
	if (mentions(overlays, "rules.four_chance") || mentions(overlays, "rules.spawns")) && !mentions(overlays, "train.spawns") &&
		!slices.Equal(c.Rules.Board().NewTiles(), board.Standard().NewTiles()) {
		c.Train.Spawns, c.Train.SpawnsShare = Spawns{}, defaultPractice().SpawnsShare
	}
	lifted := mentions(overlays, "train.time") || mentions(overlays, "train.moves") || mentions(overlays, "train.episodes")
	if lifted && c.Train.Budget == (Budget{}) && c.Train.Schedule.Moves == 0 && !mentions(overlays, "train.schedule") {
		c.Train.Schedule = Default().Train.Schedule
	}
}

// rewritten copies a tree, passing each value with its dotted key through a function.
func rewritten(node *yaml.Node, key string, change func(key, text string) string) *yaml.Node {
	copied := *node
	if copied.Content = nil; node.Kind == yaml.ScalarNode {
		copied.Value = change(key, node.Value)
	}
	for i, child := range node.Content {
		switch {
		case node.Kind != yaml.MappingNode:
			child = rewritten(child, key+"."+strconv.Itoa(i), change)
		case i%2 == 1:
			child = rewritten(child, strings.TrimPrefix(key+"."+node.Content[i-1].Value, "."), change)
		}
		copied.Content = append(copied.Content, child)
	}
	return &copied
}

// mentions reports whether any of the layers sets a key, or one within it.
func mentions(layers []Overlay, key string) (found bool) {
	for _, layer := range layers {
		rewritten(layer.Node, "", func(other, text string) string {
			found = found || Change{Key: other}.Under(key)
			return text
		})
	}
	return found
}
