package atomicfile

import (
	"io"
	"os"

	"github.com/rl2048/rl2048/internal/fault"
)

const headBytes = 4096

// CheckReplaceable refuses an output path that holds something other than an earlier
// output of the same kind, which isKind recognises by its first 4 KiB.
func CheckReplaceable(path, kind string, isKind func(head []byte) bool) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil //nolint:nilerr // there is nothing to lose, and writing will name any other trouble
	}
	file, err := os.Open(path)
	if err != nil {
		return fault.Input(err)
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, headBytes))
	if err != nil {
		return fault.Input(err)
	}
	if !isKind(head) {
		return fault.Inputf("%s exists and is not %s, so it is left alone: choose another name", path, kind)
	}
	return nil
}
