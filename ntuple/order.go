package ntuple

import "github.com/rl2048/rl2048/ntuple/internal/kernel"

// innerCells is how many of the lowest digits an Order looks up at once.
const innerCells = 3

// Order copies between a table as it lies in memory and index order, in which
// each cell is one digit and the tuple's first cell is the lowest.
type Order struct {
	radix, size int
	// inner holds the places of the first indices, for one number a weight and for two.
	inner [2][]uint32
	outer kernel.Layout // of the digits above those
}

// Order returns the order of a tuple's tables, both of weights and of coherence sums.
func (n *Network) Order(tuple int) *Order {
	view, cells := n.shape.View(tuple), len(n.shape.Tuples[tuple])
	layout := kernel.Planes(view.symbols(), cells).Layout(cells)
	inner := layout[:min(len(layout), innerCells)]
	o := &Order{radix: view.Symbols(), size: n.shape.TableSize(tuple), outer: layout[len(inner):]}
	count := 1
	for range inner {
		count *= o.radix
	}
	for index := range count {
		place := o.place(inner, index)
		o.inner[0], o.inner[1] = append(o.inner[0], place), append(o.inner[1], 2*place, 2*place+1)
	}
	return o
}

// Read fills values from a table, starting at position at of index order.
func (o *Order) Read(table []float32, at int, values []float32) {
	for done := 0; done < len(values); {
		tile, places := o.run(table, at+done, len(values)-done)
		for i, place := range places {
			values[done+i] = tile[place]
		}
		done += len(places)
	}
}

// Write is the inverse of Read.
func (o *Order) Write(table []float32, at int, values []float32) {
	for done := 0; done < len(values); {
		tile, places := o.run(table, at+done, len(values)-done)
		for i, place := range places {
			tile[place] = values[done+i]
		}
		done += len(places)
	}
}

// run locates up to limit numbers: position at+i lies at tile[places[i]].
func (o *Order) run(table []float32, at, limit int) (tile []float32, places []uint32) {
	width := len(table) / o.size
	inner := o.inner[width-1]
	places = inner[at%len(inner):]
	return table[width*int(o.place(o.outer, at/len(inner))):], places[:min(len(places), limit)]
}

func (o *Order) place(layout kernel.Layout, index int) (place uint32) {
	for d := range layout {
		place += layout[d][index%o.radix]
		index /= o.radix
	}
	return place
}
