package yamlfile

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
)

// Decoder lays YAML over the defaults in a struct, and remembers where each key was set.
//
// Fields are named by their yaml tags, and may carry the tags min, max and
// oneof (words separated by spaces). A key with dots, such as train.alpha or
// steps.0.share, reaches into mappings and lists. Keys that begin with "x-"
// are ignored, as a place for anchors. A yaml.Node field keeps its tree, and a
// field that is an [Unmarshaler] reads its own.
type Decoder struct {
	places map[string]string
	source string
	lines  map[string]int // where the current source gave each value
	root   reflect.Type
}

// Unmarshaler is a type that reads itself from a node.
type Unmarshaler interface{ FromNode(*yaml.Node) error }

// Decode sets what node mentions and leaves the rest. Errors call it by the name source.
func Decode[T any](d *Decoder, source string, node *yaml.Node, into *T) error {
	if d.places == nil {
		d.places = map[string]string{"": source}
	}
	d.source, d.lines, d.root = source, map[string]int{}, reflect.TypeFor[T]()
	return d.value(node, reflect.ValueOf(into).Elem(), "", "")
}

// Errorf returns an error about a key, placed where it or its section was last set.
func (d *Decoder) Errorf(key, format string, args ...any) error {
	return aboutKey(key, fault.Inputf("%s: %s: %w", d.placeOf(key), key, fmt.Errorf(format, args...)))
}

// aboutKey lets errors.As find the key that an error is about.
func aboutKey(key string, err error) error { return &board.SettingError{Key: key, Err: err} }

// Source returns the name of what last set a key or its section.
func (d *Decoder) Source(key string) string {
	source, _, _ := strings.Cut(d.placeOf(key), ", line ")
	return source
}

func (d *Decoder) placeOf(key string) string {
	for d.places[key] == "" && key != "" {
		key = key[:max(0, strings.LastIndexByte(key, '.'))]
	}
	return d.places[key]
}

func (d *Decoder) value(node *yaml.Node, into reflect.Value, key string, tag reflect.StructTag) error {
	if isNull(node) {
		return nil
	}
	if into.Kind() == reflect.Pointer {
		// A new value, because the old may be shared with a copy of the struct.
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	var err error
	switch target := into.Addr().Interface().(type) {
	case *yaml.Node:
		*target = *node
	case Unmarshaler:
		err = target.FromNode(node)
	default:
		switch kind := into.Kind(); {
		case kind == reflect.Struct && node.Kind == yaml.MappingNode:
			return d.mapping(node, into, key)
		case kind == reflect.Slice && node.Kind == yaml.SequenceNode:
			return d.sequence(node, into, key, tag)
		case kind == reflect.Struct:
			err = errors.New("expected keys with values, such as " + fieldName(fields(into.Type())[0]) + ": ...")
		case kind == reflect.Slice:
			err = errors.New("expected a list")
		case node.Kind != yaml.ScalarNode:
			err = errors.New("expected a single value, not a list or a mapping")
		default:
			err = setScalar(node.Value, into, tag)
		}
	}
	if err != nil {
		return aboutKey(key, fault.Inputf("%s: %s: %w", place(d.source, node.Line), cmp.Or(key, "the top level"), err))
	}
	return nil
}

func (d *Decoder) mapping(node *yaml.Node, into reflect.Value, section string) error {
	for name, value := range Pairs(node) {
		if strings.HasPrefix(name.Value, "x-") && name.Line != 0 { // --set has no use for anchors
			continue
		}
		target, key, tag := into, section, reflect.StructTag("")
		for part := range strings.SplitSeq(name.Value, ".") {
			key = strings.TrimPrefix(key+"."+part, ".")
			var found bool
			if target, tag, found = child(target, part); !found {
				return d.unknown(name, strings.TrimPrefix(section+"."+name.Value, "."), target, part)
			}
			d.places[key] = place(d.source, name.Line)
		}
		// train.alpha, and alpha within train, are one key.
		if first, seen := d.lines[key]; seen && !isSection(target.Type()) {
			return aboutKey(key, duplicate(place(d.source, name.Line), key, first))
		}
		d.lines[key] = name.Line
		if err := d.value(value, target, key, tag); err != nil {
			return err
		}
	}
	return nil
}

// unknown explains a key that leads nowhere, because parent lacks one of its parts.
func (d *Decoder) unknown(name *yaml.Node, key string, parent reflect.Value, part string) error {
	hint := fmt.Sprintf("the nearest known key is %q", nearestKey(d.root, key))
	if _, err := strconv.Atoi(part); err == nil && parent.Kind() == reflect.Slice {
		hint = fmt.Sprintf("the list has %d items, numbered from 0", parent.Len())
	} else if err == nil && part == name.Value {
		hint = "within braces a comma ends a value, so write numbers without commas there"
	}
	return aboutKey(key, fault.Inputf("%s: unknown key %.60q; %s", place(d.source, name.Line), key, hint))
}

func (d *Decoder) sequence(node *yaml.Node, into reflect.Value, key string, tag reflect.StructTag) error {
	into.Set(reflect.MakeSlice(into.Type(), len(node.Content), len(node.Content)))
	for i, item := range node.Content {
		itemKey := key + "." + strconv.Itoa(i)
		d.places[itemKey] = place(d.source, item.Line)
		if err := d.value(item, into.Index(i), itemKey, tag); err != nil {
			return err
		}
	}
	return nil
}

// child returns the named field of a struct, or the numbered item of a list.
func child(parent reflect.Value, name string) (reflect.Value, reflect.StructTag, bool) {
	if parent.Kind() == reflect.Slice {
		i, err := strconv.Atoi(name)
		if err != nil || i < 0 || i >= parent.Len() {
			return parent, "", false
		}
		parent.Set(reflect.AppendSlice(reflect.Zero(parent.Type()), parent)) // it may be shared with a copy
		return parent.Index(i), "", true
	}
	if isSection(parent.Type()) {
		for _, field := range fields(parent.Type()) {
			if fieldName(field) == name {
				return parent.FieldByIndex(field.Index), field.Tag, true
			}
		}
	}
	return parent, "", false
}

func setScalar(text string, into reflect.Value, tag reflect.StructTag) error {
	switch {
	case into.Type() == reflect.TypeFor[time.Duration]():
		duration, err := parseDuration(text)
		into.SetInt(int64(duration))
		return err
	case into.CanInt():
		count, err := ParseCount(text)
		into.SetInt(count)
		return cmp.Or(err, checkRange(float64(count), text, tag))
	case into.CanFloat():
		number, err := parseNumber(text)
		into.SetFloat(number)
		return cmp.Or(err, checkRange(number, text, tag))
	case into.Kind() == reflect.Bool:
		truth, err := parseBool(text)
		into.SetBool(truth)
		return err
	}
	if choices := strings.Fields(tag.Get("oneof")); len(choices) > 0 && !slices.Contains(choices, text) {
		return fmt.Errorf("%.40q is not one of %s", text, strings.Join(choices, ", "))
	}
	into.SetString(text)
	return nil
}

func checkRange(number float64, text string, tag reflect.StructTag) error {
	low, lowErr := strconv.ParseFloat(tag.Get("min"), 64)
	high, highErr := strconv.ParseFloat(tag.Get("max"), 64)
	switch {
	case lowErr == nil && highErr == nil && (number < low || number > high):
		return fmt.Errorf("%.40s is out of range: it must be from %s to %s", text, tag.Get("min"), tag.Get("max"))
	case lowErr == nil && number < low:
		return fmt.Errorf("%.40s is out of range: it must be at least %s", text, tag.Get("min"))
	}
	return nil
}
