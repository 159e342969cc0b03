package boardtext_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/format/boardtext"
	"github.com/rl2048/rl2048/internal/format/textfile"
	"github.com/rl2048/rl2048/internal/testkit/boardcases"
	"github.com/rl2048/rl2048/internal/testkit/mutate"
)

func formatOf(c boardcases.Case) boardtext.Format {
	return boardtext.Format{Rows: c.Size[0], Columns: c.Size[1], Exponents: c.Exponents}
}

func check(t *testing.T, c boardcases.Case, text string) {
	t.Helper()
	cells, err := formatOf(c).Read(text)
	var tiles []int
	for _, exponent := range cells {
		tiles = append(tiles, 1<<exponent&^1)
	}
	c.Check(t, tiles, err)
}

func find(format boardtext.Format, text string) (early, atEnd []boardtext.Found) {
	finder := boardtext.Finder{Format: format}
	for lines := textfile.NewScanner(strings.NewReader(text)); lines.Scan(); {
		early = append(early, finder.Add(lines.Text())...)
	}
	return early, finder.End()
}

func TestEachCaseGetsItsVerdict(t *testing.T) {
	for _, c := range boardcases.All(t) {
		check(t, c, c.Text)
	}
}

func TestEachRightBoardIsFoundInAStream(t *testing.T) {
	// Only what follows these tells whether their blank top line is a row.
	undecided := []string{"Markdown with a blank top row"}
	for _, c := range boardcases.All(t) {
		if c.Error != "" {
			continue
		}
		text := strings.TrimSuffix(c.Text, "\n") + "\n"
		for _, gap := range []string{"", "\n"} {
			waits := slices.Contains(undecided, c.Name)
			if waits && gap == "" {
				continue
			}
			early, atEnd := find(formatOf(c), text+gap+text)
			if len(early)+len(atEnd) != 2 || len(atEnd) > 0 && !waits {
				t.Errorf("%s, twice with a gap of %q: found %+v, and at the end %+v", c.Name, gap, early, atEnd)
				continue
			}
			for _, found := range slices.Concat(early, atEnd) {
				check(t, c, found.Text)
			}
		}
	}
}

func TestTheRowsGiveTheSize(t *testing.T) {
	sizeless := []string{"2x3, flat", "2x3 as a code", "2x3 on the 4x4 grid", "2x5 as a code"}
	for _, c := range boardcases.All(t) {
		if c.Error != "" || slices.Contains(sizeless, c.Name) {
			continue
		}
		unsized, text := boardtext.Format{Exponents: c.Exponents}, strings.TrimSuffix(c.Text, "\n")+"\n"
		if got := unsized.Sized(c.Text); got != formatOf(c) {
			t.Errorf("%s: got %+v", c.Name, got)
		}
		for _, stream := range []struct {
			text   string
			boards int
		}{{text, 1}, {text + "\n" + text, 2}, {"2048\nScore: 4\n" + text + "Move: left\n" + text + "Game over!\n", 2}, {strings.Repeat(text, 12), 12}} {
			if stream.boards == 12 && (c.Size[0] != c.Size[1] || c.Size[0] == 2 || strings.HasPrefix(c.Name, "Markdown with a blank") || c.Name == "blank lines between rows") {
				continue // nothing tells where the first board ends
			}
			found := slices.Concat(find(unsized, stream.text))
			if len(found) != stream.boards || found[0].Format != formatOf(c) {
				t.Errorf("%s: found %d boards, not %d: %.60q", c.Name, len(found), stream.boards, fmt.Sprint(found))
				continue
			}
			check(t, c, found[len(found)-1].Text)
		}
	}
}

func TestBlankLinesAndRowsInAStream(t *testing.T) {
	const top, bottom = "2,0,0,4\n0,8,0,0\n", "0,0,16,0\n2,0,0,0\n"
	for text, want := range map[string]string{
		top + "\n" + bottom:                               "[4x4]",
		top + "\n" + bottom + "\n" + top:                  "[2x4 2x4 2x4]",
		top + "2,0,0,0\n\n" + bottom + "2,0,0,0\n":        "[3x4 3x4]",
		"Report,,,\n,,,\n" + top + bottom:                 "[4x4]",
		top + bottom + "\n,,,\n" + top + bottom + ",,,\n": "[4x4 4x4]",
		"0,0,0,2,0,0,0,0,4\n,,,,,,,,\n":                   "[3x3]",
	} {
		var sizes []string
		for _, found := range slices.Concat(find(boardtext.Format{}, text)) {
			if sizes = append(sizes, fmt.Sprintf("%dx%d", found.Format.Rows, found.Format.Columns)); !strings.ContainsAny(found.Text[:1], "02") {
				t.Errorf("%q has the board %q", text, found.Text)
			}
		}
		if fmt.Sprint(sizes) != want {
			t.Errorf("%q has the boards %v", text, sizes)
		}
	}
}

func TestAPauseEndsTheFirstBoardOnlyIfItMayBeWhole(t *testing.T) {
	var finder boardtext.Finder
	for i, want := range []int{0, 0, 1} {
		if got := len(finder.Add("2 0 4")) + len(finder.Pause()); got != want {
			t.Fatalf("after row %d: %d boards", i+1, got)
		}
	}
	if got := slices.Concat(finder.Add("2 0 4"), finder.Add("2 0 4"), finder.Add("2 0 4")); len(got) != 1 || got[0].Line != 4 {
		t.Errorf("the second board waited: %+v", got)
	}
}

func TestNoWrongBoardIsFoundRightInAStream(t *testing.T) {
	for _, c := range boardcases.All(t) {
		if c.Error == "" || c.Text == "" {
			continue
		}
		if found := slices.Concat(find(formatOf(c), c.Text)); len(found) == 0 {
			t.Errorf("%s: found nothing", c.Name)
		} else if _, err := formatOf(c).Read(found[0].Text); err == nil {
			t.Errorf("%s: found %+v", c.Name, found)
		}
	}
}

func TestABoardLeftUnfinishedDoesNotTakeTheNext(t *testing.T) {
	format := boardtext.Format{Rows: 2, Columns: 2}
	found, _ := find(format, "\n2 4\n2 0 / 0 8\n")
	if want := []boardtext.Found{{Text: "2 4\n", Line: 2, Format: format}, {Text: "2 0 / 0 8\n", Line: 3, Format: format}}; !slices.Equal(found, want) {
		t.Errorf("found %+v", found)
	}
}

func TestEndlessTextIsRefused(t *testing.T) {
	format := boardtext.Format{Rows: 4, Columns: 4}
	if _, err := format.Read(strings.Repeat("0 ", 1<<20)); err == nil || !strings.Contains(err.Error(), "limit of 32768 bytes") {
		t.Errorf("got %v", err)
	}
	if found, _ := find(format, strings.Repeat("[\n", 1002)); len(found) != 1 {
		t.Errorf("brackets that never close gave %d boards", len(found))
	}
}

func TestAMutatedBoardReadsInAStreamAsItDoesAlone(t *testing.T) {
	cases := boardcases.All(t)
	var samples []string
	for _, c := range cases {
		samples = append(samples, c.Text)
	}
	for i, text := range mutate.Texts(samples, 750) {
		find(boardtext.Format{}, text)
		alone, err := formatOf(cases[i]).Read(text)
		if found := slices.Concat(find(formatOf(cases[i]), text)); err == nil && len(found) == 1 {
			if streamed, err := found[0].Format.Read(found[0].Text); err == nil && !slices.Equal(streamed, alone) {
				t.Errorf("%q is %v alone, and %v in a stream", text, alone, streamed)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range boardcases.All(f) {
		f.Add(c.Text, uint8(c.Size[0]-2), uint8(c.Size[1]-2))
	}
	f.Fuzz(func(t *testing.T, text string, rows, columns uint8) {
		format := boardtext.Format{Rows: 2 + int(rows%7), Columns: 2 + int(columns%7)}
		boardtext.Count(text)
		find(format, text)
		find(boardtext.Format{}, text)
		if cells, err := format.Read(text); err == nil && len(cells) < format.Rows*format.Columns {
			t.Errorf("%q gave %v", text, cells)
		}
	})
}
