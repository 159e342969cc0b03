// Package digest is what `rl2048 analyze` says of a file's games: as JSON, as text and as a page.
package digest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/review"
)

// shownGames is how many of a file's games the text lists and the page draws.
const shownGames = 10

// Digest sums up the analyses of a file's games.
type Digest struct {
	Games   int
	Players []*playerReview
	// Shown are the first lost games, and then the first others.
	Shown []reviewedGame

	judges []review.Judge
	// ambiguous counts the steps that two moves fit.
	ambiguous int
}

// Options say which games to analyse, and who is told of each. All may be left out.
type Options struct {
	// Only is the number of the one game to analyse.
	Only *int64
	// JSON gets the document with every move. It is written game by game, as it might not fit in memory.
	JSON     io.Writer
	Progress func(done, games int)
}

// Of analyses the games of the named file.
func Of(ctx context.Context, coach *review.Coach, name string, replays []*review.Replay, options Options) (*Digest, error) {
	spawns, err := review.CheckSpawns(replays)
	if err != nil {
		return nil, fault.Inputf("%s: %w", name, err)
	}
	d, opening := &Digest{}, `{"games":[`
	for i, replay := range replays {
		if options.Only != nil && replay.Number != *options.Only {
			continue
		}
		game, err := coach.Analyse(ctx, replay)
		if err != nil {
			return nil, fmt.Errorf("game %d: %w", replay.Number, err)
		}
		game.Spawns = spawns[i]
		d.add(reviewedGame{game, replay})
		if err := writeJSON(options.JSON, opening, game, ""); err != nil {
			return nil, err
		}
		if opening = ","; options.Progress != nil && options.Only == nil && i+1 < len(replays) {
			options.Progress(i+1, len(replays))
		}
	}
	if d.Games == 0 && options.Only != nil {
		return nil, fault.Inputf("%s has no game %d: its first is game %d, and its last is game %d", name, *options.Only, replays[0].Number, replays[len(replays)-1].Number)
	}
	return d, writeJSON(options.JSON, `],"players":`, d.Players, "}\n")
}

func writeJSON[T any](w io.Writer, before string, part T, after string) error {
	if w == nil {
		return nil
	}
	text, err := json.Marshal(part)
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s%s", before, text, after)
	}
	return err
}

// playerReview sums up those of one player's games that compare: they have the same rules, and the same kind of judge.
type playerReview struct {
	Player string      `json:"player"`
	Rules  board.Rules `json:"rules"`
	Unit   player.Unit `json:"unit"`
	review.Overview

	tiles int
	fours float64
	// misfit says how the new tiles of a game break the rules, if any do.
	misfit string
}

// SpawnVerdict says whether the new tiles fit the rules.
func (p *playerReview) SpawnVerdict() string {
	return spawnVerdict(p.fours/float64(p.tiles), p.tiles, p.misfit)
}

type reviewedGame struct {
	*review.Analysis
	replay *review.Replay
}

func (r *Digest) add(game reviewedGame) {
	r.Games++
	at := slices.IndexFunc(r.Players, func(p *playerReview) bool {
		return p.Player == game.Player && p.Rules == game.Rules && p.Unit == game.Judge.Unit
	})
	if at < 0 {
		at, r.Players = len(r.Players), append(r.Players, &playerReview{Player: game.Player, Rules: game.Rules, Unit: game.Judge.Unit})
	}
	p := r.Players[at]
	p.Add(game.Analysis)
	p.tiles, p.fours = p.tiles+len(game.Moves), p.fours+game.Spawns.FourChance*float64(len(game.Moves))
	if p.misfit == "" && !game.Spawns.Plausible {
		p.misfit = fmt.Sprintf("%s (first in game %d)", game.Spawns.Reason, game.Number)
	}

	at = slices.IndexFunc(r.Shown, func(g reviewedGame) bool { return !g.lost() })
	if at < 0 || !game.lost() {
		at = len(r.Shown)
	}
	r.Shown = slices.Insert(r.Shown, at, game)
	r.Shown = r.Shown[:min(len(r.Shown), shownGames)]

	for _, judge := range game.Judges {
		r.judges = appendNew(r.judges, judge)
	}
	for _, move := range game.Moves {
		if move.AlsoFits != "" {
			r.ambiguous++
		}
	}
}

// appendNew appends an item unless it is zero or is there already.
func appendNew[T comparable](list []T, item T) []T {
	if item == *new(T) || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
