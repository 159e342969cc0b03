package cli

import (
	"reflect"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/format/boardtext"
)

func TestATypingErrorDoesNotEndTheSession(t *testing.T) {
	var messages strings.Builder
	cmd := &cobra.Command{}
	cmd.SetContext(t.Context())
	cmd.SetErr(&messages)
	cmd.SetIn(strings.NewReader("2 3 / 0 0\n2 4 / 0 8\n"))
	var answered [][]uint8
	err := eachBoard(cmd, boardtext.Format{Rows: 2, Columns: 2}, true, func(_ boardtext.Format, cells []uint8) error {
		answered = append(answered, cells)
		return nil
	})
	if want := [][]uint8{{1, 2, 5: 3, 15: 0}}; err != nil || !reflect.DeepEqual(answered, want) {
		t.Errorf("it answered %v (%v), want %v", answered, err, want)
	}
	if !strings.Contains(messages.String(), "row 1, column 2: 3 is not a tile") {
		t.Errorf("it said %q", messages.String())
	}
}
