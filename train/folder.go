package train

import (
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

func (s *session) checkFolder() error {
	switch {
	case s.dir == "":
		return nil
	case !s.options.Resume && s.dir.Started():
		return fault.Asf(ErrRunExists, "%s already holds a run, or is in use by one: add --resume to continue it, or choose another --out", s.dir)
	case s.options.Resume && !s.dir.Claimed():
		return fault.Asf(ErrNoRun, "%s holds no run to resume", s.dir)
	}
	return nil
}

func (s *session) lockFolder() (err error) {
	if s.dir == "" {
		s.folder, err = rundir.LockNext(s.recipe.Name)
	} else {
		s.folder, err = s.dir.Lock()
	}
	if err != nil {
		return err
	}
	s.dir = s.folder.Dir
	return s.checkFolder() // another run may have come and gone meanwhile
}

// write has save replace a file in the locked folder, wherever that is by now.
func (s *session) write(name string, save func(atomicfile.Target) error) error {
	if err := s.folder.Check(); err != nil {
		return err
	}
	return save(atomicfile.In(s.folder.Root, name))
}

// result returns what the run has come to, without a path that now leads elsewhere.
func (s *session) result() Result {
	result := s.status().Result
	if s.folder.Moved() {
		result.Dir = ""
	}
	return result
}
