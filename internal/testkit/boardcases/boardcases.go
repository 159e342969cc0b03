// Package boardcases is the table of right and wrong boards on which Go, the
// move API and the JavaScript client must agree.
package boardcases

import (
	_ "embed"
	"encoding/json"
	"strconv"
	"strings"
	"testing"
)

//go:embed boards.json
var table []byte

// Case is a text, and either the board that it holds or a part of its error.
type Case struct {
	Name, Text string
	// Size is the rows and the columns.
	Size      [2]int
	Exponents bool
	// Want is the tiles, with a slash between rows.
	Want, Error string
}

// All returns the cases.
func All(t testing.TB) (cases []Case) {
	if err := json.Unmarshal(table, &cases); err != nil {
		t.Fatal(err)
	}
	for i := range cases {
		if cases[i].Size[0] == 0 {
			cases[i].Size = [2]int{4, 4}
		}
	}
	return cases
}

// Check compares a verdict, whose tiles are by cell number, with the right one.
func (c Case) Check(t testing.TB, tiles []int, err error) {
	t.Helper()
	if err != nil {
		if c.Error == "" || !strings.Contains(err.Error(), c.Error) {
			t.Errorf("%s: got the error %q, want %q", c.Name, err, c.Want+c.Error)
		}
		return
	}
	stride := c.Size[1]
	if c.Size[0] <= 4 {
		stride = max(stride, 4)
	}
	var words []string
	for row := range c.Size[0] {
		for _, tile := range tiles[row*stride:][:c.Size[1]] {
			words = append(words, strconv.Itoa(tile))
		}
		words = append(words, "/")
	}
	if got := strings.Join(words[:len(words)-1], " "); got != c.Want {
		t.Errorf("%s: got %s, want %q", c.Name, got, c.Want+c.Error)
	}
}
