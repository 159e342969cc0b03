package js_test

import (
	"testing"

	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/neural/neuraltest"
)

func TestParityOfNeuralNets(t *testing.T) {
	for name, network := range neuraltest.Nets(t) {
		spec, dtype, rules := reward.Score(), model.I8, network.Rules()
		if network.Shape().Scale == 1 {
			spec, dtype = reward.Risk(), model.F32
		}
		m := &model.Contents{Rules: rules, Objective: must(reward.New(spec, rules)), Network: model.Neural{Network: network}}
		t.Run(name, func(t *testing.T) {
			compare(t, save(t, m, dtype), randomBoards(rules), []run{{"1", 2000, nil}, {"2", 30, nil}})
		})
	}
}
