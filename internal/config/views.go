package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/ntuple"
)

// radixView names the view that network.radix describes.
const radixView = "radix"

// usualViews are those that a config can name without defining them. Saved runs name them too, so they must not change.
var usualViews = Views{
	"low":   ntuple.Between(2, 1024),
	"small": ntuple.Between(2, 128),
	"upper": append(ntuple.View{2}, ntuple.Between(32, 1024)...),
	"mid":   ntuple.Between(64, 4096),
	"high":  ntuple.Between(512, 32768),
}

// Views holds views by their names.
type Views map[string]ntuple.View

// FromNode reads names with their lists of tiles.
func (v *Views) FromNode(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return errors.New("expected names with lists of tiles, as in {coarse: [2, 16, 128]}")
	}
	*v = Views{}
	for name, tiles := range yamlfile.Pairs(node) {
		view, err := viewOf(tiles)
		if name.Value == radixView {
			err = errors.New("that name stands for network.radix")
		}
		if err != nil {
			return fmt.Errorf("view %.40q: %w", name.Value, err)
		}
		(*v)[name.Value] = view
	}
	return nil
}

func viewOf(tiles *yaml.Node) (view ntuple.View, err error) {
	if tiles.Kind != yaml.SequenceNode {
		return nil, errors.New("expected a list of the tiles at which a new symbol begins, as in [2, 16, 128]")
	}
	for _, item := range tiles.Content {
		tile, err := yamlfile.ParseCount(item.Value)
		if err != nil || tile != int64(int32(tile)) {
			return nil, fmt.Errorf("%.20q is not a tile", item.Value)
		}
		view = append(view, int(tile))
	}
	return view, view.Validate()
}

// MarshalYAML writes each view on a line.
func (v Views) MarshalYAML() (any, error) { return onLines(map[string]ntuple.View(v)) }

// view returns the view of a name, or nil. The config's own come before the usual ones.
func (n *Network) view(name string) ntuple.View {
	if name == radixView {
		return (&ntuple.Shape{Radix: n.Radix}).View(0)
	}
	if own, found := n.Views[name]; found {
		return own
	}
	return usualViews[name]
}

func (n *Network) namesViews() bool { return n.Tuples.Groups != nil || n.AfterGoal.Groups != nil }

func (n *Network) readsRadix() bool {
	return slices.ContainsFunc(slices.Concat(n.Tuples.groups(), n.AfterGoal.groups()), func(g Group) bool { return g.View == radixView })
}

func (n *Network) validateViews(d *yamlfile.Decoder, key string, tuples Tuples) error {
	for _, group := range tuples.Groups {
		if n.view(group.View) == nil {
			names := slices.Concat(slices.Sorted(maps.Keys(n.Views)), slices.Sorted(maps.Keys(usualViews)), []string{radixView})
			return d.Errorf(key, "%.40q is not a view (%s): network.views can define it", group.View, strings.Join(names, ", "))
		}
	}
	return nil
}
