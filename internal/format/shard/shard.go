// Package shard splits an evaluation into parts for several machines, and joins what they print.
package shard

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/human"
)

// Version is the latest version of the format of shards.
const Version = 2

// VersionOf returns the lowest version that can hold a result. Version 1 knows boards
// up to 4x4, tiles up to 32768, only 2s and 4s as new tiles, and no limit on moves.
func VersionOf(r *eval.Result) int {
	outgrown := func(e eval.Entry) bool { return e.Tally.Reach(2*board.LargestTile) > 0 }
	if r.Rules.Wide() || r.Rules.Spawns != (board.Spawns{}) || r.MoveLimit != 0 || slices.ContainsFunc(r.Entries, outgrown) {
		return 2
	}
	return 1
}

// MaxShards is the most parts that an evaluation may have.
const MaxShards = 1e6

// Report is what `eval --shard` prints: the figures of a part, and the part itself.
type Report struct {
	*eval.Report
	Shard *Shard `json:"shard"`
}

// Part is one of several equal parts of the games. Index counts from 1.
type Part struct {
	Index int64 `json:"index"`
	Count int64 `json:"count"`
}

// ParsePart reads "I/N".
func ParsePart(text string) (Part, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.ParseInt(strings.TrimSpace(before), 10, 64)
	count, countErr := strconv.ParseInt(strings.TrimSpace(after), 10, 64)
	if indexErr != nil || countErr != nil {
		return Part{}, fmt.Errorf("%.40q is not I/N, such as 2/8", text)
	}
	part := Part{index, count}
	return part, part.validate()
}

func (p Part) validate() error {
	if p.Count < 1 || p.Count > MaxShards {
		return fmt.Errorf("there must be from 1 to %d shards, not %d", int(MaxShards), p.Count)
	} else if p.Index < 1 || p.Index > p.Count {
		return fmt.Errorf("there is no shard %s: they count from 1 to %d", p, p.Count)
	}
	return nil
}

func (p Part) String() string { return fmt.Sprintf("%d/%d", p.Index, p.Count) }

// Span returns the number of the part's first game and how many it has, out of a total.
func (p Part) Span(total int64) (first, games int64) {
	first = total * (p.Index - 1) / p.Count
	return first, total*p.Index/p.Count - first
}

// Shard is the result of a part of an evaluation, with what tells whether other parts belong to it.
type Shard struct {
	Version int `json:"version"`
	Part
	// Games is the number of games of the whole evaluation.
	Games int64 `json:"games"`
	// Program is the version of the program, since another may play differently.
	Program string `json:"program"`
	// Fingerprints holds a hash of each player's weights and settings.
	Fingerprints []string     `json:"fingerprints"`
	Result       *eval.Result `json:"result"`
}

// validate refuses a shard that is unfinished, or whose counts no evaluation could give.
func (s *Shard) validate() error {
	if err := s.Part.validate(); err != nil {
		return err
	}
	r, damaged := s.Result, fmt.Errorf("shard %s is damaged: its counts do not add up", s.Part)
	if s.Games < 1 || s.Games > eval.MaxGames || r == nil || r.Rules.Validate() != nil || len(r.Entries) == 0 ||
		len(r.Entries) > eval.MaxPlayers || len(s.Fingerprints) != len(r.Entries) || len(r.Pairs) != len(r.Entries)*(len(r.Entries)-1)/2 {
		return damaged
	}
	pairs := r.Pairs
	for a, entry := range r.Entries {
		t := entry.Tally
		if t == nil || t.Goal != r.Rules.Goal || t.Games != r.Games() || !tallyAddsUp(t) {
			return damaged
		}
		for b := range a {
			if !pairAddsUp(pairs[b], t, r.Entries[b].Tally) {
				return damaged
			}
		}
		pairs = pairs[a:]
	}
	if _, due := s.Span(s.Games); r.Games() > due {
		return damaged
	} else if r.Games() < due {
		return fmt.Errorf("shard %s was stopped after %d of its %d games: run it again", s.Part, r.Games(), due)
	}
	return nil
}

func tallyAddsUp(t *eval.Tally) bool {
	const mostSeconds = 1e15
	var wins int64
	for tile, games := range t.Largest {
		if tile >= t.Goal {
			wins += games
		}
	}
	for tile, games := range t.Truncated {
		if games < 1 || games > t.Largest[tile] {
			return false
		}
	}
	return countsAll(t.Scores, t.Games) && countsAll(t.Largest, t.Games) && t.Wins == wins &&
		t.Forfeits >= 0 && t.Forfeits <= t.Games && t.Moves >= t.Games-t.Forfeits && t.Overflows >= 0 && t.Overflows <= t.Wins &&
		min(t.Seconds, t.WorkerSeconds) >= 0 && max(t.Seconds, t.WorkerSeconds) < mostSeconds
}

// countsAll reports whether counts of games, by score or by tile, add up to a total.
func countsAll[K int | int64](counts map[K]int64, total int64) bool {
	const mostPoints, mostInAll = 1 << 42, 1 << 62
	var sum int64
	var points float64
	for key, games := range counts {
		if key < 0 || int64(key) > mostPoints || games < 1 || games > eval.MaxGames {
			return false
		}
		sum, points = sum+games, points+float64(key)*float64(games)
	}
	return counts != nil && sum == total && points < mostInAll
}

func pairAddsUp(p eval.Pair, a, b *eval.Tally) bool {
	gap := max(a.Wins-b.Wins, b.Wins-a.Wins)
	return p.Squares != nil && p.Squares.Sign() >= 0 && p.Squares.BitLen() <= 128 &&
		p.Split >= gap && p.Split <= min(a.Games, a.Wins+b.Wins) && (p.Split-gap)%2 == 0
}

// differs names the first thing that two shards of one evaluation would share, and these do not.
func (s *Shard) differs(other *Shard) error {
	names := func(r *eval.Result) (names []string) {
		for _, entry := range r.Entries {
			names = append(names, entry.Name)
		}
		return names
	}
	facts := func(s *Shard) [][2]string {
		r := s.Result
		return [][2]string{
			{"number of shards", fmt.Sprint(s.Count)}, {"number of games", fmt.Sprint(s.Games)}, {"seed", fmt.Sprint(r.Seed)},
			{"--until-win", fmt.Sprint(r.UntilWin)}, {"game", "a " + human.Rules(r.Rules)},
			{"--max-moves", fmt.Sprint(cmp.Or(r.MoveLimit, eval.DefaultMoveLimit(r.Rules)))},
			{"list of agents", fmt.Sprintf("%q", names(r))}, {"version of rl2048", strconv.Quote(s.Program)},
		}
	}
	theirs := facts(other)
	for i, fact := range facts(s) {
		if fact != theirs[i] {
			return fmt.Errorf("its %s is %.200s, not %.200s", fact[0], fact[1], theirs[i][1])
		}
	}
	for i, entry := range s.Result.Entries {
		if depth := other.Result.Entries[i].Depth; entry.Depth != depth {
			return fmt.Errorf("%s has depth %.20q, not %.20q", human.Printable(entry.Name), entry.Depth, depth)
		} else if s.Fingerprints[i] != other.Fingerprints[i] {
			return fmt.Errorf("%s has other weights or settings", human.Printable(entry.Name))
		}
	}
	return nil
}

// Merger adds up the shards of one evaluation, in any order. Its zero value is ready for use.
type Merger struct {
	sum     *Shard
	sources map[int64]string // where each index came from
}

// Add takes a shard over. The source names it in later errors.
func (m *Merger) Add(source string, s *Shard) error {
	if err := s.validate(); err != nil {
		return err
	}
	if m.sum == nil {
		m.sum, m.sources = s, map[int64]string{s.Index: source}
		return nil
	}
	if err := s.differs(m.sum); err != nil {
		return fmt.Errorf("it is not of the same evaluation as %s: %w", m.sources[m.sum.Index], err)
	}
	if earlier, doubled := m.sources[s.Index]; doubled {
		return fmt.Errorf("shard %s is given twice: it is also in %s", s.Part, earlier)
	}
	m.sources[s.Index] = source
	m.sum.Result.Join(s.Result)
	return nil
}

// Result returns the result of the whole evaluation, if no shard is missing.
func (m *Merger) Result() (*eval.Result, error) {
	const named = 20
	if m.sum == nil {
		return nil, errors.New("there are no shards")
	}
	var missing []string
	for index := int64(1); index <= m.sum.Count && len(missing) <= named; index++ {
		if _, found := m.sources[index]; !found {
			missing = append(missing, strconv.FormatInt(index, 10))
		}
	}
	if len(missing) > named {
		missing = append(slices.Clip(missing[:named]), "...")
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("only %d of %d shards are given; missing: %s", len(m.sources), m.sum.Count, strings.Join(missing, ", "))
	}
	return m.sum.Result, nil
}
