package rundir

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/gofrs/flock"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

// ErrInUse is the cause of an error about a folder that another run has locked.
var ErrInUse = errors.New("the folder is in use")

// tryLock is a variable so that a test can stand in for a file system without locks.
var tryLock = (*flock.Flock).TryLock

// Locked is a folder that one run holds. It is the folder itself and not its path:
// files follow it if it is moved, and never go to another folder that takes its name.
type Locked struct {
	Dir  Dir
	Root *os.Root
	lock *flock.Flock
}

// Lock creates the folder if need be and takes it, until it is closed or the process ends.
func (d Dir) Lock() (*Locked, error) {
	if info, err := os.Stat(string(d)); err == nil && !info.IsDir() {
		return nil, fault.Inputf("%s is a file, so it cannot be a run folder", d)
	}
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return nil, fmt.Errorf("cannot create the run folder: %w", err)
	}
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return nil, fmt.Errorf("cannot open the run folder: %w", err)
	}
	// NFS locks only what is open for writing.
	l := &Locked{d, root, flock.New(d.join(lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))}
	if err := l.take(); err != nil {
		l.Close()
		return nil, err
	}
	for _, name := range []string{ConfigName, LatestName, BestName} {
		atomicfile.In(root, name).Sweep()
	}
	return l, nil
}

func (l *Locked) take() error {
	locked, err := tryLock(l.lock)
	switch {
	case errors.As(err, new(*os.PathError)) && !exists(l.lock.Path()) || errors.Is(err, os.ErrPermission):
		return fmt.Errorf("cannot write in the run folder %s: %w", l.Dir, err)
	case err != nil:
		return fmt.Errorf("cannot lock %s, which keeps two runs out of one folder: %w; "+
			"choose a folder on a file system that has flock", l.lock.Path(), err)
	case !locked:
		return fault.Asf(ErrInUse, "%s is in use: another process is training in it", l.Dir)
	}
	return l.Check()
}

// Check fails if the lock is no longer in the folder, so that nothing keeps another run out.
func (l *Locked) Check() error {
	held, heldErr := l.lock.Stat()
	there, thereErr := l.Root.Stat(lockName)
	if errors.Is(thereErr, os.ErrNotExist) || heldErr == nil && thereErr == nil && !os.SameFile(held, there) {
		return fmt.Errorf("the run folder %s, or its %s, was deleted during the run", l.Dir, lockName)
	}
	return cmp.Or(heldErr, thereErr)
}

// Moved reports whether the folder's path no longer leads to it.
func (l *Locked) Moved() bool {
	ours, oursErr := l.Root.Stat(".")
	there, thereErr := os.Stat(string(l.Dir))
	return oursErr != nil || thereErr != nil || !os.SameFile(ours, there)
}

// Has reports whether the folder holds a file.
func (l *Locked) Has(name string) bool {
	_, err := l.Root.Lstat(name)
	return err == nil
}

// Close gives the folder up. It does nothing on nil.
func (l *Locked) Close() {
	if l != nil {
		_ = l.lock.Unlock() // the end of the process would do the same
		_ = l.Root.Close()
	}
}

// LockNext takes the first folder of runs/NAME, runs/NAME-2 and so on that is neither used nor in use.
func LockNext(name string) (*Locked, error) {
	for number := 1; ; number++ {
		dir := numbered(name, number)
		if dir.Started() {
			continue
		}
		l, err := dir.Lock()
		if errors.Is(err, ErrInUse) {
			continue
		} else if err != nil || !dir.Started() { // another run may have come and gone meanwhile
			return l, err
		}
		l.Close()
	}
}
