package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

func TestEveryPackageStatesTheProgramsVersion(t *testing.T) {
	for _, name := range []string{"CITATION.cff", "clients/js/package.json", "clients/python/hatch_build.py"} {
		text, err := os.ReadFile(filepath.Join(testenv.Root(), name))
		if err != nil || !strings.Contains(string(text), `"`+sourceVersion+`"`) {
			t.Errorf("%s lacks the version %s (%v)", name, sourceVersion, err)
		}
	}
}
