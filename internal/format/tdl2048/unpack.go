package tdl2048

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/ulikunitz/xz"
)

const bufferBytes = 1 << 18

// unpack gives read the file's content: decompressed, and of an archive, the one weight file in it.
func unpack(file *io.SectionReader, read func(*bufio.Reader) error) error {
	r, err := decompress(io.NewSectionReader(file, 0, file.Size()))
	if err != nil {
		return explain(err)
	}
	const tarMarkAt = 257
	members := &archive{read: read}
	switch start, _ := r.Peek(tarMarkAt + 5); { // a shorter file is no tar
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		err = members.readZip(file)
	case len(start) > tarMarkAt && string(start[tarMarkAt:]) == "ustar":
		err = members.readTar(r)
	default:
		return read(r)
	}
	if err == nil && members.found == "" {
		return errors.New("it is an archive without a weight file, whose name would end in .w or .bin")
	}
	return explain(err)
}

func decompress(source io.Reader) (*bufio.Reader, error) {
	plain := bufio.NewReaderSize(source, bufferBytes)
	start, _ := plain.Peek(5) // a shorter file fails as cut short
	var r io.Reader
	var err error
	switch {
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		r, err = gzip.NewReader(plain)
	case bytes.HasPrefix(start, []byte("\xfd7zXZ")):
		r, err = xz.NewReader(plain)
	case bytes.HasPrefix(start, []byte("BZh")):
		r = bzip2.NewReader(plain)
	default:
		return plain, nil
	}
	return bufio.NewReaderSize(r, bufferBytes), err
}

// archive reads the one weight file among the members that it is offered.
type archive struct {
	read  func(*bufio.Reader) error
	found string
}

func (a *archive) offer(name string, content io.Reader) error {
	extension := strings.ToLower(path.Ext(name))
	if extension != ".w" && extension != ".bin" || strings.HasPrefix(path.Base(name), "._") { // macOS adds such twins
		return nil
	}
	if a.found != "" {
		return fmt.Errorf("it is an archive of several weight files, such as %.80q and %.80q: unpack it, and import one", a.found, name)
	}
	a.found = name
	if err := a.read(bufio.NewReaderSize(content, bufferBytes)); err != nil {
		return fmt.Errorf("%.80q in the archive: %w", name, err)
	}
	return nil
}

func (a *archive) readTar(r io.Reader) error {
	for members := tar.NewReader(r); ; {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, r) // a decompressor checks its sum at the end
			return err
		}
		if err == nil && header.FileInfo().Mode().IsRegular() {
			err = a.offer(header.Name, members)
		}
		if err != nil {
			return err
		}
	}
}

func (a *archive) readZip(file *io.SectionReader) error {
	members, err := zip.NewReader(file, file.Size())
	if err != nil {
		return err
	}
	for _, member := range members.File {
		content, err := member.Open()
		if err == nil {
			err = errors.Join(a.offer(member.Name, content), content.Close())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
