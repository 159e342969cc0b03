//go:build !amd64 || purego

package train

func (*mergedTable) mergeVectors(from, _ int) int { return from }
