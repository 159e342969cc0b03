package web

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/textfile"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
	"github.com/rl2048/rl2048/models"
)

const (
	// settingsName is the owner's file, which the page lays over descriptionName. It is written only where there is none.
	settingsName = "settings.json"
	noSettings   = "{\n  \"rules\": {}\n}\n"
	// Earlier releases wrote the whole description to settingsName, and the last of them a copy to uneditedName.
	uneditedName = "play/unedited-settings.json"
	backupName   = "settings.json.old"
)

// members is a JSON object, whose keys may be ones that users have added.
type members map[string]json.RawMessage

// KeepSettings makes the site leave a folder's settings.json alone, and returns the keys that it sets.
// One from an earlier release is first cut down to its owner's edits.
func (s Site) KeepSettings(folder string) (keys []string, err error) {
	path := filepath.Join(folder, settingsName)
	data, err := os.ReadFile(path)
	if !isOwn(folder) || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var stored members
	if err == nil {
		err = json.Unmarshal([]byte(textfile.String(data)), &stored)
	}
	if err != nil {
		return nil, fault.Inputf("%s cannot be read: %w; mend or delete it", path, err)
	}
	if _, err := os.Stat(filepath.Join(folder, descriptionName)); err != nil {
		if stored, err = s.migrate(folder, stored, data); err != nil {
			return nil, err
		}
	}
	delete(s, settingsName)
	if len(membersOf(stored["rules"])) == 0 {
		delete(stored, "rules")
	}
	return slices.Sorted(maps.Keys(stored)), nil
}

// migrate replaces an earlier release's settings.json by the edits in it, and returns those.
func (s Site) migrate(folder string, stored members, data []byte) (members, error) {
	record, _ := os.ReadFile(filepath.Join(folder, uneditedName))
	unedited := membersOf(record)
	if unedited == nil {
		unedited = s.guessUnedited(stored)
	}
	edits := editsOf(stored, unedited)
	if !sameJSON(record, data) {
		if err := atomicfile.WriteBytes(filepath.Join(folder, backupName), data); err != nil {
			return nil, err
		}
	}
	text, _ := json.MarshalIndent(edits, "", "  ") // each member was just decoded
	if err := atomicfile.WriteBytes(filepath.Join(folder, settingsName), append(text, '\n')); err != nil {
		return nil, err
	}
	return edits, os.RemoveAll(filepath.Join(folder, uneditedName))
}

// guessUnedited stands in for a missing record: whatever differs from this site is an edit, unless it only tells of another model.
func (s Site) guessUnedited(stored members) members {
	unedited := membersOf(s[descriptionName].data)
	unedited["labels"] = json.RawMessage("[]")
	var agent string
	_ = json.Unmarshal(stored["agent"], &agent) // anything but text is an edit
	if _, shipped := models.File(agent); shipped || strings.HasSuffix(agent, ".safetensors") {
		unedited["agent"] = stored["agent"]
	}
	if old, fresh := membersOf(stored["rules"]), membersOf(unedited["rules"]); !sameJSON(old["rows"], fresh["rows"]) || !sameJSON(old["columns"], fresh["columns"]) {
		unedited["rules"] = stored["rules"]
	}
	return unedited
}

// editsOf returns what was changed, in a form that holds for any model.
func editsOf(stored, unedited members) members {
	edits := changed(stored, unedited)
	delete(edits, "unit")
	delete(edits, "largest_tile")
	if edits["model"] != nil && stored["rules"] != nil { // a model of the owner's keeps its game
		edits["rules"] = stored["rules"]
	} else {
		rules := changed(membersOf(stored["rules"]), membersOf(unedited["rules"]))
		delete(rules, "rows")
		delete(rules, "columns")
		edits["rules"], _ = json.Marshal(rules)
	}
	var others, written []json.RawMessage
	if json.Unmarshal(edits["other_models"], &others) == nil && json.Unmarshal(unedited["other_models"], &written) == nil {
		for i, other := range others {
			if slices.ContainsFunc(written, func(own json.RawMessage) bool { return sameJSON(own, other) }) {
				others[i] = membersOf(other)["agent"]
			}
		}
		edits["other_models"], _ = json.Marshal(others)
	}
	return edits
}

func changed(stored, unedited members) members {
	edits := members{}
	for key, value := range stored {
		if !sameJSON(value, unedited[key]) {
			edits[key] = value
		}
	}
	return edits
}

// membersOf returns nil for anything but an object.
func membersOf(data []byte) (m members) {
	_ = json.Unmarshal(data, &m)
	return m
}

func sameJSON(a, b json.RawMessage) bool {
	var first, second any
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}
