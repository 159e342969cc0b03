// Package atomicfile replaces files so that a reader, or a crash, finds either
// the old content or the new, whole.
package atomicfile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"
)

// Write replaces the file at path with what fill writes. It first removes what
// killed writers of that path left behind, so temporary files never pile up.
// Of two writers at once, the earlier fails.
func Write(path string, fill func(*os.File) error) error {
	if err := write(followLink(path), fill); err != nil {
		var pathErr *fs.PathError
		var linkErr *os.LinkError
		if errors.As(err, &pathErr) && temporaryName.MatchString(filepath.Base(pathErr.Path)) {
			err = pathErr.Err
		} else if errors.As(err, &linkErr) {
			err = linkErr.Err
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// WriteBytes replaces the file at path with data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(f *os.File) error {
		_, err := f.Write(data)
		return err
	})
}

var temporaryName = regexp.MustCompile(`(?s)^\.(.*)\.[0-9a-f]{8}\.tmp$`)

// Sweep removes what killed writers of path left behind.
func Sweep(path string) {
	folder, name := filepath.Split(followLink(path))
	entries, _ := os.ReadDir(folder + ".") // a folder that cannot be listed may still be written
	for _, entry := range entries {
		if match := temporaryName.FindStringSubmatch(entry.Name()); match != nil && match[1] == stem(name) {
			_ = os.Remove(folder + entry.Name())
		}
	}
}

// stem stands for a name in those of its temporary files, which must fit 255 bytes too.
func stem(name string) string {
	if len(name) > 200 {
		return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(name)))
	}
	return name
}

// followLink keeps a symbolic link a link, by naming the file behind it.
func followLink(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func write(path string, fill func(*os.File) error) error {
	old, statErr := os.Stat(path)
	if statErr == nil && !old.Mode().IsRegular() {
		return errors.New("it exists and is not a regular file")
	}
	Sweep(path)
	folder, name := filepath.Split(path)
	f, err := os.OpenFile(fmt.Sprintf("%s.%s.%08x.tmp", folder, stem(name), rand.Uint32()), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if statErr == nil {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	if err = fill(f); err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
		return err
	}
	// Syncing the folder makes the rename survive a power cut; not every system can.
	if dir, err := os.Open(folder + "."); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}

func rename(from, to string) error {
	// Windows cannot replace a file while it is read, as by eval during training.
	const patience = 30 * time.Second
	for began := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		err := os.Rename(from, to)
		if errors.Is(err, fs.ErrNotExist) {
			return errors.New("another process is writing it too, or its folder is gone")
		}
		if err == nil || runtime.GOOS != "windows" || time.Since(began) > patience {
			return err
		}
	}
}
