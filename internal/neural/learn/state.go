package learn

import (
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
)

// A checkpoint's tensors hold float32, so a 64-bit word takes four numbers of 16 bits.
const (
	wordSize   = 4
	sampleSize = wordSize + 1
)

// The words of the counters tensor.
const (
	stepsWord = iota
	owedWord
	distilsWord
	capacityWord
	samplesWord
	oldestWord
	counterWords
)

const (
	countersTensor = "resume.counters"
	replayTensor   = "resume.replay"
)

// State returns what resuming needs beside the net's weights. No worker may be running.
func (t *Trainer) State() []model.Tensor {
	var counters []float32
	for _, word := range t.counters() {
		counters = appendWord(counters, word)
	}
	samples := make([]float32, 0, sampleSize*len(t.replay.samples))
	for _, s := range t.replay.samples {
		samples = append(appendWord(samples, uint64(s.board)), s.target)
	}
	tensors := append(t.twins(), model.Tensor{Name: countersTensor, Values: counters})
	if len(samples) > 0 {
		tensors = append(tensors, model.Tensor{Name: replayTensor, Values: samples})
	}
	return tensors
}

func (t *Trainer) counters() [counterWords]uint64 {
	words := [counterWords]uint64{
		stepsWord: t.steps, owedWord: math.Float64bits(t.owed),
		capacityWord: uint64(t.Replay), samplesWord: uint64(len(t.replay.samples)), oldestWord: uint64(t.replay.oldest),
	}
	if t.Teacher != nil {
		words[distilsWord] = 1
	}
	return words
}

func (t *Trainer) twins() []model.Tensor {
	tensors := []model.Tensor{{Name: "resume.adam.means", Values: t.means.Weights()}, {Name: "resume.adam.squares", Values: t.squares.Weights()}}
	if t.Teacher == nil {
		tensors = append(tensors, model.Tensor{Name: "resume.target", Values: t.target.Weights()})
	}
	return tensors
}

// Restore gives a new trainer the state in a checkpoint. If the run has changed
// between TD and distillation, or the size of its replay, the trainer stays new.
func (t *Trainer) Restore(checkpoint *model.File) error {
	counters := make([]float32, counterWords*wordSize)
	if err := checkpoint.ReadWeights([]model.Tensor{{Name: countersTensor, Values: counters}}); err != nil {
		return err
	}
	saved := func(word int) uint64 { return readWord(counters[word*wordSize:]) }
	if ours := t.counters(); saved(distilsWord) != ours[distilsWord] || saved(capacityWord) != ours[capacityWord] {
		return nil
	}
	t.steps, t.owed, t.replay.oldest = saved(stepsWord), math.Float64frombits(saved(owedWord)), int(saved(oldestWord))
	count := saved(samplesWord)
	if count > uint64(t.Replay) || saved(oldestWord) >= uint64(t.Replay) || !(t.owed >= 0 && t.owed <= MaxBatch) || count == 0 && t.owed > 0 {
		return fault.Inputf("%s: its replay buffer does not fit its counters", checkpoint.Name)
	}
	samples := make([]float32, sampleSize*count)
	tensors := t.twins()
	if count > 0 {
		tensors = append(tensors, model.Tensor{Name: replayTensor, Values: samples})
	}
	if err := checkpoint.ReadWeights(tensors); err != nil {
		return err
	}
	for ; len(samples) > 0; samples = samples[sampleSize:] {
		t.replay.add(sample{board.Board(readWord(samples)), samples[wordSize]})
	}
	return nil
}

func appendWord(numbers []float32, word uint64) []float32 {
	for part := range wordSize {
		numbers = append(numbers, float32(uint16(word>>(16*part))))
	}
	return numbers
}

func readWord(numbers []float32) (word uint64) {
	for part, number := range numbers[:wordSize] {
		word |= uint64(uint16(number)) << (16 * part)
	}
	return word
}
