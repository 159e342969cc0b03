package shell

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

func TestBashReadsAWordBack(t *testing.T) {
	bash := testenv.Program(t, "bash")
	for _, text := range []string{"", "runs/café-2", "a b", `a\b`, "it's", "$HOME `pwd`", "a\r\nb", "~", "*", "{a,b}", "#", "\xff"} {
		got, err := exec.Command(bash, "-c", "printf '<%s>' "+Word(text)+" end").Output()
		if err != nil || string(got) != "<"+text+"><end>" || strings.Contains(Word(text), "\n") {
			t.Errorf("%q, written as %s, gave %q, %v", text, Word(text), got, err)
		}
	}
}

func TestAPlainPathHasNoQuotes(t *testing.T) {
	if got := Word("runs/café-2"); got != "runs/café-2" {
		t.Errorf("got %s", got)
	}
}
