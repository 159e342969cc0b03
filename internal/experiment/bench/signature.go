package bench

import (
	"context"
	"crypto/sha256"
	"encoding/hex"

	"github.com/rl2048/rl2048/env/reward"
)

// Signature trains two small networks and hashes their weights. It is the same
// on every kernel and CPU, so it tells a speed-up from a change of behaviour.
func Signature() (string, error) {
	hash := sha256.New()
	for _, w := range []workload{
		{preset: "5x4", radix: 16, spec: reward.Score(), alpha: 0.1, games: 200},
		{preset: "4x5", radix: 12, spec: reward.Risk(), alpha: 5, boost: 20, lambda: 0.5, coherence: true, games: 200},
	} {
		m, err := w.train(context.Background())
		if err != nil {
			return "", err
		}
		hash.Write([]byte(m.WeightsSHA256()))
		m.Close()
	}
	return hex.EncodeToString(hash.Sum(nil)[:8]), nil
}
