// Package ownfile knows this program's outputs by how they begin, so that an output replaces no other file.
package ownfile

import (
	"io"
	"os"
	"regexp"

	"golang.org/x/text/encoding/charmap"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

const headBytes = 4096

// Kind is a kind of output.
type Kind struct {
	name string
	// mark is found in the head of such a file, read as text or as a character for each byte.
	mark string
}

// The marks must go on fitting what every release wrote.
var (
	Model     = Kind{"a model that rl2048 wrote", `^.{8}\{"__metadata__":\{"crc32":"`}
	Weights   = Kind{"a TDL2048+ weight file", `^w?\x00....\x04`}
	ONNX      = Kind{"an ONNX file that rl2048 wrote", `^\x08.\x12\x06rl2048`}
	Vectors   = Kind{"a file of test vectors", `^\{"board":\[[\d,]+\],"values":`}
	Recording = Kind{"a recording", `^\{"version":.*"agent":`}
	Review    = Kind{"a page of analyze", `rl2048 analysis</title>`}
	PlayPage  = Kind{"a play page", `<meta name="generator" content="rl2048">`}
	Summary   = Kind{"a sweep's summary", `(?m:^)seed: [^\n]*\s+workers: |"rank_by":`}
	// A report's images are known by their width. In a PNG, Go's encoder puts nothing before the pixels.
	Report = Kind{"a report", `rl2048 report</title>|<svg [^>]*width="720pt" height="\d+pt" viewBox="0 -?\d+ 720 |^\x89PNG.{8}IHDR\x00\x00\x07\x80.{17}IDAT`}
)

// Is reports whether the file at path is of the kind.
func (k Kind) Is(path string) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, fault.Input(err)
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, headBytes))
	characters, _ := charmap.ISO8859_1.NewDecoder().Bytes(head) // every byte decodes
	mark := regexp.MustCompile("(?s)" + k.mark)
	return mark.Match(characters) || mark.MatchString(textfile.String(head)), fault.Input(err)
}

// Check refuses an output path that holds something other than an earlier output of the kind.
func Check(path string, kind Kind) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil //nolint:nilerr // there is nothing to lose, and writing will name any other trouble
	}
	if own, err := kind.Is(path); own || err != nil {
		return err
	}
	return fault.Inputf("%s exists and is not %s, so it is left alone: choose another name", path, kind.name)
}
