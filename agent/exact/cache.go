package exact

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
	"unsafe"

	"github.com/gofrs/flock"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

const (
	// cacheVersion changes with the layout of a file. Older files are simply computed anew.
	cacheVersion = 1
	// cacheBytes is what the cache may hold, unless its latest solution alone is larger.
	cacheBytes = 2e9
	extension  = ".solution"
)

// Cache is a folder of solutions. Losing or damaging a file in it costs only the time to solve again.
type Cache struct {
	// Folder is by default rl2048 in the user's cache folder.
	Folder string
	// Progress is as for [Solve].
	Progress func(share float64)
	// NotKept, unless it is nil, is told why a new solution could not be stored.
	NotKept func(error)
}

// Solve is [Solve] for a solution that is not in the cache yet, and then stores it.
func (c Cache) Solve(ctx context.Context, rules board.Rules) (*Solution, error) {
	if err := Check(rules); err != nil {
		return nil, err
	}
	path, storeErr := c.path(rules)
	if storeErr == nil {
		if s, err := load(path, rules); err == nil {
			return s, nil
		}
		storeErr = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if storeErr == nil {
		// Of programs that start together, one solves and the others wait. Where there are no locks, all solve.
		lock := flock.New(path + ".lock")
		if locked, _ := lock.TryLockContext(ctx, 100*time.Millisecond); locked {
			defer lock.Close()
			defer os.Remove(lock.Path())
		}
		if s, err := load(path, rules); err == nil {
			return s, nil
		}
	}
	s, err := Solve(ctx, rules, c.Progress)
	if err != nil {
		return nil, err
	}
	if storeErr == nil {
		storeErr = atomicfile.Write(path, s.write)
	}
	if storeErr == nil {
		trim(path, cacheBytes)
	} else if c.NotKept != nil {
		c.NotKept(storeErr)
	}
	return s, nil
}

func (c Cache) path(rules board.Rules) (string, error) {
	if c.Folder == "" {
		home, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		c.Folder = filepath.Join(home, "rl2048")
	}
	return filepath.Join(c.Folder, fmt.Sprintf("%dx%d-%08x%s", rules.Rows, rules.Columns, crc32.ChecksumIEEE([]byte(identity(rules))), extension)), nil
}

// identity is all that a file's content depends on.
func identity(rules board.Rules) string {
	tiles, offset := newTilesOf(rules)
	return fmt.Sprint(cacheVersion, rules.Rows, rules.Columns, offset, tiles)
}

// trim removes the solutions beside the latest that have gone unused the longest, until the rest fit.
func trim(latest string, room int64) {
	var files []fs.FileInfo
	entries, _ := os.ReadDir(filepath.Dir(latest)) // what cannot be listed stays
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == extension {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if room -= file.Size(); room < 0 && file.Name() != filepath.Base(latest) {
			_ = os.Remove(filepath.Join(filepath.Dir(latest), file.Name()))
		}
	}
}

// header is a file's first line. Then come each group's middles and values, and
// last the checksum of all before it, in the machine's byte order.
type header struct {
	Identity string
	Summary  Summary
	Groups   []groupHeader
}

type groupHeader struct {
	Sum    uint16
	Prefix uint8
	Count  uint32
}

func (s *Solution) write(file *os.File) error {
	head := header{Identity: identity(s.game.rules), Summary: s.Summary}
	for sum, groups := range s.layers {
		for _, g := range groups {
			head.Groups = append(head.Groups, groupHeader{uint16(sum), uint8(g.prefix), uint32(len(g.middles))})
		}
	}
	checksum := crc32.NewIEEE()
	out := bufio.NewWriterSize(io.MultiWriter(file, checksum), 1<<20)
	if err := json.NewEncoder(out).Encode(head); err != nil {
		return err
	}
	for _, g := range slices.Concat(s.layers...) {
		_, _ = out.Write(bytesOf(g.middles)) // Flush returns the first error
		_, _ = out.Write(bytesOf(g.values))
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return binary.Write(file, binary.NativeEndian, checksum.Sum32())
}

var errDamaged = errors.New("the solution is damaged")

func load(path string, rules board.Rules) (*Solution, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	checksum, left := crc32.NewIEEE(), info.Size()-crc32.Size
	in := bufio.NewReader(io.TeeReader(io.LimitReader(file, left), checksum))
	var head header
	line, _ := in.ReadBytes('\n') // a line that is cut short is no JSON
	if json.Unmarshal(line, &head) != nil || head.Identity != identity(rules) {
		return nil, errDamaged
	}
	s := &Solution{Summary: head.Summary, game: newGame(rules)}
	s.layers = make([][]group, s.game.layerCount())
	for _, h := range head.Groups {
		g := group{prefix: key(h.Prefix)}
		width := s.game.width(g.largest())
		if left -= 4 * int64(h.Count) * int64(1+width); left < 0 || width < 1 || int(h.Sum) >= len(s.layers) {
			return nil, errDamaged
		}
		g.middles, g.values = make([]uint32, h.Count), make([]float32, int(h.Count)*width)
		for _, part := range [][]byte{bytesOf(g.middles), bytesOf(g.values)} {
			if _, err := io.ReadFull(in, part); err != nil {
				return nil, err
			}
		}
		s.layers[h.Sum] = append(s.layers[h.Sum], g)
	}
	var want uint32
	if binary.Read(file, binary.NativeEndian, &want) != nil || want != checksum.Sum32() {
		return nil, errDamaged
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // for trim; a cache that cannot be written is not trimmed either
	return s, nil
}

func bytesOf[T uint32 | float32](numbers []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers))
}
