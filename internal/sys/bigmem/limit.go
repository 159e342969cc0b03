package bigmem

import (
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Limit returns the bytes of memory that the machine has, or that the
// container allows if that is less.
func Limit() int64 {
	limit := uint64(math.MaxInt64)
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := source(); err == nil && bytes > 0 {
			limit = min(limit, bytes)
		}
	}
	return int64(limit)
}
