package sweep

import (
	"fmt"
	"slices"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
)

var (
	// freeKeys may change while a sweep goes on, since they do not bear on its results.
	freeKeys   = []string{"name", "workers", "checkpoint", "metrics"}
	budgetKeys = []string{"train.episodes", "train.moves", "train.time"}
)

// storedSettings are those with which a sweep has begun in its folder.
type storedSettings struct{ byName, byVariant map[string]*setting }

func storedIn(dir string) storedSettings {
	stored := storedSettings{map[string]*setting{}, map[string]*setting{}}
	if begun := Open(dir); begun != nil && slices.ContainsFunc(begun.Runs(), (*Run).begun) {
		for _, one := range begun.settings {
			stored.byName[one.recipe.Name], stored.byVariant[one.variant] = one, one
		}
	}
	return stored
}

// resume makes a setting from a base, which is at path. A setting that the folder holds goes on from its stored
// config, so that a recipe or a default that has changed since does not change it. What the user has changed shows.
func (s storedSettings) resume(asked request, base, path string) (*setting, error) {
	stated, err := config.Stated(path)
	if err != nil {
		return nil, err
	}
	keys := slices.DeleteFunc(config.Keys(slices.Concat(stated, asked.overlays)), func(key string) bool { return config.Change{Key: key}.Under(freeKeys...) })
	keys = append(keys, "base="+config.NameOf(base))
	from := func(old *setting) (*setting, error) {
		text, err := old.recipe.YAML()
		if err != nil {
			return nil, err
		}
		return asked.setting(config.Resume(old.runs[0].Dir, text, stated, asked.overlays...))
	}

	today, todayErr := asked.setting(config.Load(path, asked.overlays...))
	named := today
	if todayErr == nil {
		today.stated = keys
	} else if sibling := s.byVariant[asked.variant]; sibling != nil {
		named, _ = from(sibling) // the request may fit only the stored recipe; if not, todayErr says what is wrong
	}
	if named == nil {
		return nil, todayErr
	}
	old := s.byName[named.recipe.Name]
	if old == nil || slices.ContainsFunc(old.stated, func(key string) bool { return !slices.Contains(keys, key) }) {
		return today, todayErr
	}
	kept, err := from(old)
	if err != nil || old.replacedBy(kept) {
		return today, todayErr
	}
	if kept.stated = keys; todayErr != nil {
		kept.revised = fmt.Sprintf("today's would be refused (%v)", todayErr)
	} else if changes := bearingChanges(kept, today); len(changes) > 0 {
		kept.revised = "today's would differ in " + config.List(changes)
	} else {
		return today, nil
	}
	return kept, nil
}

// replacedBy reports whether a stored setting has no runs, and is now another in more than its budget.
func (s *setting) replacedBy(one *setting) bool {
	return !slices.ContainsFunc(s.runs, (*Run).begun) && slices.ContainsFunc(bearingChanges(s, one), func(c config.Change) bool { return !c.Under(budgetKeys...) })
}

// bearingChanges lists the differences between two settings, but for free keys.
func bearingChanges(old, one *setting) []config.Change {
	changes, _ := old.recipe.Changes(&one.recipe.Config) // both have been written as YAML before
	return slices.DeleteFunc(changes, func(c config.Change) bool { return c.Under(freeKeys...) })
}

// checkRevisions refuses to rank runs of a stored recipe with those of its revision.
func (s *Sweep) checkRevisions(stored storedSettings) error {
	i := slices.IndexFunc(s.settings, func(one *setting) bool { return one.revised != "" })
	if i < 0 {
		return nil
	}
	s.note(fmt.Sprintf("The sweep goes on with the configs that it stored: %s.", s.settings[i].revised))
	for _, one := range s.settings {
		if old := stored.byName[one.recipe.Name]; old == nil || old.replacedBy(one) {
			return fault.Inputf("%s began under another version of its base, and %s, so the new setting %.80q could not be compared with the others: choose another --out",
				s.Dir, s.settings[i].revised, one.recipe.Name)
		}
	}
	return nil
}
