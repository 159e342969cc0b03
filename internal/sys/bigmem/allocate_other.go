//go:build !linux

package bigmem

import "runtime/debug"

func allocate(size int) (memory []byte, release func(), err error) {
	return make([]byte, size), debug.FreeOSMemory, nil
}
