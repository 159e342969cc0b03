package textfile

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLinesAreTheSameHoweverTheyWereSaved(t *testing.T) {
	for _, text := range []string{
		"a\n\né", "a\n\né\n", "a\r\n\r\né\r\n", "a\r\ré\r", "a\r\n\né", "\ufeffa\n\né",
		"\xff\xfea\x00\r\x00\n\x00\n\x00\xe9\x00", "\xfe\xff\x00a\x00\n\x00\n\x00\xe9", "\ufeffa\n\n\ufeffé",
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			var lines []string
			for scanner := NewScanner(r); scanner.Scan(); {
				lines = append(lines, scanner.Text())
			}
			if !slices.Equal(lines, []string{"a", "", "é"}) {
				t.Errorf("%q gave %q", text, lines)
			}
		}
	}
}

func TestAStrayByteSpoilsNothingElse(t *testing.T) {
	for _, text := range []string{"café \xe9", "\ufeffcafé \xe9"} {
		if got := String([]byte(text)); got != "café \ufffd" {
			t.Errorf("%q gave %q", text, got)
		}
	}
}
