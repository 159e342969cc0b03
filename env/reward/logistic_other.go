//go:build !amd64 || purego

package reward

func logisticVectors([]float32, float32, float32) int { return 0 }
