package metrics

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/rl2048/rl2048/internal/format/rundir"
)

// Log appends points to a run's files.
type Log struct {
	file   *os.File
	events *eventFile
}

// Open continues the log from a mark that [Log.Mark] gave, or from 0. Points
// after the mark are dropped: the training that they describe was not saved.
// The event file is written anew from the points that are kept.
func Open(folder *os.Root, mark int64) (*Log, error) {
	file, err := folder.OpenFile(rundir.MetricsName, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot write in the run folder %s: %w", folder.Name(), err)
	}
	events, err := replaceEventFile(folder)
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	log := &Log{file, events}
	if err := log.rewind(mark); err != nil {
		_ = log.Close()
		return nil, err
	}
	return log, nil
}

func (l *Log) rewind(mark int64) error {
	end, err := scanLines(io.LimitReader(l.file, mark), func(line []byte) error {
		point, err := parsePoint(line)
		if err != nil {
			return nil //nolint:nilerr // a damaged line is no reason to stop training
		}
		return l.events.add(point)
	})
	if err != nil {
		return err
	}
	_, err = l.file.Seek(end, io.SeekStart)
	return cmp.Or(err, l.file.Truncate(end))
}

// Add appends a point.
func (l *Log) Add(point Point) error {
	point.WallTime = wallTime(time.Now())
	if err := json.NewEncoder(l.file).Encode(point); err != nil {
		return err
	}
	return l.events.add(&point)
}

// Mark makes the points so far durable, and returns their end for a checkpoint to keep.
func (l *Log) Mark() (int64, error) {
	if err := cmp.Or(l.file.Sync(), l.events.Sync()); err != nil {
		return 0, err
	}
	return l.file.Seek(0, io.SeekCurrent)
}

// Close closes the files.
func (l *Log) Close() error { return cmp.Or(l.file.Close(), l.events.Close()) }

func wallTime(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }
