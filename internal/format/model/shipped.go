package model

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/ntuple"
)

// Outline is what a model file says of itself before its weights.
type Outline struct {
	Rules board.Rules
	// LargestTile is [Network.LargestTile].
	LargestTile int
}

// OutlineShipped reads only the header of a shipped model, so that choosing among them loads none.
func OutlineShipped(shipped fs.FS, name string) (Outline, error) {
	source, err := shipped.Open(name + Extension)
	if err != nil {
		return Outline{}, err
	}
	defer source.Close()
	info, err := source.Stat()
	reader, seekable := source.(io.ReaderAt)
	if err != nil || !seekable {
		return Outline{}, fmt.Errorf("%s cannot be read in part: %w", name, err)
	}
	f := &File{Name: name, Size: info.Size()}
	if f.tensors, err = safetensors.Open(reader, f.Size); err == nil {
		err = f.decodeMetadata(f.tensors.Metadata)
	}
	if err != nil {
		return Outline{}, f.fail(err)
	}
	network := ntuple.Shape{Tuples: [][]int{nil}} // a neural net has a radix too
	err = json.Unmarshal(f.Description(), &network)
	return Outline{f.Header.Rules, network.LargestTile()}, f.fail(err)
}
