package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rl2048/rl2048/clients/js"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/ownfile"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

const (
	indexName = "index.html"
)

// Site holds the files of the play page by their paths.
type Site map[string]siteFile

type siteFile struct {
	data []byte
	etag string
	// later, unless it is nil, gives the file when it is first needed.
	later func() siteFile
}

func newSiteFile(data []byte) siteFile {
	return siteFile{data: data, etag: fmt.Sprintf(`"%x-%x"`, len(data), crc32.ChecksumIEEE(data))}
}

func (f siteFile) ready() siteFile {
	if f.later != nil {
		return f.later()
	}
	return f
}

// NewSite returns the files of a page.
func NewSite(page Page) (Site, error) {
	site := Site{}
	add := func(name string, data []byte) { site[name] = newSiteFile(data) }
	description, err := json.MarshalIndent(page.description(), "", "  ")
	if err != nil {
		return nil, err
	}
	add(descriptionName, append(description, '\n'))
	add(settingsName, []byte(noSettings))
	if page.Model != nil {
		add(modelName, page.Model)
	}
	for _, other := range page.Others {
		site[other.otherPath()] = siteFile{later: sync.OnceValue(func() siteFile { return newSiteFile(other.Fetch()) })}
	}
	return site, fs.WalkDir(js.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := js.Files.ReadFile(name)
		if entry.Name() == indexName {
			name = indexName
		}
		add(name, data)
		return err
	})
}

func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = indexName
	}
	file, found := s[name]
	switch {
	case !found:
		writeError(w, http.StatusNotFound, fmt.Errorf("there is nothing at %.100q: the API is POST /v1/move", r.URL.Path))
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		writeError(w, http.StatusMethodNotAllowed, errors.New("this is a file of the page: the API is POST /v1/move"))
	default:
		file = file.ready()
		// The next server on this port may have another model, so browsers must ask each time.
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", file.etag)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file.data))
	}
}

// Write puts the files in a folder, and returns their size. It replaces a page
// that it wrote before, but no other files.
func (s Site) Write(folder string) (size int64, err error) {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return 0, fault.Inputf("%s is not a folder", folder)
	}
	// The index comes first in this order, so that a write that was cut short is known as ours.
	names := slices.Sorted(maps.Keys(s))
	if !isOwn(folder) {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
				return 0, fault.Inputf("%s already has a file %s of its own: choose another folder", folder, name)
			}
		}
	}
	for _, name := range names {
		path, data := filepath.Join(folder, name), s[name].ready().data
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return 0, err
		}
		if err := atomicfile.WriteBytes(path, data); err != nil {
			return 0, err
		}
		size += int64(len(data))
	}
	return size, nil
}

// isOwn reports whether a folder holds a page that this program wrote.
func isOwn(folder string) bool {
	own, _ := ownfile.PlayPage.Is(filepath.Join(folder, indexName))
	return own
}
