package shard

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

// maxShardBytes leaves room for the scores of a hundred strong agents.
const maxShardBytes = 256 << 20

// Read adds the shards in a file that `eval --shard` printed. Lines between
// them, such as the progress that a scheduler logs to the same file, are skipped.
func (m *Merger) Read(name string, r io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), maxShardBytes+1))
	if err == nil && len(text) > maxShardBytes {
		err = fmt.Errorf("it is larger than the limit of %d MiB", maxShardBytes>>20)
	}
	if err == nil {
		err = m.addAll(name, text)
	}
	if err != nil {
		return fault.Inputf("%s: %w", name, err)
	}
	return nil
}

func (m *Merger) addAll(name string, text []byte) error {
	found := false
	for len(text) > 0 {
		if text = bytes.TrimLeft(text, " \t\r\n"); !bytes.HasPrefix(text, []byte("{")) {
			_, text, _ = bytes.Cut(text, []byte("\n"))
			continue
		}
		var report struct{ Shard json.RawMessage }
		decoder := json.NewDecoder(bytes.NewReader(text))
		if err := decoder.Decode(&report); err != nil {
			return fmt.Errorf("it is cut short, or is not JSON: %w", err)
		}
		shard, err := decodeShard(report.Shard)
		if err != nil {
			return err
		}
		if err := m.Add(name, shard); err != nil {
			return err
		}
		text, found = text[decoder.InputOffset():], true
	}
	if !found {
		return errors.New("it holds no shard: has its job finished?")
	}
	return nil
}

func decodeShard(text []byte) (*Shard, error) {
	// A newer format may have other types, so the version goes first.
	var head struct{ Version *int }
	if json.Unmarshal(text, &head) != nil || head.Version == nil {
		return nil, errors.New("it is not a shard, which is what `eval --shard I/N` prints")
	}
	if *head.Version < 1 || *head.Version > Version {
		return nil, fmt.Errorf("its format is version %d, and this program reads versions 1 to %d", *head.Version, Version)
	}
	shard := new(Shard)
	if err := json.Unmarshal(text, shard); err != nil {
		return nil, fmt.Errorf("it is damaged: %.200s", err.Error())
	}
	return shard, nil
}
