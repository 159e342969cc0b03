package bigmem

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

func allocate(size int) (memory []byte, release func(), err error) {
	// The slack lets the table start and end on the borders of huge pages.
	mapping, err := unix.Mmap(-1, 0, size+2*hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return nil, nil, err
	}
	_ = unix.Madvise(mapping, unix.MADV_HUGEPAGE) // small pages are only slower
	skip := int(-uintptr(unsafe.Pointer(&mapping[0])) % hugePage)
	return mapping[skip:][:size], func() { _ = unix.Munmap(mapping) }, nil
}
