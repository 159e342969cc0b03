package models_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/ntuple"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func failure[T any](_ T, err error) error { return err }

func TestANetworkOfOnesOwnIsSavedAndLoaded(t *testing.T) {
	rules := board.Rules{Rows: 3, Columns: 3, Goal: 256, FourChance: 0.2}
	network := must(ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1, 5}}, Symmetric: true, Radix: 9}, rules))
	for i := range network.Table(0, 0) {
		network.Table(0, 0)[i] = float32(i) / 7
	}
	own := must(models.FromNTuple(network, rules, reward.Risk()))
	defer own.Close()
	for dtype, exact := range map[models.DType]bool{models.F32: true, models.I16: false, models.I8: false} {
		path := filepath.Join(t.TempDir(), "own.safetensors")
		if err := own.Save(path, dtype); err != nil {
			t.Fatal(err)
		}
		loaded := must(models.Load(path))
		if loaded.Rules() != rules || loaded.Objective().Spec().Kind != reward.KindRisk || loaded.LargestTile() != 256 {
			t.Errorf("as %s it has the rules %+v and the objective %+v", dtype, loaded.Rules(), loaded.Objective().Spec())
		}
		if same := must(loaded.Fingerprint()) == must(own.Fingerprint()); same != exact {
			t.Errorf("as %s, its weights are the same: %t", dtype, same)
		}
		loaded.Close()
	}
}

func TestANetworkKnowsWhatItWasTrainedFor(t *testing.T) {
	rules, discounted, halving := board.Standard(), reward.Score(), reward.Score()
	discounted.Terms[0].Discount, halving.Downgrade = 0.9, 4096
	network, objective := must(ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1}}, Radix: 9}, rules)), must(reward.New(reward.Score(), rules))
	defer network.Close()
	must(td.Train(t.Context(), network.Learner(objective.Output()), td.Settings{Rules: rules, Objective: objective}, 1, 0.1))
	for i, spec := range []reward.Spec{reward.Score(), halving, reward.Risk(), discounted} {
		if _, err := models.FromNTuple(network, rules, spec); errors.Is(err, models.ErrInvalid) != (i >= 2) {
			t.Errorf("%+v gives %v", spec, err)
		}
	}
}

func TestErrorsHaveTheirCausesAndNoOthers(t *testing.T) {
	tiny, closed := must(models.Load("tiny")), must(models.Load("tiny"))
	defer tiny.Close()
	closed.Close()
	closed.Close()
	small, path := board.Rules{Rows: 3, Columns: 3, Goal: 256}, filepath.Join(t.TempDir(), "a.safetensors")
	for cause, errs := range map[error][]error{
		models.ErrNotFound: {failure(models.Load("absent")), failure(models.Load(t.TempDir())), failure(models.Load(""))},
		models.ErrInvalid: {
			failure(models.Load("models.go")), failure(models.FromBytes("nothing", nil)),
			failure(models.FromNTuple(tiny.NTuple(), small, reward.Score())), failure(models.FromNTuple(tiny.NTuple(), tiny.Rules(), reward.Spec{})),
		},
		models.ErrUnsupported: {failure(tiny.Policy(99)), failure(tiny.Policy(-2)), failure(tiny.Policies(small, search.Options{})), tiny.Save(path, "f16")},
		fs.ErrClosed:          {failure(closed.Policy(1)), failure(closed.Fingerprint()), closed.Save(path, models.F32)},
	} {
		for i, err := range errs {
			for _, other := range []error{models.ErrNotFound, models.ErrInvalid, models.ErrUnsupported, models.ErrTooLarge, fs.ErrClosed} {
				if errors.Is(err, other) != errors.Is(cause, other) {
					t.Errorf("case %d of %q: %v is %q: %t", i, cause, err, other, errors.Is(err, other))
				}
			}
		}
	}
}
