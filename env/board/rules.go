package board

import "fmt"

const (
	// MaxSide is the most rows or columns that a game can have.
	MaxSide = 8
	// MaxCells is the most cells that a game can have.
	MaxCells = MaxSide * MaxSide
	// MaxExponent is the exponent of MaxTile.
	MaxExponent = 30
	// MaxTile is the largest tile of any game. A [Board] holds those up to LargestTile.
	MaxTile = 1 << MaxExponent
)

// Rules are the settings of the game.
type Rules struct {
	// Rows and Columns are from 2 to 8.
	Rows    int `json:"rows"`
	Columns int `json:"columns"`
	// Goal is the tile that wins.
	Goal int `json:"goal"`
	// FourChance is the probability that a new tile is a 4 and not a 2.
	FourChance float64 `json:"four_chance"`
	// Spawns, unless it is zero, takes the place of FourChance. [Rules.WithSpawns] sets it.
	Spawns Spawns `json:"spawns,omitzero"`
}

// Standard returns the rules of the original game.
func Standard() Rules { return Rules{Rows: 4, Columns: 4, Goal: 2048, FourChance: 0.1} }

// SettingError tells which setting is wrong, by its key in JSON and YAML.
type SettingError struct {
	Key string
	Err error
}

func (e *SettingError) Error() string { return e.Err.Error() }
func (e *SettingError) Unwrap() error { return e.Err }

func badSetting(key, format string, args ...any) error {
	return &SettingError{key, fmt.Errorf(format, args...)}
}

// Validate reports the first setting that is out of range, as a [*SettingError].
func (r Rules) Validate() error {
	const badSize = "a %dx%d board is not supported: rows and columns must be from 2 to %d"
	switch {
	case r.Rows < 2 || r.Rows > MaxSide:
		return badSetting("rows", badSize, r.Rows, r.Columns, MaxSide)
	case r.Columns < 2 || r.Columns > MaxSide:
		return badSetting("columns", badSize, r.Rows, r.Columns, MaxSide)
	case !IsTile(r.Goal) || r.Goal < 8:
		return badSetting("goal", "goal is %d: it must be a power of two from 8 to %d", r.Goal, MaxTile)
	case !(r.FourChance >= 0 && r.FourChance <= 1):
		return badSetting("four_chance", "four_chance is %v: it must be from 0 to 1", r.FourChance)
	case r.Spawns == Spawns{}:
		return nil
	}
	if err := r.Spawns.validate(); err != nil {
		return &SettingError{"spawns", err}
	}
	if largest := r.Spawns.largest(); largest >= r.Goal {
		return badSetting("spawns", "a new tile can be %d, and the goal of %d must be larger than any new tile", largest, r.Goal)
	}
	return nil
}

// IsTile reports whether a number is a tile: a power of two from 2 to MaxTile.
func IsTile(n int) bool { return n >= 2 && n <= MaxTile && n&(n-1) == 0 }

// Wide reports whether the game outgrows a [Board], by its size or its goal, and needs package grid.
func (r Rules) Wide() bool { return r.Large() || r.Goal > LargestTile }

// Large reports whether the board has more than four rows or columns.
func (r Rules) Large() bool { return r.Rows > Side || r.Columns > Side }

// Cells returns the length of a list of tiles: 16 on boards up to 4x4, and rows times columns on larger ones.
func (r Rules) Cells() int {
	if r.Large() {
		return r.Rows * r.Columns
	}
	return Cells
}

// Stride returns the step from a cell's number to that of the cell below it: 4
// on boards up to 4x4, and the number of columns on larger ones.
func (r Rules) Stride() int {
	if r.Large() {
		return r.Columns
	}
	return Side
}

// Contains reports whether a cell is on the board.
func (r Rules) Contains(cell int) bool {
	return cell >= 0 && cell/r.Stride() < r.Rows && cell%r.Stride() < r.Columns
}

// Images lists the rotations and reflections that map the board onto itself,
// the identity first: eight for a square board and four otherwise. Each gives,
// for every cell, the cell that it goes to.
func (r Rules) Images() [][]int {
	images := make([][]int, 4, 8)
	if r.Rows == r.Columns {
		images = images[:8]
	}
	stride := r.Stride()
	for s := range images {
		for cell := range max(Cells, r.Rows*r.Columns) {
			row, column := cell/stride, cell%stride
			if r.Contains(cell) {
				if s&1 != 0 {
					column = r.Columns - 1 - column
				}
				if s&2 != 0 {
					row = r.Rows - 1 - row
				}
				if s&4 != 0 {
					row, column = column, row
				}
			}
			images[s] = append(images[s], row*stride+column)
		}
	}
	return images
}
