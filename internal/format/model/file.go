package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/format/sparse"
	"github.com/rl2048/rl2048/ntuple"
)

const formatName = "rl2048"

// blueprint is a checked description of a network that has not been allocated yet.
type blueprint struct {
	weights int
	shape   ntuple.Shape // of an n-tuple network
	build   func() (Network, error)
}

// kinds holds the reader of each kind of network's description.
var kinds = map[string]func(description []byte, rules board.Rules) (blueprint, error){
	KindNTuple: planNTuple,
	KindNeural: planNeural,
}

// File is an open model file that has passed its checksum. Its weights are not loaded yet.
type File struct {
	// Header is the model without its network.
	Header  Contents
	Name    string
	Size    int64
	Version int

	source    io.ReaderAt
	tensors   *safetensors.File
	blueprint blueprint
}

// Load reads the model in a file.
func Load(path string) (*Contents, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.Load()
}

// Open checks the file at path. It stays readable if a run replaces it meanwhile.
func Open(path string) (*File, error) { return open(path, (*File).check) }

func open(path string, check func(*File) error) (*File, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", path)
	}
	if err != nil {
		return nil, fault.Input(err)
	}
	source, err := os.Open(path)
	if err != nil {
		return nil, fault.Input(err)
	}
	f := &File{Name: path, source: source}
	if info, err = source.Stat(); err == nil {
		f.Size = info.Size()
		err = f.fail(check(f))
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// OpenBytes checks a file that is in memory. Errors call it by the given name.
func OpenBytes(name string, data []byte) (*File, error) {
	f := &File{Name: name, Size: int64(len(data)), source: bytes.NewReader(data)}
	if err := f.check(); err != nil {
		return nil, f.fail(err)
	}
	return f, nil
}

// Close closes the file. Models loaded from it live on.
func (f *File) Close() {
	if closer, ok := f.source.(io.Closer); ok {
		_ = closer.Close() // it was only read
	}
}

func (f *File) fail(err error) error {
	if err == nil {
		return nil
	}
	return fault.Inputf("%s: %w", f.Name, err)
}

func (f *File) check() (err error) {
	if f.tensors, err = safetensors.Open(f.source, f.Size); err != nil {
		return err
	}
	metadata := f.tensors.Metadata
	if metadata["format"] != formatName && !f.tensors.HasChecksum() {
		return errors.New("this is not a model: it is a safetensors file, but not one that rl2048 wrote")
	}
	return f.checkContent(f.tensors.Verify(), DType(metadata["dtype"]).stored())
}

// checkContent reads the metadata, and checks that the file has room for weights of at least the given type.
func (f *File) checkContent(damage error, narrowest safetensors.DType) error {
	metadata := f.tensors.Metadata
	f.Version, _ = strconv.Atoi(metadata["format_version"])
	switch {
	case f.Version > FormatVersion:
		err := fmt.Errorf("format version %d is newer than this program reads (%d): upgrade rl2048", f.Version, FormatVersion)
		if damage != nil { // a newer format may have another checksum
			return fmt.Errorf("%w; or the file is damaged, as its checksum does not fit", err)
		}
		return err
	case damage != nil:
		if err := f.findNotFinite(); err != nil {
			return fmt.Errorf("%w; %w", damage, err)
		}
		return fmt.Errorf("%w; if you edited it, `rl2048 import` makes it a model again", damage)
	case f.Version < 1:
		return fmt.Errorf("%.20q is not a format version", metadata["format_version"])
	}
	if err := f.decodeMetadata(metadata); err != nil {
		return fmt.Errorf("its metadata is wrong: %w", err)
	}
	need := int64(f.blueprint.weights) * narrowest.Size()
	if f.Pruned() {
		need = wordBytes * int64(sparse.GroupWords(f.blueprint.weights))
	}
	if need > f.Size {
		return fmt.Errorf("its network needs %d bytes of weights, but the file has only %d", need, f.Size)
	}
	return nil
}

// findNotFinite looks through a damaged file, to say more about the damage.
func (f *File) findNotFinite() error {
	chunk, left := make([]float32, min(1<<16, f.Size)), f.Size // damaged tensors may overlap
	for _, name := range f.tensors.Floats() {
		data, err := f.tensors.Tensor(name, safetensors.F32, -1)
		for read := 0; err == nil && left > 0; left -= int64(read) {
			read, err = io.ReadFull(data, safetensors.Bytes(chunk))
			if (Tensor{Name: name, Values: chunk[:read/4]}).CheckFinite() != nil {
				return fmt.Errorf("tensor %.60q holds %w", name, ErrNotFinite)
			}
		}
	}
	return nil
}

// Load allocates the network and reads its weights.
func (f *File) Load() (*Contents, error) { return f.load(f.readTensor) }

func (f *File) load(read func(Tensor) error) (*Contents, error) {
	m := f.Header
	var err error
	if m.Network, err = f.blueprint.build(); err != nil {
		return nil, f.fail(err)
	}
	for _, t := range m.Network.Tensors() {
		if err := read(t); err != nil {
			m.Close()
			return nil, f.fail(err)
		}
	}
	return &m, nil
}

// Weights returns the number of the network's weights.
func (f *File) Weights() int { return f.blueprint.weights }

// Kind returns the kind of the network.
func (f *File) Kind() string { return f.tensors.Metadata["kind"] }

// Shape returns the tables of the network, if it is an n-tuple network.
func (f *File) Shape() (shape ntuple.Shape, isNTuple bool) {
	return f.blueprint.shape, f.Kind() == KindNTuple
}

// Description returns the network's description: see [Network].
func (f *File) Description() []byte { return []byte(f.tensors.Metadata["network"]) }

// ReadWeights fills each tensor from the one of its name in the file.
func (f *File) ReadWeights(tensors []Tensor) error {
	for _, t := range tensors {
		if err := f.readTensor(t); err != nil {
			return f.fail(err)
		}
	}
	return nil
}

// Bytes returns the whole file.
func (f *File) Bytes() ([]byte, error) {
	data := make([]byte, f.Size)
	if _, err := f.source.ReadAt(data, 0); err != nil {
		return nil, f.fail(err)
	}
	return data, nil
}

// Has reports whether the file holds a tensor.
func (f *File) Has(name string) bool { return f.tensors.Has(name) }

// Resumable reports whether the file is a checkpoint.
func (f *File) Resumable() bool { return f.Has(progressTensor) }

// Progress returns the run's own record in a checkpoint.
func (f *File) Progress() ([]byte, error) {
	data, err := f.tensors.Tensor(progressTensor, safetensors.U8, -1)
	if err != nil {
		return nil, f.fail(fmt.Errorf("it is not a checkpoint: %w", err))
	}
	return io.ReadAll(data)
}
