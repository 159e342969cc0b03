package safetensors

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/internal/format/textfile"
)

// File is an open safetensors file whose header has been checked against its size.
type File struct {
	Metadata map[string]string

	source  io.ReaderAt
	size    int64
	head    []byte // the length and the header
	entries map[string]entry
}

// Open reads the header. It does not yet check the data: see [File.Verify].
func Open(source io.ReaderAt, size int64) (*File, error) {
	start := make([]byte, min(size, 64))
	if _, err := source.ReadAt(start, 0); err != nil && len(start) > 0 {
		return nil, err
	}
	length, err := headerLength(start, size)
	if err != nil {
		return nil, err
	}
	f := &File{source: source, size: size, head: make([]byte, min(size, lengthBytes+length)), entries: map[string]entry{}}
	if _, err := source.ReadAt(f.head, 0); err != nil {
		return nil, err
	}
	if lengthBytes+length > size {
		return nil, f.shortHeader(length)
	}
	if err := f.decodeHeader(); err != nil {
		return nil, fmt.Errorf("the file is damaged: its header does not parse: %w", err)
	}
	if f.Metadata == nil && looksOurs(start) {
		return nil, errors.New("the file is damaged: its metadata is missing")
	}
	var end, total int64
	for name, e := range f.entries {
		if !e.consistent() {
			return nil, fmt.Errorf("the file is damaged: the offsets of tensor %.60q do not fit its shape", name)
		}
		end, total = max(end, e.Offsets[1]), total+e.Offsets[1]-e.Offsets[0]
	}
	if data := size - int64(len(f.head)); end > data {
		return nil, fmt.Errorf("the file is cut short: it has %d bytes of data, and its header describes %d", data, end)
	} else if total > data {
		return nil, errors.New("the file is damaged: its tensors overlap")
	}
	return f, nil
}

func headerLength(start []byte, size int64) (int64, error) {
	if what := recognise(start); what != "" {
		return 0, errors.New("this is not a model: " + what)
	}
	if len(start) <= lengthBytes {
		return 0, fmt.Errorf("the file is cut short, or not a model: it has only %d bytes", size)
	}
	length := binary.LittleEndian.Uint64(start)
	switch {
	case looksOurs(start) && (length > maxHeader || start[lengthBytes] != '{'):
		return 0, errors.New("the file is damaged: the start of its header is wrong")
	case start[lengthBytes] != '{':
		return 0, errors.New("this is not a model: it is not a safetensors file")
	case length > maxHeader:
		return 0, fmt.Errorf("this is not a model: its header claims %d bytes, and the limit is %d", length, maxHeader)
	}
	return int64(length), nil
}

// looksOurs recognises the start of a file that we wrote, even with damage before its checksum.
func looksOurs(start []byte) bool { return bytes.Contains(start, []byte(`"crc32"`)) }

func beginsWithHeader(start []byte) bool {
	return len(start) > lengthBytes && start[lengthBytes] == '{' && start[lengthBytes-1] == 0
}

// IsFile reports whether the file at path begins as a safetensors file does.
func IsFile(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, lengthBytes+2))
	return beginsWithHeader(start) && !bytes.HasSuffix(start, []byte{0})
}

// shortHeader tells a file that ends within its header from one whose stated length is wrong.
func (f *File) shortHeader(length int64) error {
	const padding = 7
	decoder := json.NewDecoder(bytes.NewReader(f.head[lengthBytes:]))
	if decoder.Decode(new(json.RawMessage)) == nil && length > decoder.InputOffset()+padding {
		return errors.New("the file is damaged: the length of its header is wrong")
	}
	return fmt.Errorf("the file is cut short: it has %d bytes, and its header alone needs %d", f.size, length+lengthBytes)
}

// recognise names the things that people download in place of a model.
func recognise(start []byte) string {
	text := strings.ToLower(strings.TrimSpace(textfile.String(start)))
	switch {
	case len(start) == 0:
		return "the file is empty"
	case beginsWithHeader(start), bytes.Contains(start, []byte(checksumPrefix)):
		return ""
	case strings.HasPrefix(text, "version https://git-lfs"):
		return "it is a Git LFS pointer; fetch the real file with `git lfs pull`"
	case strings.HasPrefix(text, "<!doctype"), strings.HasPrefix(text, "<html"):
		return "it is an HTML page; download the raw file instead"
	case bytes.HasPrefix(start, []byte("\x1f\x8b")), bytes.HasPrefix(start, []byte("\xfd7zXZ")), bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return "it is compressed; unpack it, or use `rl2048 import` if it is a TDL2048+ file"
	case len(start) > 5 && start[0] == 0 && start[1] != 0 && start[5] == 4:
		return "it looks like a TDL2048+ file; convert it with `rl2048 import`"
	}
	return ""
}

func (f *File) decodeHeader() error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(f.head[lengthBytes:], &members); err != nil {
		return err
	}
	for name, text := range members {
		if name == metadataKey {
			if err := json.Unmarshal(text, &f.Metadata); err != nil {
				return err
			}
			continue
		}
		var e entry
		if err := json.Unmarshal(text, &e); err != nil {
			return err
		}
		f.entries[name] = e
	}
	return nil
}

// HasChecksum reports whether the header begins as those of our files do.
func (f *File) HasChecksum() bool {
	return len(f.head) >= checksumOffset+len(blankChecksum) && bytes.HasPrefix(f.head[lengthBytes:], []byte(checksumPrefix))
}

// Verify reads the whole file and compares it with its checksum.
func (f *File) Verify() error {
	if !f.HasChecksum() {
		return errors.New("the file is damaged, or was rewritten by another program: its checksum is missing")
	}
	head := bytes.Clone(f.head)
	stated := string(head[checksumOffset:][:len(blankChecksum)])
	copy(head[checksumOffset:], blankChecksum)
	checksum := crc32.NewIEEE()
	data := io.NewSectionReader(f.source, int64(len(head)), f.size-int64(len(head)))
	if _, err := io.CopyBuffer(checksum, io.MultiReader(bytes.NewReader(head), data), make([]byte, 1<<18)); err != nil {
		return err
	}
	if actual := fmt.Sprintf("%08x", checksum.Sum32()); actual != stated {
		return fmt.Errorf("the file is damaged: its checksum is %s, but it should be %q", actual, stated)
	}
	return nil
}

// Floats returns the names of the float32 tensors, in order.
func (f *File) Floats() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.entries)), func(name string) bool { return f.entries[name].DType != F32 })
}

// Has reports whether the file holds a tensor.
func (f *File) Has(name string) bool {
	_, ok := f.entries[name]
	return ok
}

// DTypeOf returns a tensor's type, which is empty if the file lacks it.
func (f *File) DTypeOf(name string) DType { return f.entries[name].DType }

// Tensor returns the bytes of a tensor, which must be of the given type and,
// unless count is negative, hold that many elements.
func (f *File) Tensor(name string, dtype DType, count int) (*io.SectionReader, error) {
	e, ok := f.entries[name]
	size := e.Offsets[1] - e.Offsets[0]
	switch {
	case !ok:
		return nil, fmt.Errorf("tensor %q is missing", name)
	case e.DType != dtype:
		return nil, fmt.Errorf("tensor %q is of type %.10q, not %s", name, e.DType, dtype)
	case count >= 0 && size != int64(count)*dtype.Size():
		return nil, fmt.Errorf("tensor %q has %d bytes, but the network needs %d", name, size, int64(count)*dtype.Size())
	}
	return io.NewSectionReader(f.source, int64(len(f.head))+e.Offsets[0], size), nil
}
