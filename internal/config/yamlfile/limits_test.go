package yamlfile

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/fault"
)

func TestFilesPastALimitAreRefused(t *testing.T) {
	laughs := "a0: &a0 [x, x]\n"
	for i := 1; i < 30; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for want, text := range map[string]string{
		"limit of 1 MiB for a YAML file": strings.Repeat("# a comment\n", 100_000),
		"limit of 20000 values":          laughs,
		"expanded, the file is larger":   "a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("*a, ", 20) + "]",
		"limit of 32 levels":             strings.Repeat("[", 40) + strings.Repeat("]", 40),
		"depth":                          strings.Repeat("[", 100_000),
		"line 1: nesting and aliases":    "a: &a [*a]",
	} {
		if _, err := Parse("big.yaml", strings.NewReader(text)); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	if _, err := Parse("pipe", rand.NewChaCha8([32]byte{})); !fault.IsInput(err) || !strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("got %v", err)
	}
}
