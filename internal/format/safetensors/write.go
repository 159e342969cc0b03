package safetensors

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

// Tensor is a one-dimensional tensor to be written.
type Tensor struct {
	Name  string
	DType DType
	Count int
	// Fill writes the elements' bytes.
	Fill func(io.Writer) error
}

// Raw returns the tensor that holds the given bytes.
func Raw(name string, dtype DType, data []byte) Tensor {
	return Tensor{name, dtype, len(data) / int(dtype.Size()), func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// Write replaces a file atomically.
func Write(target atomicfile.Target, metadata map[string]string, tensors []Tensor) error {
	tensors = widestFirst(tensors)
	header := encodeHeader(metadata, tensors)

	return target.Write(func(f *os.File) error {
		checksum := crc32.NewIEEE()
		w := bufio.NewWriterSize(io.MultiWriter(f, checksum), 1<<20)
		if _, err := w.Write(header); err != nil {
			return err
		}
		for _, tensor := range tensors {
			if err := tensor.Fill(w); err != nil {
				return err
			}
		}
		if err := w.Flush(); err != nil {
			return err
		}
		_, err := f.WriteAt(fmt.Appendf(nil, "%08x", checksum.Sum32()), int64(checksumOffset))
		return err
	})
}

// Size returns the bytes that [Write] would write.
func Size(metadata map[string]string, tensors []Tensor) int64 {
	size := int64(len(encodeHeader(metadata, widestFirst(tensors))))
	for _, t := range tensors {
		size += int64(t.Count) * t.DType.Size()
	}
	return size
}

// widestFirst returns the order that leaves every tensor aligned.
func widestFirst(tensors []Tensor) []Tensor {
	return slices.SortedStableFunc(slices.Values(tensors), func(a, b Tensor) int { return cmp.Compare(b.DType.Size(), a.DType.Size()) })
}

func encodeHeader(metadata map[string]string, tensors []Tensor) []byte {
	header := append(make([]byte, lengthBytes), checksumPrefix+blankChecksum+`"`...)
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		header = appendMember(header, key, metadata[key])
	}
	header = append(header, '}')
	var offset int64
	for _, t := range tensors {
		end := offset + int64(t.Count)*t.DType.Size()
		header = appendMember(header, t.Name, entry{t.DType, []int64{int64(t.Count)}, [2]int64{offset, end}})
		offset = end
	}
	header = append(header, '}')
	for len(header)%8 != 0 {
		header = append(header, ' ')
	}
	binary.LittleEndian.PutUint64(header, uint64(len(header)-lengthBytes))
	return header
}

func appendMember[T string | entry](header []byte, key string, value T) []byte {
	name, _ := json.Marshal(key) // strings and integers always encode
	text, _ := json.Marshal(value)
	return fmt.Appendf(header, ",%s:%s", name, text)
}
