package learn

import (
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
)

// A checkpoint's tensors hold float32, so a 64-bit word takes four numbers of 16 bits.
const (
	wordSize   = 4
	sampleSize = wordSize + 1
)

// The words of the counters tensor.
const (
	stepsWord = iota
	dueWord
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

// Array is a named part of a trainer's state.
type Array struct {
	Name   string
	Values []float32
}

// State returns what resuming needs beside the net's weights. No worker may be running.
func (t *Trainer) State() []Array {
	var counters []float32
	for _, word := range t.counters() {
		counters = appendWord(counters, word)
	}
	samples := make([]float32, 0, sampleSize*len(t.replay.samples))
	for _, s := range t.replay.samples {
		samples = append(appendWord(samples, uint64(s.board)), s.target)
	}
	tensors := append(t.twins(), Array{Name: countersTensor, Values: counters})
	if len(samples) > 0 {
		tensors = append(tensors, Array{Name: replayTensor, Values: samples})
	}
	return tensors
}

func (t *Trainer) counters() [counterWords]uint64 {
	words := [counterWords]uint64{
		stepsWord: t.steps, dueWord: math.Float64bits(t.due),
		capacityWord: uint64(t.Replay), samplesWord: uint64(len(t.replay.samples)), oldestWord: uint64(t.replay.oldest),
	}
	if t.Teacher != nil {
		words[distilsWord] = 1
	}
	return words
}

func (t *Trainer) twins() []Array {
	tensors := []Array{{Name: "resume.adam.means", Values: t.means.Weights()}, {Name: "resume.adam.squares", Values: t.squares.Weights()}}
	if t.Teacher == nil {
		tensors = append(tensors, Array{Name: "resume.target", Values: t.target.Weights()})
	}
	return tensors
}

// Restore gives a new trainer the state in a checkpoint, whose arrays read fills.
// If the run has changed between TD and distillation, or the size of its replay,
// the trainer stays new.
func (t *Trainer) Restore(checkpoint string, read func(...Array) error) error {
	counters := make([]float32, counterWords*wordSize)
	if err := read(Array{Name: countersTensor, Values: counters}); err != nil {
		return err
	}
	saved := func(word int) uint64 { return readWord(counters[word*wordSize:]) }
	if ours := t.counters(); saved(distilsWord) != ours[distilsWord] || saved(capacityWord) != ours[capacityWord] {
		return nil
	}
	t.steps, t.due, t.replay.oldest = saved(stepsWord), math.Float64frombits(saved(dueWord)), int(saved(oldestWord))
	count := saved(samplesWord)
	if count > uint64(t.Replay) || saved(oldestWord) >= uint64(t.Replay) || !(t.due >= 0 && t.due <= MaxBatch) || count == 0 && t.due > 0 {
		return fault.Inputf("%s: its replay buffer does not fit its counters", checkpoint)
	}
	samples := make([]float32, sampleSize*count)
	tensors := t.twins()
	if count > 0 {
		tensors = append(tensors, Array{Name: replayTensor, Values: samples})
	}
	if err := read(tensors...); err != nil {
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
