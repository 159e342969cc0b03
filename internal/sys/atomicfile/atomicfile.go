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

// Target is a file to be replaced.
type Target struct {
	files fileSystem
	path  string // within files
	name  string // for errors
}

// fileSystem is an [os.Root], or all files.
type fileSystem interface {
	OpenFile(name string, flag int, perm os.FileMode) (*os.File, error)
	Stat(name string) (os.FileInfo, error)
	Rename(from, to string) error
	Remove(name string) error
}

type allFiles struct{}

func (allFiles) OpenFile(name string, flag int, perm os.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
func (allFiles) Stat(name string) (os.FileInfo, error) { return os.Stat(name) }
func (allFiles) Rename(from, to string) error          { return os.Rename(from, to) }
func (allFiles) Remove(name string) error              { return os.Remove(name) }

// At returns the file at a path. A symbolic link stays a link: the file behind it is replaced.
func At(path string) Target { return Target{allFiles{}, followLink(path), path} }

// In returns a file in a folder, wherever that is moved. A symbolic link is itself replaced.
func In(folder *os.Root, name string) Target {
	return Target{folder, name, filepath.Join(folder.Name(), name)}
}

// Write is [Target.Write] for a path.
func Write(path string, fill func(*os.File) error) error { return At(path).Write(fill) }

// WriteBytes is [Target.WriteBytes] for a path.
func WriteBytes(path string, data []byte) error { return At(path).WriteBytes(data) }

// Write replaces the file with what fill writes. It first removes what killed
// writers of that file left behind, so temporary files never pile up.
// Of two writers at once, the earlier fails.
func (t Target) Write(fill func(*os.File) error) error {
	if err := t.write(fill); err != nil {
		var pathErr *fs.PathError
		var linkErr *os.LinkError
		if errors.As(err, &pathErr) && temporaryName.MatchString(filepath.Base(pathErr.Path)) {
			err = pathErr.Err
		} else if errors.As(err, &linkErr) {
			err = linkErr.Err
		}
		return fmt.Errorf("cannot write %s: %w", t.name, err)
	}
	return nil
}

// WriteBytes replaces the file with data.
func (t Target) WriteBytes(data []byte) error {
	return t.Write(func(f *os.File) error {
		_, err := f.Write(data)
		return err
	})
}

var temporaryName = regexp.MustCompile(`(?s)^\.(.*)\.[0-9a-f]{8}\.tmp$`)

// Sweep removes what killed writers of the file left behind.
func (t Target) Sweep() {
	folder, name := filepath.Split(t.path)
	dir, err := t.files.OpenFile(folder+".", os.O_RDONLY, 0)
	if err != nil {
		return // a folder that cannot be listed may still be written
	}
	defer dir.Close()
	others, _ := dir.Readdirnames(-1) // it returns those that it could read
	for _, other := range others {
		if match := temporaryName.FindStringSubmatch(other); match != nil && match[1] == stem(name) {
			_ = t.files.Remove(folder + other)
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

// followLink names the file behind a symbolic link.
func followLink(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (t Target) write(fill func(*os.File) error) error {
	old, err := t.files.Stat(t.path)
	replacing := err == nil
	if replacing && !old.Mode().IsRegular() {
		return errors.New("it exists and is not a regular file")
	}
	t.Sweep()
	folder, name := filepath.Split(t.path)
	temporary := fmt.Sprintf("%s.%s.%08x.tmp", folder, stem(name), rand.Uint32())
	f, err := t.files.OpenFile(temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if replacing {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	if err = fill(f); err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = t.rename(temporary)
	}
	if err != nil {
		_ = t.files.Remove(temporary)
		return err
	}
	// Syncing the folder makes the rename survive a power cut; not every system can.
	if dir, err := t.files.OpenFile(folder+".", os.O_RDONLY, 0); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}

func (t Target) rename(from string) error {
	// Windows cannot replace a file while it is read, as by eval during training.
	const patience = 30 * time.Second
	for began := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		err := t.files.Rename(from, t.path)
		if errors.Is(err, fs.ErrNotExist) {
			return errors.New("another process is writing it too, or its folder is gone")
		}
		if err == nil || runtime.GOOS != "windows" || time.Since(began) > patience {
			return err
		}
	}
}
