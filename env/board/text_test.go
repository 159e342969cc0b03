package board_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/boardtext"
)

var spellings = map[string]string{
	"spaces":      "2 0 0 4 0 0 0 0 0 2048 0 0 0 0 0 16",
	"commas":      "2,0,0,4,0,0,0,0,0,2048,0,0,0,0,0,16,",
	"slashes":     "2 . . 4/. . . ./. 2048 . ./. . . 16",
	"lines":       "\ufeff2\t0\t0\t4\r\n0\t0\t0\t0\r\n0\t2048\t0\t0\r\n0\t0\t0\t16\r\n",
	"JSON":        "[[2,null,null,4],[0,0,0,0],\n[0,2048,0,0],[0,0,0,16]]",
	"JSON text":   `["2","0","0","4","0","0","0","0","0","2048","0","0","0","0","0","16"]`,
	"Python":      "((2, None, None, 4), (0, 0, 0, 0), (0, 2048, 0, 0), (0, 0, 0, 16))",
	"NumPy":       "[[2. 0. 0. 4.]\n [0. 0. 0. 0.]\n [0.0 2.048e+03 0. 0.]\n [0. 0. 0. 16.]]",
	"table":       "| 2 | - | - | 4 |\n| _ | _ | _ | _ |\n| 0 | 2048 | 0 | 0 |\n| 0 | 0 | 0 | 16 |",
	"semicolons":  "2;0;0;4\n0;0;0;0\n0;2048;0;0\n0;0;0;16",
	"pasted text": "2\u00a00\u00a00\u00a04 0 0 0 0 0 2048 0 0 0 0 0 16",
}

func TestBoardsAreReadAsPeopleWriteThem(t *testing.T) {
	want := [16]int{0: 2, 3: 4, 9: 2048, 15: 16}
	for name, text := range spellings {
		if b, err := board.Standard().Parse(text); err != nil || b.Tiles() != want {
			t.Errorf("%s: got %v (%v)", name, b.Tiles(), err)
		}
	}
}

func TestWrongBoardsAreNamed(t *testing.T) {
	zeros := func(count int) string { return strings.Repeat(" 0", count) }
	for text, want := range map[string]string{
		"":                         "has 0 cells",
		zeros(15):                  "has 15 cells, but a 4x4 board has 16",
		zeros(25):                  "has 25 cells",
		zeros(6) + " 3" + zeros(9): "row 2, column 3: 3 is not a tile",
		"1" + zeros(15):            "1 is not a tile",
		"-2" + zeros(15):           "-2 is not a tile",
		"65536" + zeros(15):        "65536 is not a tile",
		"2.5" + zeros(15):          `"2.5" is not a tile`,
		"NaN" + zeros(15):          `"NaN" is not a tile`,
		"1e99" + zeros(15):         `"1e99" is not a tile`,
		"board " + zeros(16):       `"board" is not a tile`,
		"2,,4" + zeros(14):         "row 1 has 1 cell",
	} {
		if _, err := board.Standard().Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestASmallBoardIsGivenByItsCellsOrOnTheGrid(t *testing.T) {
	rules := board.Rules{Rows: 2, Columns: 3, Goal: 64}
	for _, text := range []string{"2 4 8 / 16 0 32", "2 4 8 0 / 16 0 32 0 / 0 0 0 0 / 0 0 0 0"} {
		if b, err := rules.Parse(text); err != nil || b.Tiles() != [16]int{2, 4, 8, 0, 16, 0, 32} {
			t.Errorf("%s: got %v (%v)", text, b.Tiles(), err)
		}
	}
	if _, err := rules.Parse(spellings["spaces"]); err == nil || !strings.Contains(err.Error(), "row 1, column 4 is outside a 2x3 board") {
		t.Errorf("a tile off the board gave %v", err)
	}
}

func TestExponentsAreReadOnRequest(t *testing.T) {
	b, err := board.Standard().ParseExponents("1 0 0 2 / 0 0 0 0 / 0 11 0 0 / 0 0 0 4")
	if err != nil || b.Tiles() != [16]int{0: 2, 3: 4, 9: 2048, 15: 16} {
		t.Errorf("got %v (%v)", b.Tiles(), err)
	}
}

func TestCellsAreCountedInEverySpelling(t *testing.T) {
	for name, text := range spellings {
		if count := boardtext.Count(text); count != board.Cells {
			t.Errorf("%s has %d cells", name, count)
		}
	}
}

func TestARenderedBoardReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, rules := range everySize() {
		for range 100 {
			b := randomBoard(random, rules)
			if again, err := rules.Parse(rules.Render(b)); err != nil || again != b {
				t.Fatalf("%s\nreads as\n%v (%v)", rules.Render(b), again, err)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range spellings {
		f.Add(text, uint8(8))
	}
	f.Add("2 4 / 0 8", uint8(0))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		rules := everySize()[size%9]
		b, err := rules.Parse(text)
		if err != nil {
			return
		}
		if again, err := rules.Parse(rules.Render(b)); err != nil || again != b {
			t.Errorf("%q gave\n%v\nwhich reads back as\n%v (%v)", text, b, again, err)
		}
	})
}
