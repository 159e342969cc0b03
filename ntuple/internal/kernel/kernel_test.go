package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomFloats(random *rand.Rand, count int) []float32 {
	floats := make([]float32, count)
	for i := range floats {
		floats[i] = float32(random.NormFloat64())
	}
	return floats
}

// randomSymbols returns a view with a number of symbols.
func randomSymbols(random *rand.Rand, radix int) (s Symbols) {
	for _, begin := range random.Perm(Exponents - 1)[:radix-1] {
		for exponent := begin + 1; exponent < Exponents; exponent++ {
			s[exponent]++
		}
	}
	return s
}

// randomFeatures returns runs of features, each with a view and a layout of its own.
func randomFeatures(random *rand.Rand, cells, longest, radix int) []Feature {
	features := make([]Feature, 1+random.IntN(60))
	var digits Digits
	for i := range features {
		if i == 0 || random.IntN(12) == 0 {
			digits = []func(Symbols, int) Digits{Planes, Planes, Plain}[random.IntN(3)](randomSymbols(random, radix), longest)
			radix = max(2, radix-random.IntN(2))
		}
		features[i] = Feature{Cells: random.Perm(cells)[:1+(i+longest-1)%longest], Offset: uint32(random.IntN(3)), Digits: digits}
	}
	return features
}

// checkIndices compares this machine's indexer and the one in plain Go with the definition.
func checkIndices[B comparable](t *testing.T, random *rand.Rand, cells int, boards []B, exponent func(b B, cell int) int) {
	t.Helper()
	const padding = 77
	bases, table := make([]uint32, len(boards)), make([]float32, 1)
	for i := range bases {
		bases[i] = random.Uint32N(1000)
	}
	for radix := 2; radix < Exponents; radix++ {
		for longest := 1; longest <= MaxCells && math.Pow(float64(radix), float64(longest)) < 1<<31; longest++ {
			features := randomFeatures(random, cells, longest, radix)
			for _, indexer := range []indexer{newIndexer(features, padding, isWide[B]()), newLookup(features, padding, isWide[B]())} {
				plan := &Plan{stride: indexer.stride(), indexer: indexer}
				var want []uint32
				for i, b := range boards {
					for _, feature := range padded(features, plan.stride, padding)[:plan.stride] {
						index := bases[i] + feature.Offset
						for digit, places := range feature.Digits.Layout(len(feature.Cells)) {
							index += places[feature.Digits.Symbols[exponent(b, feature.Cells[digit])]]
						}
						want = append(want, index)
					}
				}
				got := make([]uint32, len(want)+Lanes)
				// Requests for weights past the table do no harm.
				Index(plan, boards, bases, got, table[:longest%2])
				if plan.stride < roundUp(len(features), sumLanes) || !slices.Equal(got, append(want, make([]uint32, Lanes)...)) {
					t.Fatalf("%T, features %v: the indices differ", indexer, features)
				}
			}
		}
	}
}

func TestIndicesOfNarrowBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	boards := []uint64{0, 1<<64 - 1, random.Uint64(), random.Uint64(), random.Uint64()}
	checkIndices(t, random, 16, boards, func(b uint64, cell int) int { return int(b >> (4 * cell) & 15) })
}

func TestIndicesOfWideBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	boards := make([][wideBytes]uint8, 4)
	for cell := range wideBytes {
		boards[1][cell], boards[2][cell], boards[3][cell] = 30, uint8(random.IntN(31)), uint8(random.Uint32())
	}
	for _, cells := range []int{32, 33, 64} {
		checkIndices(t, random, cells, boards, func(b [wideBytes]uint8, cell int) int { return int(b[cell] % Exponents) })
	}
}

// smallTables returns a plan and the indices of some boards, which read some weights more than once.
func smallTables(random *rand.Rand, boards int) (plan *Plan, indices []uint32, size int) {
	radix := 2 + random.IntN(15)
	size = radix*radix + 3
	plan = NewPlan[uint64](randomFeatures(random, 16, 2, radix), uint32(size-1))
	all := make([]uint64, boards)
	for i := range all {
		all[i] = random.Uint64()
	}
	indices = make([]uint32, boards*plan.Stride())
	Index(plan, all, make([]uint32, boards), indices, nil)
	return plan, indices, size
}

func TestThisMachineSumsAndLearnsAsPlainGoDoes(t *testing.T) {
	const boards = 50
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		plan, indices, size := smallTables(random, boards)
		weights, sums, out := randomFloats(random, size), make([]float32, 2*size), make([]float32, 2*boards)
		goWeights, goSums, goOut := slices.Clone(weights), slices.Clone(sums), slices.Clone(out)
		for i, delta := range randomFloats(random, boards) {
			own := indices[i*plan.Stride():]
			plan.Claim(weights, nil, own)
			plan.Claim(weights, sums, own)
			plan.Add(weights, own, delta)
			addGo(&goWeights[0], &own[0], plan.features, delta)
			out[boards+i] = plan.AddCoherent(weights, sums, own, delta)
			goOut[boards+i] = addCoherentGo(&goWeights[0], &goSums[0], &own[0], plan.features, delta)
		}
		plan.Sum(weights, indices, out[:boards])
		sumGo(&goWeights[0], &indices[0], plan.summed, plan.stride, &goOut[0], boards)
		ahead := make([]float32, boards)
		plan.SumAhead(weights, indices, ahead, 1+random.IntN(boards+5))
		if !slices.Equal(ahead, goOut[:boards]) || !slices.Equal(slices.Concat(weights, sums, out), slices.Concat(goWeights, goSums, goOut)) {
			t.Fatalf("with %d features the results differ", plan.features)
		}
	}
}

func checkLevels[L Level](t *testing.T) {
	const boards = 50
	random := rand.New(rand.NewPCG(3, 3))
	for range 50 {
		plan, indices, size := smallTables(random, boards)
		levels, scales, weights := make([]L, size+3), randomFloats(random, size/ScaleBlock+1), make([]float32, size)
		for i := range weights {
			levels[i] = L(random.Uint32())
			weights[i] = float32(levels[i]) * scales[i/ScaleBlock]
		}
		want, got, goGot := make([]float32, boards), make([]float32, boards), make([]float32, boards)
		plan.Sum(weights, indices, want)
		SumLevels(plan, levels, scales, indices, got)
		var parts [boards][4]float32
		sumLevelsGo(&levels[0], &scales[0], &indices[0], plan.summed, plan.stride, &parts[0], boards)
		for i, p := range parts {
			goGot[i] = (p[0] + p[1]) + (p[2] + p[3])
		}
		if !slices.Equal(got, want) || !slices.Equal(goGot, want) {
			t.Fatalf("the sums are %v, and %v in plain Go: want %v", got, goGot, want)
		}
	}
}

func TestLevelsSumAsTheirWeightsDo(t *testing.T) {
	t.Run("int8", checkLevels[int8])
	t.Run("int16", checkLevels[int16])
}

func TestLayoutUsesEveryPlaceOnce(t *testing.T) {
	for radix := 2; radix < Exponents; radix++ {
		places := []uint32{0}
		for _, digit := range Planes(randomSymbols(rand.New(rand.NewPCG(4, 4)), radix), 3).Layout(3) {
			var next []uint32
			for _, step := range digit[:radix] {
				for _, place := range places {
					next = append(next, place+step)
				}
			}
			places = next
		}
		slices.Sort(places)
		for i, place := range places {
			if place != uint32(i) {
				t.Fatalf("radix %d: place %d is missing or doubled", radix, i)
			}
		}
	}
}

func TestSiftFindsEachItemThatExists(t *testing.T) {
	items := []Ranked{{}, {Present: 1 | 1<<7 | 1<<31, First: 10}}
	want := []uint32{0, 10, 0, 11, 12, 0, 10, 11, 12}
	for _, shift := range []uint32{0, 5} {
		for _, run := range []func([]uint32){
			func(indices []uint32) { Sift(items, indices, shift, items) },
			func(indices []uint32) { siftGo(&items[0], &indices[0], len(indices), shift) },
		} {
			low, indices := uint32(21)%(1<<shift), []uint32{7, 32, 33, 39, 63, 62, 32, 39, 63}
			for i := range indices {
				indices[i] = indices[i]<<shift | low
			}
			run(indices)
			for i, got := range indices {
				if got != want[i]<<shift|low {
					t.Errorf("shift %d: index %d became %d, want place %d", shift, i, got, want[i])
				}
			}
		}
	}
}
