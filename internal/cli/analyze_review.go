package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/player"
)

// shownGames is how many of a file's games the text lists and the page draws.
const shownGames = 10

// review is what the text and the page say of a file, in the words that they share.
type review struct {
	Games   int
	Players []*playerReview
	// Shown are the first lost games, and then the first others.
	Shown []reviewedGame
	// Judges says who graded the games, and Notes why they are less to be trusted.
	Judges, Notes []string
}

// playerReview sums up one player's games under one set of rules.
type playerReview struct {
	Player string      `json:"player"`
	Rules  board.Rules `json:"rules"`
	eval.Overview
}

type reviewedGame struct {
	*eval.Analysis
	replay *eval.Replay
}

func (r *review) add(replay *eval.Replay, game *eval.Analysis) {
	r.Games++
	at := slices.IndexFunc(r.Players, func(p *playerReview) bool { return p.Player == game.Player && p.Rules == game.Rules })
	if at < 0 {
		at, r.Players = len(r.Players), append(r.Players, &playerReview{Player: game.Player, Rules: game.Rules})
	}
	r.Players[at].Add(game)

	shown := reviewedGame{game, replay}
	at = slices.IndexFunc(r.Shown, func(g reviewedGame) bool { return !g.lost() })
	if at < 0 || !shown.lost() {
		at = len(r.Shown)
	}
	r.Shown = slices.Insert(r.Shown, at, shown)
	r.Shown = r.Shown[:min(len(r.Shown), shownGames)]

	r.Judges = appendNew(r.Judges, shown.JudgedBy())
	r.Notes = appendNew(r.Notes, game.Judge.Note)
}

func appendNew(list []string, text string) []string {
	if text == "" || slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}

// percent rounds down, so that only a flawless game has 100%.
func percent(share float64) string { return fmt.Sprintf("%.1f%%", math.Floor(1000*share+1e-9)/10) }

func counted[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return human.Printer.Sprintf("%d %s", n, many)
}

func (p *playerReview) Name() string { return cmp.Or(human.Printable(p.Player), "unnamed") }

// Summary counts the games.
func (p *playerReview) Summary() string {
	text := human.Printer.Sprintf("%s (%s): %d won, %d lost", counted(p.Games, "game", "games"), human.Rules(p.Rules), p.Won, p.Lost)
	if p.Unfinished > 0 {
		text += human.Printer.Sprintf(", %d unfinished", p.Unfinished)
	}
	return text + ". Accuracy " + percent(p.Accuracy) + "."
}

// Verdict says why and where the games were lost, or if none was, how they ended.
func (p *playerReview) Verdict() string {
	one, many, causesOf := "loss", "losses", func(phase eval.Phase) eval.Causes { return phase.Lost }
	if p.Lost == 0 {
		one, many, causesOf = "won game that was played to its end", "won games that were played to their end", func(phase eval.Phase) eval.Causes { return phase.Ended }
	}
	var all eval.Causes
	var worst eval.Phase
	for _, phase := range p.Phases {
		causes := causesOf(phase)
		all.Mistake, all.Luck = all.Mistake+causes.Mistake, all.Luck+causes.Luck
		if causes.Games() > causesOf(worst).Games() {
			worst = phase
		}
	}
	if all.Games() == 0 {
		return "No game was played to its end."
	}
	return human.Printer.Sprintf("Of %s, %d ended by a mistake and %d by bad luck. The largest tile at the end was most often %s (%s).",
		counted(all.Games(), one, many), all.Mistake, all.Luck, fmt.Sprint(worst.Tile), counted(causesOf(worst).Games(), "game", "games"))
}

// PhaseTable has a row of headings, and a row for each largest tile. The quiet opening is one row.
func (p *playerReview) PhaseTable() [][]string {
	rows := [][]string{{"Largest tile", "Moves", "Ended by a mistake", "By bad luck", "Inaccuracies", "Mistakes", "Blunders"}}
	var quiet int64
	for i, phase := range p.Phases {
		c, name := phase.Counts, fmt.Sprint(phase.Tile)
		numbers := []int64{c.Moves(), phase.Lost.Mistake + phase.Ended.Mistake, phase.Lost.Luck + phase.Ended.Luck, c.Inaccuracy, c.Mistake, c.Blunder}
		if len(rows) == 1 && i+1 < len(p.Phases) && slices.Max(numbers[1:]) == 0 {
			quiet += c.Moves()
			continue
		}
		if len(rows) == 1 && i > 0 {
			rows = append(rows, []string{fmt.Sprint("up to ", p.Phases[i-1].Tile), human.Printer.Sprint(quiet), "0", "0", "0", "0", "0"})
		}
		if phase.Tile >= p.Rules.Goal {
			name += " (won)"
		}
		row := []string{name}
		for _, n := range numbers {
			row = append(row, human.Printer.Sprint(n))
		}
		rows = append(rows, row)
	}
	return rows
}

func (g reviewedGame) lost() bool { return g.Over && !g.Won }

func (g reviewedGame) Title() string {
	return fmt.Sprintf("Game %d of %s", g.Number, cmp.Or(human.Printable(g.Player), "an unnamed player"))
}

func (g reviewedGame) Outcome() string {
	switch {
	case g.Won:
		return "won"
	case g.Over:
		return "lost"
	}
	return "unfinished"
}

func (g reviewedGame) Summary() string {
	return human.Printer.Sprintf("%s, %s, score %d, largest tile %s (%s)",
		g.Outcome(), counted(len(g.Moves), "move", "moves"), g.Score, fmt.Sprint(g.Largest), human.Rules(g.Rules))
}

func (g reviewedGame) JudgedBy() string {
	text := "Judged by " + human.Printable(g.Judge.Name)
	if g.Judge.Depth != "" {
		text += " at depth " + g.Judge.Depth
	}
	return text + ", by " + g.Measure() + "."
}

// Measure names what the judge's values are.
func (g reviewedGame) Measure() string {
	return map[eval.Unit]string{eval.UnitRisk: "the risk of losing", eval.UnitPoints: "the points to come", eval.UnitValue: "the board's worth"}[g.Judge.Unit]
}

func (g reviewedGame) grades() string {
	c := g.Counts
	return human.Printer.Sprintf("%d best, %d good, %s", c.Best, c.Good, strings.Join([]string{
		counted(c.Inaccuracy, "inaccuracy", "inaccuracies"), counted(c.Mistake, "mistake", "mistakes"), counted(c.Blunder, "blunder", "blunders"),
	}, ", "))
}

// Verdict says what ended the game, if it is over.
func (g reviewedGame) Verdict() string {
	switch {
	case g.Cause == nil:
		return ""
	case g.Cause.Kind == eval.ByMistake:
		return human.Printer.Sprintf("It ended by a %s at move %d.", g.Moves[g.Cause.Index].Grade, g.Cause.Index+1)
	}
	return human.Printer.Sprintf("It ended by bad luck, with the new tile of move %d: no lasting mistake led up to it.", g.Cause.Index+1)
}

func (g reviewedGame) format(value float64) string {
	unit := player.Unit(g.Judge.Unit)
	if unit == player.UnitValue {
		return human.Printer.Sprintf("%.0f", value)
	}
	return unit.Format(float32(value))
}

// moment is a poor move, or an unlucky new tile.
type moment struct {
	Index int
	// Kind is the move's grade, or "luck".
	Kind, Label, Text string
}

func (m moment) Number() string { return human.Printer.Sprint(m.Index + 1) }

func (g reviewedGame) moment(index int, kind string) moment {
	move := g.Moves[index]
	if kind == eval.ByMistake {
		return moment{index, string(move.Grade), string(move.Grade),
			fmt.Sprintf("%s (%s); %s was best (%s)", move.Played, g.format(move.Value), move.Best, g.format(move.BestValue))}
	}
	turn, stride := g.replay.Turns[index], g.Rules.Stride()
	effect := "ended the game"
	if index+1 < len(g.Moves) {
		effect = "made it " + g.format(move.Value+move.Luck)
	}
	return moment{index, eval.ByLuck, "bad luck", fmt.Sprintf("%s (%s), then a %d in row %d, column %d %s",
		move.Played, g.format(move.Value), 1<<turn.Exponent, int(turn.Cell)/stride+1, int(turn.Cell)%stride+1, effect)}
}

// turningPoints returns the game's, and with them its cause.
func (g reviewedGame) turningPoints() (moments []moment) {
	points := slices.Clone(g.TurningPoints)
	if g.Cause != nil && !slices.Contains(points, *g.Cause) {
		points = append(points, *g.Cause)
	}
	// A move comes before its new tile.
	slices.SortFunc(points, func(a, b eval.TurningPoint) int { return cmp.Or(a.Index-b.Index, cmp.Compare(b.Kind, a.Kind)) })
	for _, point := range points {
		moments = append(moments, g.moment(point.Index, point.Kind))
	}
	return moments
}

// poorMoves returns the game's costliest poor moves, up to a limit and in the order of play, and how many it left out.
func (g reviewedGame) poorMoves(limit int) (moments []moment, more int) {
	var indices []int
	for i, move := range g.Moves {
		if move.Grade.Poor() {
			indices = append(indices, i)
		}
	}
	share := func(i int) float64 { return g.Moves[i].Cost / g.Moves[i].Scale }
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(share(b), share(a)) })
	for _, i := range slices.Sorted(slices.Values(indices[:min(limit, len(indices))])) {
		moments = append(moments, g.moment(i, eval.ByMistake))
	}
	return moments, len(indices) - len(moments)
}
