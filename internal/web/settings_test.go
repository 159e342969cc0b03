package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
)

func TestASiteOfAnEarlierReleaseKeepsItsEditsAndNoMore(t *testing.T) {
	second, err := os.ReadFile("testdata/settings-v2.json") // as that release wrote it
	if err != nil {
		t.Fatal(err)
	}
	const first = `{"agent": "default", "model": "model.safetensors", "rules": {"rows": 4, "columns": 4, "goal": 2048, "four_chance": 0.1},
		"depths": [1, 2, 3, "auto"], "depth": "auto", "unit": "risk", "labels": []}`
	edit := func(text string, pairs ...string) string {
		for i := 0; i < len(pairs); i += 2 {
			text = strings.Replace(text, pairs[i], pairs[i+1], 1)
		}
		return text
	}
	v2 := string(second)
	withoutMarathon := v2[:strings.Index(v2, `"other_models"`)] + `"other_models": [` + v2[strings.LastIndex(v2, "\n    {"):]
	wide := board.Rules{Rows: 5, Columns: 5, Goal: 65536, FourChance: 0.1}
	for name, c := range map[string]struct {
		settings, record string
		rules            board.Rules
		want             string
	}{
		"unedited": {v2, v2, wide, `{"rules": {}}`},
		"edited": {
			"\ufeff" + edit(v2, `"default"`, `"My bot"`, `"goal": 2048`, `"goal": 512`, `"labels": []`, `"labels": ["Egg"], "mine": 1`, `"risk"`, `"value"`),
			v2, wide, `{"agent": "My bot", "rules": {"goal": 512}, "labels": ["Egg"], "mine": 1}`,
		},
		"a model taken out": {withoutMarathon, v2, wide, `{"rules": {}, "other_models": ["5x5"]}`},
		"a model of its own": {
			edit(v2, "model.safetensors", "mine.safetensors"), v2, wide,
			`{"model": "mine.safetensors", "rules": {"rows": 4, "columns": 4, "goal": 2048, "four_chance": 0.1}}`,
		},
		"first release, other size": {first, "", wide, `{"rules": {}}`},
		"first release, edited": {
			edit(first, `"default"`, `"My bot"`, "2048", "512", "[]", `["Egg"]`), "", board.Standard(),
			`{"agent": "My bot", "rules": {"goal": 512}, "labels": ["Egg"]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			if err := os.Mkdir(filepath.Join(folder, "play"), 0o777); err != nil {
				t.Fatal(err)
			}
			for name, text := range map[string]string{indexName: `<meta name="generator" content="rl2048">`, settingsName: c.settings, uneditedName: c.record} {
				if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			for range 2 {
				site, _ := NewSite(Page{Agent: "new", Rules: c.rules, Model: []byte("weights"), MaxDepth: 5})
				if _, err := site.KeepSettings(folder); err != nil {
					t.Fatal(err)
				}
				for name := range site { // the page's own files only cost time
					if name != settingsName && name != descriptionName {
						delete(site, name)
					}
				}
				if _, err := site.Write(folder); err != nil {
					t.Fatal(err)
				}
				if got, _ := os.ReadFile(filepath.Join(folder, settingsName)); !sameJSON(got, []byte(c.want)) {
					t.Errorf("got %s, want %s", got, c.want)
				}
			}
			if old, _ := os.ReadFile(filepath.Join(folder, backupName)); c.settings != c.record && string(old) != c.settings {
				t.Errorf("the earlier file was not kept: %q", old)
			}
		})
	}
}
