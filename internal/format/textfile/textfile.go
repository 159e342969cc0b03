// Package textfile reads text as editors and shells save it.
package textfile

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r as UTF-8 without a byte-order mark. UTF-16 is converted
// if it begins with its mark or with an ASCII character.
func NewReader(r io.Reader) io.Reader { return &reader{source: r} }

// reader picks the encoding at the first Read, so that NewReader never waits for input.
type reader struct{ source, decoded io.Reader }

func (r *reader) Read(p []byte) (int, error) {
	if r.decoded == nil {
		buffered := bufio.NewReader(r.source)
		start, err := buffered.Peek(2)
		if err != nil && err != io.EOF {
			return 0, err
		}
		r.decoded = transform.NewReader(buffered, unicode.BOMOverride(unmarked(start)))
	}
	return r.decoded.Read(p)
}

func unmarked(start []byte) transform.Transformer {
	switch {
	case len(start) == 2 && start[0] != 0 && start[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case len(start) == 2 && start[0] == 0 && start[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return transform.Nop
}

// NewScanner scans the lines of [NewReader], which may end in LF, CRLF or CR.
// It gives each at once, without waiting to see whether an LF follows a CR.
func NewScanner(r io.Reader) *bufio.Scanner {
	scanner, afterCR := bufio.NewScanner(NewReader(r)), false
	scanner.Split(func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		if afterCR && len(data) > 0 && data[0] == '\n' {
			advance, data = 1, data[1:]
		}
		afterCR = afterCR && advance == 0 && len(data) == 0
		if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
			afterCR = data[end] == '\r'
			return advance + end + 1, data[:end], nil
		}
		if atEOF && len(data) > 0 {
			return advance + len(data), data, nil
		}
		return advance, nil, nil
	})
	return scanner
}
