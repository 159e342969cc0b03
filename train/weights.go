package train

import (
	"fmt"
	"math"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/ntuple"
)

// loadWeights takes the weights of a network with the same tuples, or the first of them. It may have fewer stages, and coarser views.
func (t *trainableTables) loadWeights(file *model.File) error {
	theirs, isNTuple := file.Shape()
	if !isNTuple {
		return fault.Inputf("%s is not an n-tuple network", file.Name)
	}
	ours := t.Shape()
	if !ours.Extends(&theirs) {
		return fault.Inputf("%s has other tables than network.tuples, network.after_goal, network.radix and network.symmetric describe (a view or the radix may only gain symbols, and tuples only be added at the end): %s",
			file.Name, file.Description())
	}
	tensors := t.Tensors()
	for i, tensor := range tensors {
		stage, tuple := i/len(ours.Tuples), i%len(ours.Tuples)
		if tuple >= len(theirs.Tuples) {
			clear(tensor.Values) // network.initial is for a network that knows nothing
			continue
		}
		from, err := promotedFrom(theirs.Stages, ours.Stages, stage)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
		if earlier, _ := promotedFrom(theirs.Stages, ours.Stages, max(0, stage-1)); t.Promotes() && stage > 0 && from == earlier {
			continue // its weights are promoted when they are met
		}
		if tensor.Name = tensors[from*len(ours.Tuples)+tuple].Name; theirs.TableSize(tuple) == ours.TableSize(tuple) {
			err = file.ReadWeights([]model.Tensor{tensor})
		} else {
			err = readWidened(file, tensor, theirs.TableSize(tuple), theirs.View(tuple), ours.View(tuple))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readWidened fills a table from one with a coarser view.
func readWidened(file *model.File, table model.Tensor, size int, coarse, fine ntuple.View) error {
	radix, coarser := fine.Symbols(), []int{0}
	for _, tile := range fine {
		coarser = append(coarser, coarse.Symbol(tile))
	}
	source := model.Tensor{Name: table.Name, Values: make([]float32, size)}
	if err := file.ReadWeights([]model.Tensor{source}); err != nil {
		return err
	}
	return table.Fill(func(at int, part []float32) error {
		for i := range part {
			from := 0
			for index, place := at+i, 1; index > 0; index, place = index/radix, place*coarse.Symbols() {
				from += coarser[index%radix] * place
			}
			part[i] = source.Values[from]
		}
		return nil
	})
}

// warmStart gives loaded weights a past: their own, if the source is a checkpoint with the same tables.
// With empty coherence sums they would learn at the full rate, which undoes their training.
func (t *trainableTables) warmStart(source *model.File) error {
	theirs, _ := source.Shape()
	ours := t.Shape()
	alike := ours.SameViews(&theirs) && sameStages(theirs.Stages, ours.Stages)
	weights := t.Tensors()
	for table, sums := range t.CoherenceTensors() {
		if !alike || !source.Has(sums.Name) {
			inventPast(weights[table].Values, sums.Values, source.Header.Training.Moves)
		} else if err := source.ReadWeights([]model.Tensor{sums}); err != nil {
			return err
		}
	}
	return nil
}

// inventPast sets the sums of trained weights as if they had long been pushed back and forth.
// Each then speeds up only as far as its new errors agree.
func inventPast(weights, sums []float32, moves int64) {
	// The sums are counted in typical weights. With a thirtieth of this, a model loses a tenth of its wins before it recovers.
	const full, fullAfterMoves = 300.0, 25e6
	past := full
	if moves > 0 { // an import does not say
		past *= min(1, math.Sqrt(float64(moves)/fullAfterMoves))
	}
	var size, trained float64
	for _, weight := range weights {
		if weight != 0 {
			size, trained = size+math.Abs(float64(weight)), trained+1
		}
	}
	for i, weight := range weights {
		if weight != 0 {
			sums[2*i+1] = float32(past * size / trained)
		}
	}
}
