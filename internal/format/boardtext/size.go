package boardtext

import "slices"

// Sized returns the format with the size of the board in a text, unless it has a size already.
// That is a square if one fits, and otherwise what the rows say. For a wrong board it is the likeliest size.
func (f Format) Sized(text string) Format {
	if f.Rows != 0 || f.Columns != 0 {
		return f
	}
	sized := func(rows, columns int) Format { f.Rows, f.Columns = rows, columns; return f }
	fits := func(f Format) bool { t, err := f.tableOf(text); return err == nil && f.checkShape(t) == nil }
	// 4x4 comes first, since smaller boards also take that shape.
	for _, side := range []int{gridSide, 2, 3, 5, 6, 7, maxSide} {
		if fits(sized(side, side)) {
			return f
		}
	}
	t, err := sized(gridSide, gridSide).tableOf(text)
	if err != nil || t.flat {
		return f
	}
	count, length := min(len(t.lines), maxSide), max(2, min(t.commonestLength(), maxSide))
	if t.byColumns {
		return sized(length, count)
	}
	for rows := 2; rows < count; rows++ { // some lines of a frame may be spacing
		if fits(sized(rows, length)) {
			return f
		}
	}
	return sized(count, length)
}

// commonestLength is the likeliest to be right, so that an error names the odd row.
func (t table) commonestLength() int {
	lines, times := t.lines[:min(len(t.lines), maxSide)], map[int]int{}
	for _, line := range lines {
		times[len(line)]++
	}
	return len(slices.MaxFunc(lines, func(a, b []string) int { return times[len(a)] - times[len(b)] }))
}
