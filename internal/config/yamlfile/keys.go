package yamlfile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"
)

// Keys lists the dotted keys of a struct. The items of a list of mappings appear as N.
func Keys[T any]() []string { return keysOf(reflect.TypeFor[T](), "", false) }

func keysOf(section reflect.Type, prefix string, withSections bool) []string {
	var keys []string
	for _, field := range fields(section) {
		key := prefix + fieldName(field)
		var inner []string
		if isSection(field.Type) {
			inner = keysOf(field.Type, key+".", withSections)
		} else if field.Type.Kind() == reflect.Slice && isSection(field.Type.Elem()) {
			inner = keysOf(field.Type.Elem(), key+".N.", withSections)
		}
		if inner == nil || withSections {
			keys = append(keys, key)
		}
		keys = append(keys, inner...)
	}
	return keys
}

// nearestKey prefers a key with a small misspelling, then one of that name in another section.
func nearestKey(root reflect.Type, key string) string {
	key = key[:min(len(key), 100)]
	last := func(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }
	distance := func(known string) int {
		return min(levenshtein.ComputeDistance(key, known), 3+2*levenshtein.ComputeDistance(last(key), last(known)))
	}
	return slices.MinFunc(keysOf(root, "", true), func(a, b string) int { return distance(a) - distance(b) })
}

// Flatten returns the text of each value in a struct, by its dotted key. A list of values is one value.
func Flatten[T any](settings *T) (map[string]string, error) {
	var root yaml.Node
	if err := root.Encode(settings); err != nil {
		return nil, err
	}
	values := map[string]string{}
	flatten(&root, "", values)
	return values, nil
}

func flatten(node *yaml.Node, key string, values map[string]string) {
	switch {
	case node.Kind == yaml.MappingNode:
		for name, value := range Pairs(node) {
			flatten(value, strings.TrimPrefix(key+"."+name.Value, "."), values)
		}
	case len(node.Content) > 0 && node.Content[0].Kind == yaml.MappingNode:
		for i, item := range node.Content {
			flatten(item, key+"."+strconv.Itoa(i), values)
		}
	default:
		values[key] = inline(node)
	}
}

func inline(node *yaml.Node) string {
	if node.Kind == yaml.ScalarNode {
		return node.Value
	}
	items := make([]string, len(node.Content))
	for i, item := range node.Content {
		items[i] = inline(item)
	}
	return fmt.Sprintf("[%s]", strings.Join(items, ", "))
}

func isSection(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != reflect.TypeFor[yaml.Node]() &&
		!reflect.PointerTo(t).Implements(reflect.TypeFor[Unmarshaler]())
}

// fields lists a struct's settings, with those of embedded structs in their place.
func fields(section reflect.Type) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(section), func(f reflect.StructField) bool { return fieldName(f) == "" })
}

func fieldName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
	return name
}

// Differing lists, in order, the keys whose values are not the same in all of some results of [Flatten].
func Differing(flat ...map[string]string) []string {
	differs := map[string]bool{}
	for _, values := range flat {
		for _, either := range []map[string]string{flat[0], values} {
			for key := range either {
				if flat[0][key] != values[key] {
					differs[key] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(differs))
}
