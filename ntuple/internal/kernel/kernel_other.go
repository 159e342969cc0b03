//go:build !(amd64 || arm64) || purego

package kernel

// Name names the implementation that this machine uses.
func Name() string { return "go" }

func newIndexer(features []Feature, padding uint32, wide bool) indexer {
	return newLookup(features, padding, wide)
}

func claim(_, _ *float32, _ *uint32, _ int) {}
