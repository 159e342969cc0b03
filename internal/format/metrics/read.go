package metrics

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

// maxLine is many times the length of a point.
const maxLine = 1 << 16

// Read calls each for every point of a run, which may still be training.
func Read(dir rundir.Dir, each func(*Point)) error {
	file, err := os.Open(dir.Metrics())
	if err != nil {
		return fault.Input(err)
	}
	defer file.Close()
	number := 0
	_, err = scanLines(textfile.NewReader(file), func(line []byte) error {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			return nil
		}
		point, err := parsePoint(line)
		if err != nil {
			return fault.Inputf("%s, line %d: this is not a point of a learning curve: %w", dir.Metrics(), number, err)
		}
		each(point)
		return nil
	})
	return err
}

// scanLines calls each for every whole line, and returns where the last one
// ends. A line without its end is still being written, or was cut by a kill.
// A line longer than maxLine is passed on in pieces.
func scanLines(r io.Reader, each func(line []byte) error) (end int64, err error) {
	lines := bufio.NewReaderSize(r, maxLine)
	for {
		line, err := lines.ReadSlice('\n')
		if errors.Is(err, io.EOF) {
			return end, nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return end, err
		}
		if err := each(line); err != nil {
			return end, err
		}
		end += int64(len(line))
	}
}

func parsePoint(line []byte) (*Point, error) {
	var point Point
	if err := json.Unmarshal(line, &point); err != nil {
		return nil, err
	}
	if point.Source != Train && point.Source != Validation {
		return nil, fmt.Errorf("its source is %.20q", point.Source)
	}
	if point.Games < 0 || point.Games == 0 && point.Estimate == nil {
		return nil, errors.New("it has no games")
	}
	return &point, nil
}
