package report

import (
	"bytes"
	"regexp"
)

var ownText = regexp.MustCompile(`rl2048 report</title>|<svg [^>]*width="720pt" height="\d+pt" viewBox="0 -?\d+ 720 `)

// IsOwn recognises the start of a page or an image that a report was written to.
// Images carry no mark, so they are known by their width and by how they are encoded.
func IsOwn(head []byte) bool {
	const (
		pngStart = "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR\x00\x00\x07\x80" // 1920 pixels wide
		// Go's encoder puts nothing between the header and the first chunk of pixels.
		firstChunk, firstChunkAt = "IDAT", 37
	)
	if bytes.HasPrefix(head, []byte(pngStart)) {
		return bytes.Index(head, []byte(firstChunk)) == firstChunkAt
	}
	return ownText.Match(head)
}
