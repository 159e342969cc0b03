package config_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// documentedKeys returns the table row of each name that begins one, in the reference.
func documentedKeys(t *testing.T) map[string]string {
	t.Helper()
	rows := map[string]string{}
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "config.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range regexp.MustCompile(`(?m)^\| Key \|.*\n(\|.*\n)+`).FindAllString(string(page), -1) {
		for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)`.*").FindAllStringSubmatch(table, -1) {
			rows[row[1]] += row[0]
		}
	}
	return rows
}

func TestTheReferenceHasEveryKeyAndNoOther(t *testing.T) {
	rows, keys := documentedKeys(t), yamlfile.Keys[config.Config]()
	for _, key := range keys {
		// The row of a list names the keys of its items, but for the terms that a phase shares with the objective.
		list, item, inList := strings.Cut(key, ".N.")
		if rows[strings.Replace(key, ".phases.N.", ".", 1)] == "" && (!inList || !strings.Contains(rows[list], "`"+item+"`")) {
			t.Errorf("docs/config.md lacks `%s`", key)
		}
	}
	for name := range rows {
		if !slices.ContainsFunc(keys, func(key string) bool { return key == name || strings.HasPrefix(key, name+".N.") }) {
			t.Errorf("the reference has a row for `%s`, which is not a key", name)
		}
	}
}

func TestTheReferenceGivesTheDefaults(t *testing.T) {
	for _, kind := range []string{"ntuple", "neural"} {
		defaults := mustLoad(t, "network.kind: "+kind)
		for key, row := range documentedKeys(t) {
			value := strings.Trim(strings.Split(row, "|")[2], " `")
			forNets := strings.HasPrefix(key, "train.neural.") || key == "network.inputs" || key == "network.hidden"
			if inWords := !regexp.MustCompile(`^(\S+|\[.*\])$`).MatchString(value); inWords || forNets != (kind == "neural") {
				continue
			}
			stated := mustLoad(t, "network.kind: "+kind, key+"="+value)
			changes, err := defaults.Changes(&stated.Config)
			rules := defaults.Rules.Board()
			// A term that is not set is inherited, so terms are compared by their effect.
			sameTerms := strings.HasPrefix(key, "objective.") && reflect.DeepEqual(defaults.Objective.Spec(rules), stated.Objective.Spec(rules))
			if err != nil || len(changes) > 0 && !sameTerms {
				t.Errorf("the reference gives %s as the default of %s: %q (%v)", value, key, changes, err)
			}
		}
	}
}
