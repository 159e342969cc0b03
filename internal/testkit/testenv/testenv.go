// Package testenv finds what tests need from outside the repository.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Program returns the path of an outside program. If it is missing the test
// is skipped, or fails under CI=true.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name)
	}
	return path
}

// Python returns the path of a python3 that can import the modules, as [Program] does.
func Python(t testing.TB, modules ...string) string {
	t.Helper()
	python := Program(t, "python3")
	for _, module := range modules {
		if exec.Command(python, "-c", "import "+module).Run() != nil {
			Missing(t, "the Python module "+module)
		}
	}
	return python
}

// Missing skips a test for want of something, or fails it under CI=true.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Root returns the path of the repository.
func Root() string { return root }

// root is found before any test can leave the folder of its package.
var root = func() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return folder
}()

// Reference returns the path of a file of outside reference data, which lies
// beside the repository. The test is skipped if it is not there.
func Reference(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", "reference", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("this test needs the reference data: %v", err)
	}
	return path
}
