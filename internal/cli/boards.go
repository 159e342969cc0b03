package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/boardtext"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

// pasteGap is longer than the pause between two pasted lines, and shorter than that between two typed ones.
const pasteGap = 150 * time.Millisecond

// readBoard returns a board's exponents by cell number.
func readBoard(format boardtext.Format, text string) ([]uint8, error) {
	cells, err := format.Read(text)
	if err != nil && !format.Exponents {
		format.Exponents = true
		if _, asExponents := format.Read(text); asExponents == nil {
			err = fmt.Errorf("%w; if the cells hold exponents, add --exponents", err)
		}
	}
	return cells, err
}

// eachBoard calls answer for each board on standard input. A wrong board ends it, unless a person is typing.
// A format without a size gets that of the first board.
func eachBoard(cmd *cobra.Command, format boardtext.Format, typing bool, answer func(boardtext.Format, []uint8) error) error {
	if typing {
		cmd.PrintErrln("Type or paste a board, or give one with --board.")
	}
	lines, failure := readLines(cmd)
	finder := boardtext.Finder{Format: format}
	// A mistake is told when the paste that holds it has ended. What is left of
	// the wrong board is dropped, as it would shift the rows of the next.
	var mistakes []string
	var pasteEnded, paused <-chan time.Time
	tellMistakes := func() {
		for _, mistake := range slices.Compact(mistakes) {
			cmd.PrintErrf("%s. Enter the whole board again.\n", mistake)
		}
		mistakes, pasteEnded = nil, nil
	}
	defer tellMistakes()
	for number, open := 0, true; open; {
		var boards []boardtext.Found
		var line string
		select {
		case <-cmd.Context().Done():
			return context.Cause(cmd.Context())
		case <-pasteEnded:
			finder.End()
			tellMistakes()
		case <-paused:
			boards = finder.Pause()
		case line, open = <-lines:
			if number++; open {
				if boards = finder.Add(line); finder.Rows == 0 && !isFile(cmd.InOrStdin()) {
					paused = time.After(pasteGap)
				}
			} else if err := failure(number); err != nil {
				return err
			} else {
				boards = finder.End()
			}
		}
		for _, found := range boards {
			switch cells, err := readBoard(found.Format, found.Text); {
			case err != nil && !typing:
				return fault.Inputf("standard input, line %d: %w", found.Line, err)
			case err != nil:
				mistakes, pasteEnded = append(mistakes, err.Error()), time.After(pasteGap)
			case mistakes == nil || found.Line == number:
				tellMistakes()
				if err := answer(found.Format, cells); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// isFile reports whether input comes from a file, which never waits for an answer.
func isFile(input io.Reader) bool {
	file, ok := input.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// readLines reads on a goroutine of its own, so that a signal can end the wait for a line.
func readLines(cmd *cobra.Command) (lines <-chan string, failure func(line int) error) {
	scanner := textfile.NewScanner(cmd.InOrStdin())
	out := make(chan string)
	go func() {
		defer close(out)
		for scanner.Scan() {
			select {
			case out <- scanner.Text():
			case <-cmd.Context().Done():
				return
			}
		}
	}()
	return out, func(line int) error {
		if errors.Is(scanner.Err(), bufio.ErrTooLong) {
			return fault.Inputf("standard input, line %d: it is longer than the limit of %d bytes", line, bufio.MaxScanTokenSize)
		}
		return errors.Join(scanner.Err(), context.Cause(cmd.Context()))
	}
}
