package rundir

import (
	"errors"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

func TestRunsThatStartTogetherEachGetAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	locked := make([]*Locked, 12)
	var group sync.WaitGroup
	for i := range locked {
		group.Go(func() {
			var err error
			if locked[i], err = LockNext("a"); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for i, l := range locked {
		defer l.Close()
		if _, err := numbered("a", i+1).Lock(); !errors.Is(err, ErrInUse) {
			t.Errorf("folder %d is not in use: %v", i+1, err)
		}
	}
}

func TestAFileSystemWithoutLocksIsNamed(t *testing.T) {
	defer func(old func(*flock.Flock) (bool, error)) { tryLock = old }(tryLock)
	tryLock = func(*flock.Flock) (bool, error) { return false, syscall.ENOSYS }
	dir := Dir(t.TempDir())
	if _, err := dir.Lock(); !errors.Is(err, syscall.ENOSYS) || !strings.Contains(err.Error(), "cannot lock "+dir.join(lockName)) {
		t.Errorf("the error is %v", err)
	}
}

func TestALockThatWasReplacedIsNoticed(t *testing.T) {
	dir := Dir(t.TempDir())
	first, err := dir.Lock()
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	if err := os.Remove(dir.join(lockName)); err != nil {
		t.Skipf("this system keeps an open file: %v", err)
	}
	second, err := dir.Lock()
	if err != nil {
		t.Fatal(err)
	}
	defer second.Close()
	if first.Check() == nil || second.Check() != nil {
		t.Errorf("the first holder is told %v, and the second %v", first.Check(), second.Check())
	}
}
