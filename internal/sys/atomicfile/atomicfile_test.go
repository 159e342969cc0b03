package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func mustWrite(t *testing.T, path, text string) {
	t.Helper()
	if err := WriteBytes(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

// checkFolder compares a folder with "name=content name=content".
func checkFolder(t *testing.T, folder, want string) {
	t.Helper()
	entries, _ := os.ReadDir(folder)
	var got []string
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		got = append(got, entry.Name()+"="+string(data))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestAFullDiskLeavesTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "model")
	mustWrite(t, path, "old")
	err := Write(path, func(f *os.File) error {
		_, _ = f.WriteString("half")
		return &os.PathError{Op: "write", Path: f.Name(), Err: syscall.ENOSPC}
	})
	if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("got %v", err)
	}
	checkFolder(t, folder, "model=old")
}

func TestOnlyAFilesOwnLeftoversAreSwept(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{".model.0123abcd.tmp", ".model.notes.tmp", ".other.0123abcd.tmp"} {
		mustWrite(t, filepath.Join(folder, name), "")
	}
	mustWrite(t, filepath.Join(folder, "model"), "new")
	checkFolder(t, folder, ".model.notes.tmp= .other.0123abcd.tmp= model=new")
}

func TestOfTwoWritersAtOnceTheEarlierFails(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows keeps an open file, so both succeed")
	}
	folder := t.TempDir()
	path := filepath.Join(folder, "model")
	err := Write(path, func(f *os.File) error {
		mustWrite(t, path, "later")
		_, err := f.WriteString("earlier")
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("got %v", err)
	}
	checkFolder(t, folder, "model=later")
}

func TestLinksAndPermissionsAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("this test needs Unix links and permissions")
	}
	folder := t.TempDir()
	path, link := filepath.Join(folder, "model"), filepath.Join(folder, "link")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Symlink("model", link)); err != nil {
		t.Fatal(err)
	}
	mustWrite(t, link, "new")
	checkFolder(t, folder, "link=new model=new")
	if info, err := os.Stat(path); err != nil || info.Mode() != 0o600 {
		t.Errorf("the file is %v (%v)", info, err)
	}
}

func TestALongNameCanBeWritten(t *testing.T) {
	folder, name := t.TempDir(), strings.Repeat("模", 84)
	mustWrite(t, filepath.Join(folder, name), "new")
	checkFolder(t, folder, name+"=new")
}
