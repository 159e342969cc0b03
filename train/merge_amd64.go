//go:build !purego

package train

import "golang.org/x/sys/cpu"

// mergeVectors merges the whole blocks of a stretch, and returns where it stopped.
func (t *mergedTable) mergeVectors(from, to int) int {
	to -= (to - from) % mergeBlock
	if !cpu.X86.HasAVX2 || from == to {
		return from
	}
	mergeAVX2(t, from, to, t.share(), 1-t.share(), negligible)
	return to
}

//go:noescape
func mergeAVX2(t *mergedTable, from, to int, share, momentum, least float32)
