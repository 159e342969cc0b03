package metrics

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"math"
	"math/bits"
	"os"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

// TensorBoard reads a folder's event files in the order of their names.
const eventFileName = "events.out.tfevents.%010d.rl2048"

// The field numbers and values of TensorBoard's event.proto and summary.proto.
const (
	eventWallTime    = 1
	eventStep        = 2
	eventFileVersion = 3
	eventSummary     = 5
	eventSessionLog  = 7
	summaryValue     = 1
	valueTag         = 1
	valueSimpleValue = 2
	sessionStatus    = 1
	statusStart      = 1
)

// eventFile holds points as TensorBoard's scalars, with the run's moves as their step.
type eventFile struct{ *os.File }

// replaceEventFile starts an event file in place of the folder's old one. It
// has a later name, so that a TensorBoard that is running notices it, and it
// begins by telling that to forget what it has read.
func replaceEventFile(folder *os.Root) (*eventFile, error) {
	last, err := retireEventFiles(folder)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	stamp := max(now.Unix(), last+1)
	file, err := folder.Create(fmt.Sprintf(eventFileName, stamp))
	if err != nil {
		return nil, err
	}
	start := protowire.AppendVarint(protowire.AppendTag(nil, sessionStatus, protowire.VarintType), statusStart)
	if _, err := file.Write(slices.Concat(
		eventRecord(wallTime(now), 0, eventFileVersion, []byte("brain.Event:2")),
		eventRecord(wallTime(now), 0, eventSessionLog, start),
	)); err != nil {
		_ = file.Close()
		return nil, err
	}
	return &eventFile{file}, nil
}

// retireEventFiles empties the last event file, removes any before it, and
// returns the last one's stamp. TensorBoard's Python loader never moves on from
// a file that is removed while it is reading it.
func retireEventFiles(folder *os.Root) (last int64, err error) {
	entries, err := fs.ReadDir(folder.FS(), ".")
	if err != nil {
		return 0, err
	}
	for _, entry := range slices.Backward(entries) {
		var stamp int64
		if _, err := fmt.Sscanf(entry.Name(), eventFileName, &stamp); err != nil || entry.Name() != fmt.Sprintf(eventFileName, stamp) {
			continue
		}
		if last == 0 {
			last, err = stamp, folder.WriteFile(entry.Name(), nil, 0o666)
		} else {
			err = folder.Remove(entry.Name())
		}
		if err != nil {
			return 0, err
		}
	}
	return last, nil
}

func (f *eventFile) add(point *Point) error {
	var summary []byte
	scalars := point.scalars()
	for _, tag := range slices.Sorted(maps.Keys(scalars)) {
		value := protowire.AppendTag(appendField(nil, valueTag, []byte(tag)), valueSimpleValue, protowire.Fixed32Type)
		summary = appendField(summary, summaryValue, protowire.AppendFixed32(value, math.Float32bits(float32(scalars[tag]))))
	}
	_, err := f.Write(eventRecord(point.WallTime, point.Moves, eventSummary, summary))
	return err
}

// scalars returns the point's figures by tag. TensorBoard groups tags by the part before the slash.
func (p *Point) scalars() map[string]float64 {
	scalars := map[string]float64{p.Source + "/win_rate": p.WinRate, p.Source + "/mean_score": p.MeanScore}
	if p.Source == Train {
		scalars["train/td_error"], scalars["train/alpha"] = p.TDError, p.Alpha
		scalars["train/moves_per_second"], scalars["train/episodes"] = p.MovesPerSecond, float64(p.Episodes)
	}
	for tile, share := range p.Reach {
		scalars[p.Source+"_reach/"+tile] = share
	}
	for phase, share := range p.Losses {
		scalars[p.Source+"_losses/"+phase] = share
	}
	return scalars
}

// eventRecord encodes an event with one field of content, framed as a TFRecord.
func eventRecord(wallTime float64, step int64, field protowire.Number, content []byte) []byte {
	event := protowire.AppendFixed64(protowire.AppendTag(nil, eventWallTime, protowire.Fixed64Type), math.Float64bits(wallTime))
	event = protowire.AppendVarint(protowire.AppendTag(event, eventStep, protowire.VarintType), uint64(step))
	event = appendField(event, field, content)
	return slices.Concat(withChecksum(binary.LittleEndian.AppendUint64(nil, uint64(len(event)))), withChecksum(event))
}

func appendField(message []byte, field protowire.Number, content []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, field, protowire.BytesType), content)
}

// withChecksum appends TFRecord's masked CRC-32C.
func withChecksum(data []byte) []byte {
	sum := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
	return binary.LittleEndian.AppendUint32(data, bits.RotateLeft32(sum, -15)+0xa282ead8)
}
