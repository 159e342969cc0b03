package search

import (
	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
)

const memoBits = 14

// memo is a value function that asks another only about afterstates that it has
// not met lately. Different new tiles often slide into the same afterstate.
type memo[B board.Either[B]] struct {
	function agent.ValueFunctionOf[B]
	// The first count afterstates have their values. A slot may point anywhere, so it needs no clearing.
	afterstates [1 << memoBits]B
	values      [1 << memoBits]float32
	count       int
	slots       [1 << memoBits]uint16
	places      [512]uint16 // of the afterstates of one call
}

func (m *memo[B]) forget() { m.count = 0 }

// Values implements agent.ValueFunction.
func (m *memo[B]) Values(afterstates []B, out []float32) {
	for len(afterstates) > 0 {
		places := m.places[:min(len(afterstates), len(m.places))]
		if m.count+len(places) >= len(m.values) {
			m.forget()
		}
		known := m.count
		hash(afterstates[:len(places)], places)
		m.enter(afterstates, places)
		m.function.Values(m.afterstates[known:m.count], m.values[known:m.count])
		for i, place := range places {
			out[i] = m.values[place%(1<<memoBits)]
		}
		afterstates, out = afterstates[len(places):], out[len(places):]
	}
}

// enter adds the new afterstates, and replaces the hash of each by its place.
// Which are new is too random to branch on.
func (m *memo[B]) enter(afterstates []B, places []uint16) {
	const size = 1 << memoBits
	count := uint(m.count)
	for i := range places {
		slot := &m.slots[places[i]%size]
		m.afterstates[count%size] = afterstates[i]
		place := min(uint(*slot), count)
		place += (count - place) * oneIf(m.afterstates[place%size] != afterstates[i])
		count += oneIf(place == count)
		*slot, places[i] = uint16(place), uint16(place)
	}
	m.count = int(count)
}

func oneIf(condition bool) uint {
	if condition {
		return 1
	}
	return 0
}

func hash[B board.Either[B]](afterstates []B, hashes []uint16) {
	if boards, ok := any(afterstates).([]board.Board); ok { // saves a call for each
		for i, b := range boards {
			hashes[i] = uint16(scatter(b.Key(), memoBits))
		}
		return
	}
	for i := range afterstates {
		hashes[i] = uint16(scatter(afterstates[i].Key(), memoBits))
	}
}

// scatter turns a key into a number of so many bits.
func scatter(key uint64, bits uint) uint64 { return key * 0x9e3779b97f4a7c15 >> (64 - bits) }
