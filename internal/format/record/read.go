package record

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

// MaxLineBytes leaves room for a game of [MaxMoves].
const MaxLineBytes = 192 << 20

var beginning = regexp.MustCompile(`^\s*($|\{\s*"version")|"rules"\s*:\s*\{|"moves"\s*:\s*"|"spawns"\s*:\s*\[`)

// Is reports whether a file starts as a recording does, whatever the order of its keys. An empty one does.
func Is(head string) bool { return beginning.MatchString(head) }

// ReadFile is [Read] for the file at a path.
func ReadFile(path string, each func(*Game) error) error {
	file, err := os.Open(path)
	if err != nil {
		return fault.Input(err)
	}
	defer file.Close()
	return Read(path, file, each)
}

// Read calls each for every game of a recording, after checking it move by move
// against the rules. Errors, those of each too, are input errors that give the name and the line.
func Read(name string, r io.Reader, each func(*Game) error) error {
	return read(name, r, MaxLineBytes, each)
}

func read(name string, r io.Reader, lineBytes int, each func(*Game) error) error {
	scanner := textfile.NewScanner(r)
	scanner.Buffer(nil, lineBytes)
	number := 1
	for ; scanner.Scan(); number++ {
		text := bytes.TrimSpace(scanner.Bytes())
		if len(text) == 0 {
			continue
		}
		first := number
		if string(text) == "{" { // an editor has indented the game
			for text = []byte("{"); len(text) < lineBytes && scanner.Scan(); {
				if text, number = append(text, scanner.Bytes()...), number+1; bytes.HasPrefix(scanner.Bytes(), []byte("}")) {
					break
				}
			}
		}
		game, err := parse(text)
		if err == nil {
			err = each(game)
		}
		if err != nil {
			return fault.Inputf("%s, line %d: %w", name, first, err)
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fault.Inputf("%s, line %d: it is longer than the limit of %d MiB", name, number, lineBytes>>20)
	}
	return fault.Input(scanner.Err())
}

func parse(text []byte) (*Game, error) {
	// A newer format may have other keys, so the version goes first.
	var head struct {
		Version *int `json:"version"`
	}
	if text[0] != '{' {
		return nil, fmt.Errorf("it is not a recorded game: it begins with %.10q, and a recording has one JSON object on each line", text)
	}
	if err := json.Unmarshal(text, &head); errors.As(err, new(*json.SyntaxError)) {
		return nil, fmt.Errorf("it is not a recorded game, or is cut short: %w", err)
	} else if err != nil {
		return nil, explain(err)
	}
	if head.Version == nil {
		return nil, errors.New(`it is not a recorded game: it has no "version"`)
	}
	if *head.Version < 1 || *head.Version > Version {
		return nil, fmt.Errorf("its format is version %d, and this program reads versions 1 to %d", *head.Version, Version)
	}
	var l line
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&l); err != nil {
		return nil, explain(err)
	}
	if key := l.missingKey(); key != "" {
		return nil, fmt.Errorf("%q is missing", key)
	}
	return l.game()
}

// storedRules are standard in whatever a file leaves out or gives as null, and have the goal that suits their board.
type storedRules board.Rules

func (s *storedRules) UnmarshalJSON(text []byte) error {
	rules := board.Standard()
	rules.Goal = math.MinInt
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&rules)
	if rules.Spawns != (board.Spawns{}) {
		rules = rules.WithSpawns(rules.Spawns)
	}
	if rules.Goal == math.MinInt {
		rules.Goal = rules.SuitableGoal()
	}
	*s = storedRules(rules)
	return err
}

func explain(err error) error {
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot hold this %.40s", mistyped.Field, mistyped.Value)
	}
	return fmt.Errorf("%.80s", strings.TrimPrefix(err.Error(), "json: "))
}

func (l *line) missingKey() string {
	for _, key := range []struct {
		name    string
		missing bool
	}{
		{"agent", l.Agent == nil}, {"game", l.Game == nil}, {"rules", l.Rules == nil}, {"start", l.Start == nil},
		{"moves", l.Moves == nil}, {"spawns", l.Spawns == nil}, {"score", l.Score == nil}, {"won", l.Won == nil},
	} {
		if key.missing {
			return key.name
		}
	}
	return ""
}

func (l *line) game() (*Game, error) {
	rules := board.Rules(*l.Rules)
	engine, err := grid.NewEngine(rules)
	if err != nil {
		return nil, fmt.Errorf("rules: %w", err)
	}
	game := &Game{Agent: *l.Agent, Number: *l.Game, Rules: rules}
	if game.Number < 0 {
		return nil, fmt.Errorf("game is %d: games count from 0", game.Number)
	}
	if game.Start, err = grid.FromTiles(game.Rules, l.Start); err != nil {
		return nil, fmt.Errorf("start: %w", err)
	}
	if len(*l.Moves) != len(*l.Spawns) {
		return nil, fmt.Errorf("it has %d moves but %d spawns", len(*l.Moves), len(*l.Spawns))
	}
	game.Final, game.Turns = game.Start, make([]Turn, 0, len(*l.Spawns))
	tiles := game.Rules.NewTiles()
	for i, spawn := range *l.Spawns {
		if err := game.play(engine, tiles, (*l.Moves)[i], spawn); err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	if game.Score != *l.Score {
		return nil, fmt.Errorf("score is %d, but its moves make %d", *l.Score, game.Score)
	}
	if game.Won() != *l.Won {
		return nil, fmt.Errorf("won is %t, but its largest tile is %d and the goal is %d", *l.Won, game.Final.Largest(), game.Rules.Goal)
	}
	return game, nil
}

// play adds a turn, if the rules allow it.
func (g *Game) play(engine *grid.Engine, tiles board.NewTiles, letter byte, spawn [2]int16) error {
	index := strings.IndexByte(moveLetters, letter)
	if index < 0 {
		return fmt.Errorf("%q is none of the letters %s", letter, moveLetters)
	}
	var position grid.Position
	engine.Look(g.Final, &position)
	move := board.Move(index)
	if !position.Legal.Has(move) {
		return fmt.Errorf("%s changes nothing on that board", move)
	}
	cell, tile := int(spawn[0]), int(spawn[1])
	if !g.Rules.Contains(cell) || position.After[move][cell] != 0 {
		return fmt.Errorf("its spawn is in cell %d, which is not an empty cell of the board", cell)
	}
	at := slices.IndexFunc(tiles, func(t board.NewTile) bool { return 1<<t.Exponent == tile })
	if at < 0 {
		var names []string
		for _, t := range tiles {
			names = append(names, fmt.Sprint(1<<t.Exponent))
		}
		return fmt.Errorf("its spawn is %d, not %s", tile, strings.Join(names, " or "))
	}
	turn := Turn{move, uint8(cell), uint8(tiles[at].Exponent)}
	g.Turns, g.Final = append(g.Turns, turn), turn.after(&position)
	g.Score += int64(position.Points[move])
	return nil
}
