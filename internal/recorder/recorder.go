// Package recorder keeps the games of an evaluation in a file.
package recorder

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/ownfile"
	"github.com/rl2048/rl2048/internal/format/record"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

// Recorder says where to keep games, and which.
type Recorder struct {
	// Path is "" to keep none.
	Path     string
	OnlyLost bool
	// Note is told if the file cannot be written, and Done of the number of games once it is.
	Note func(string)
	Done func(games int)
}

// Compare is [eval.Compare] under some context. It returns no result after a failure, unlike after an interruption.
type Compare func([]eval.Player, eval.Options) (*eval.Result, error)

// Play plays the games and keeps them. An interruption keeps those that were counted.
// If the file cannot be written, the games go on, and the error comes with their result.
func (r *Recorder) Play(compare Compare, players []eval.Player, options eval.Options) (*eval.Result, error) {
	if r.Path == "" {
		return compare(players, options)
	}
	if err := ownfile.Check(r.Path, ownfile.Recording); err != nil {
		return nil, err
	}
	if limit := cmp.Or(options.MoveLimit, eval.DefaultMoveLimit(players[0].Rules)); limit > record.MaxMoves && players[0].Rules.Large() {
		return nil, fault.Inputf("these games may last %d moves, and a recording holds up to %d a game: lower --max-moves", limit, record.MaxMoves)
	}
	var (
		result  *eval.Result
		playErr error
		played  bool
		kept    int
	)
	err := atomicfile.Write(r.Path, func(file *os.File) (recordErr error) {
		out := bufio.NewWriter(file)
		options.KeepMoves = true
		options.Each = func(game *eval.Game) error {
			if recordErr != nil || r.OnlyLost && (game.Won || game.Truncated) {
				return nil //nolint:nilerr // the table is still worth having
			}
			kept++
			if recordErr = game.Record(out, players[game.Player]); recordErr != nil {
				r.Note(fmt.Sprintf("%s cannot be written, so the games go on without being recorded.", r.Path))
				_ = file.Truncate(0) // on a full disk, the table may need the room
			}
			return nil
		}
		played = true
		if result, playErr = compare(players, options); result == nil || playErr != nil && result.Games() == 0 {
			return playErr
		}
		if recordErr != nil {
			return recordErr
		}
		return out.Flush()
	})
	switch {
	case err == nil:
		r.Done(kept)
	case !played:
		return nil, fault.Input(err) // the path is at fault, since nothing was written yet
	case !errors.Is(err, playErr):
		return result, errors.Join(playErr, err)
	}
	return result, playErr
}
