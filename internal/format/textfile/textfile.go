// Package textfile is the one place where bytes become text.
package textfile

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// decoder honours a byte-order mark and otherwise reads UTF-8, with U+FFFD for
// a stray byte. It also drops the marks that joined files have in their middle.
func decoder() transform.Transformer {
	return transform.Chain(unicode.BOMOverride(transform.Nop), runes.Remove(runes.Predicate(func(r rune) bool { return r == '\ufeff' })))
}

// NewReader returns r as valid UTF-8 without byte-order marks.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// String is [NewReader] for bytes in memory.
func String(data []byte) string {
	text, _, _ := transform.Bytes(decoder(), data) // every byte decodes
	return string(text)
}

// NewScanner scans the lines of [NewReader], which may end in LF, CRLF or CR.
// It gives each at once, without waiting to see whether an LF follows a CR.
func NewScanner(r io.Reader) *bufio.Scanner {
	scanner, afterCR := bufio.NewScanner(NewReader(r)), false
	searched := 0 // of a line that is still coming in, so that a long one is not searched again and again
	scanner.Split(func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		if afterCR && len(data) > 0 && data[0] == '\n' {
			advance, data = 1, data[1:]
		}
		afterCR = afterCR && advance == 0 && len(data) == 0
		if end := bytes.IndexAny(data[searched:], "\r\n"); end >= 0 {
			end, searched = end+searched, 0
			afterCR = data[end] == '\r'
			return advance + end + 1, data[:end], nil
		}
		if atEOF && len(data) > 0 {
			searched = 0
			return advance + len(data), data, nil
		}
		searched = len(data)
		return advance, nil, nil
	})
	return scanner
}
