package bigmem

import (
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/fault"
)

func TestBlocksCountAgainstTheLimitUntilFreed(t *testing.T) {
	all := Limit() - headroom
	block, err := Floats(1000)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(block.Floats, make([]float32, 1000)) {
		t.Error("the block is not 1000 zeros")
	}
	if err := Check(all); !fault.IsInput(err) || !strings.Contains(err.Error(), "allows "+Size(Limit())) {
		t.Errorf("beside a block, all memory gave %v", err)
	}
	block.Free()
	block.Free()
	if Check(all) != nil || Check(all+1) == nil {
		t.Errorf("after the block was freed, all memory gave %v and one byte more %v", Check(all), Check(all+1))
	}
}
