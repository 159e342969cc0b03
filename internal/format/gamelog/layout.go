package gamelog

import (
	"iter"
	"regexp"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/boardtext"
)

const (
	// The layout is found from so many of a log's first boards or rows, within so many lines.
	sampleBoards = 32
	sampleLines  = 2000
	// convincing is the number of steps that a wrong layout does not explain by chance.
	convincing = 3
)

var wordy = regexp.MustCompile(`[0-9A-Za-z]`)

// layout is how a log writes its boards.
type layout struct {
	format boardtext.Format
	engine *grid.Engine
	// dealt is the sum of the new tiles that there are.
	dealt int
	// columns holds the first column of a table's board, and of its next board if it has one. A sequence has none.
	columns []int
}

func (l layout) entries(lines []string) iter.Seq2[entry, error] {
	if l.columns != nil {
		return l.tableEntries(lines)
	}
	return func(yield func(entry, error) bool) {
		for found := range l.format.Boards(lines) {
			cells, err := l.format.Read(found.Text)
			if !yield(entry{line: found.Line, board: gridOf(cells)}, err) {
				return
			}
		}
	}
}

func gridOf(cells []uint8) (g grid.Grid) {
	copy(g[:], cells)
	return g
}

// candidates gives each size of board, the likeliest first, with cells as tiles and as exponents.
func candidates(rulesFor func(rows, columns int) board.Rules) (layouts []layout) {
	sizes := [][2]int{{4, 4}, {3, 3}, {5, 5}, {6, 6}, {7, 7}, {8, 8}, {2, 2}}
	for rows := 2; rows <= board.MaxSide; rows++ {
		for columns := 2; columns <= board.MaxSide; columns++ {
			if rows != columns {
				sizes = append(sizes, [2]int{rows, columns})
			}
		}
	}
	for _, size := range sizes {
		if engine, err := grid.NewEngine(rulesFor(size[0], size[1])); err == nil {
			l := layout{format: boardtext.Format{Rows: size[0], Columns: size[1]}, engine: engine}
			for _, tile := range engine.Rules().NewTiles() {
				l.dealt += 1 << tile.Exponent
			}
			layouts = append(layouts, l, l)
			layouts[len(layouts)-1].format.Exponents = true
		}
	}
	return layouts
}

// findLayout returns the layout under which a log's first boards make the most sense as a game.
// Programs agree on no names for columns and no numbers for moves, so only the boards can tell.
func findLayout(lines []string, rulesFor func(rows, columns int) board.Rules) (best layout, found bool) {
	lines = lines[:min(len(lines), sampleLines)]
	layouts, rows := candidates(rulesFor), map[bool][][]int8{false: sampleRows(lines, false), true: sampleRows(lines, true)}
	// The captions before the first board are the same for every size.
	first := len(lines)
	for found := range (boardtext.Format{Rows: board.Side, Columns: board.Side}).Boards(lines) {
		for first = found.Line - 1; first > 0 && !wordy.MatchString(lines[first-1]); {
			first--
		}
		break
	}
	var most merit
	consider := func(l layout, m merit) (certain bool) {
		if slices.Compare(m.rank(), most.rank()) > 0 {
			best, most, found = l, m, true
		}
		return m.explained >= 2*convincing && 4*m.explained >= 3*m.steps
	}
	for _, l := range layouts {
		for columns, m := range l.tableMerits(rows[l.format.Exponents]) {
			if consider(layout{l.format, l.engine, l.dealt, columns}, m) {
				return best, true
			}
		}
		if consider(l, l.sequenceMerit(lines[first:])) {
			break
		}
	}
	return best, found
}

func (l layout) sequenceMerit(lines []string) merit {
	var boards []grid.Grid
	readable := 2
	for e, err := range l.entries(lines) {
		if err != nil {
			readable = 1
		}
		if err != nil || len(boards) == sampleBoards {
			break
		}
		// A board that is logged after the slide has the sum of the one before it.
		if len(boards) == 0 || e.board.Sum() != boards[len(boards)-1].Sum() {
			boards = append(boards, e.board)
		}
	}
	if len(boards) == 0 {
		return merit{}
	}
	m := l.meritOf(boards[:len(boards)-1], boards[1:])
	if m.readable = readable; readable == 2 && len(boards) > 1 && l.format.Rows == l.format.Columns && l.format.Rows > 2 {
		m.squares = 1
	}
	return m
}

// merit counts the steps of a sample on which the board changes.
type merit struct {
	// Of the steps, some add as much as a new tile does, and of those a move explains some.
	steps, adding, explained int
	cells                    int
	// readable is 2 for a sequence without a wrong board, and 1 for one that begins with a right board.
	readable int
	// squares is 1 for a sequence of several square boards and no wrong one.
	squares int
}

func (m merit) convinces() bool { return m.explained >= convincing && 2*m.explained > m.adding }

// rank orders layouts. Where none convinces, as in the log of a wrong engine, it prefers a whole board to a part of it.
func (m merit) rank() []int {
	if m.convinces() {
		return []int{m.cells * m.explained, m.readable}
	}
	return []int{0, m.squares, m.cells * (m.adding + m.explained), m.readable}
}

func (l layout) meritOf(boards, nexts []grid.Grid) merit {
	m := merit{cells: l.format.Rows * l.format.Columns}
	var p grid.Position
	for i := 0; i < len(boards) && m.steps <= 3*m.adding+convincing; i++ {
		sum := boards[i].Sum()
		if sum > 0 && boards[i] == nexts[i] {
			continue
		}
		m.steps++
		if gained := nexts[i].Sum() - sum; sum > 0 && board.IsTile(gained) && l.dealt&gained != 0 {
			m.adding++
			if l.engine.Look(boards[i], &p); len(Fits(&p, nexts[i])) > 0 {
				m.explained++
			}
		}
	}
	return m
}
