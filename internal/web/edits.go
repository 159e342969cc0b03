package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

const (
	settingsName = "settings.json"
	// uneditedName holds the settings as they were last written, by which edits are known.
	uneditedName = "play/unedited-settings.json"
	backupName   = "settings.json.bak"
)

// Edits names the keys of settings.json that were found edited.
type Edits struct{ Kept, Replaced []string }

// members is a JSON object, whose keys may be ones that users have added.
type members map[string]json.RawMessage

// KeepEdits carries the edits of a folder's settings.json over to the site that will replace it.
// An edit gives way to the keys that are asked for now, and to a change of the model's rules or unit;
// the edited file is then kept as a backup.
func (s Site) KeepEdits(folder string, asked []string) (edits Edits, err error) {
	s[uneditedName] = s[settingsName]
	path := filepath.Join(folder, settingsName)
	old, err := os.ReadFile(path)
	if !isOwn(folder) || errors.Is(err, fs.ErrNotExist) {
		return edits, nil
	}
	var stored, fresh, unedited members
	if err == nil {
		err = json.Unmarshal([]byte(textfile.String(old)), &stored)
	}
	if err != nil {
		return edits, fault.Inputf("%s cannot be read, and its edits would be lost: %w; mend or delete it", path, err)
	}
	_ = json.Unmarshal(s[settingsName].data, &fresh) // it was just encoded
	record, _ := os.ReadFile(filepath.Join(folder, uneditedName))
	if json.Unmarshal(record, &unedited) != nil {
		// Without the record, whatever differs may be an edit.
		unedited = maps.Clone(fresh)
		if model, _ := os.ReadFile(filepath.Join(folder, modelName)); !bytes.Equal(model, s[modelName].data) {
			asked = append(slices.Clone(asked), "agent", "rules", "unit")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(stored)) {
		switch {
		case sameJSON(stored[key], unedited[key]) || sameJSON(stored[key], fresh[key]):
		case slices.Contains(asked, key) || (key == "rules" || key == "unit") && !sameJSON(fresh[key], unedited[key]):
			edits.Replaced = append(edits.Replaced, key)
			s[backupName] = siteFile{data: old}
		default:
			edits.Kept, fresh[key] = append(edits.Kept, key), stored[key]
		}
	}
	if edits.Kept != nil {
		merged, _ := json.MarshalIndent(fresh, "", "  ") // each member was just decoded
		s[settingsName] = siteFile{data: append(merged, '\n')}
	}
	return edits, nil
}

func sameJSON(a, b json.RawMessage) bool {
	var first, second any
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}
