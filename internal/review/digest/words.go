package digest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/review"
)

// percent rounds down, so that only a flawless game has 100%.
func percent(share float64) string { return fmt.Sprintf("%.1f%%", math.Floor(1000*share+1e-9)/10) }

func (p *playerReview) Name() string { return cmp.Or(human.Printable(p.Player), "unnamed") }

// Summary counts the games.
func (p *playerReview) Summary() string {
	text := human.Printer.Sprintf("%s (%s): %d won, %d lost", human.Counted(p.Games, "game", "games"), human.Rules(p.Rules), p.Won, p.Lost)
	if p.Unfinished > 0 {
		text += human.Printer.Sprintf(", %d unfinished", p.Unfinished)
	}
	return text + ". Accuracy " + percent(p.Accuracy) + "."
}

// Verdict says why and where the games were lost, or if none was, how they ended.
func (p *playerReview) Verdict() string {
	one, many, causesOf := "loss", "losses", func(phase review.Phase) review.Causes { return phase.Lost }
	if p.Lost == 0 {
		one, many, causesOf = "won game that was played to its end", "won games that were played to their end", func(phase review.Phase) review.Causes { return phase.Ended }
	}
	var all review.Causes
	var worst review.Phase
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
		human.Counted(all.Games(), one, many), all.Mistake, all.Luck, fmt.Sprint(worst.Tile), human.Counted(causesOf(worst).Games(), "game", "games"))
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
		g.Outcome(), human.Counted(len(g.Moves), "move", "moves"), g.Score, fmt.Sprint(g.Largest), human.Rules(g.Rules))
}

// JudgedBy names the judges of the game, and Notes says what is to be said of them.
func (g reviewedGame) JudgedBy() string { return judgedBy(g.Judges) }
func (g reviewedGame) Notes() []string  { return notesOn(g.Judges) }

func judgedBy(judges []review.Judge) string {
	var names []string
	for _, judge := range judges {
		text := human.Printable(judge.Name)
		if judge.Depth != "" {
			text += " at depth " + judge.Depth
		}
		names = appendNew(names, text+", by "+measures[judge.Unit])
	}
	return "Judged by " + strings.Join(names, "; then by ") + "."
}

func notesOn(judges []review.Judge) (notes []string) {
	for _, judge := range judges {
		notes = appendNew(notes, judge.Note)
	}
	return notes
}

var measures = map[player.Unit]string{player.UnitRisk: "the risk of losing", player.UnitPoints: "the points to come", player.UnitValue: "the board's worth"}

// Measure names what the values of the game's graph are.
func (g reviewedGame) Measure() string { return measures[g.Judge.Unit] }

// measureOf names what the values of some moments are.
func (g reviewedGame) measureOf(moments []moment) string {
	var names []string
	for _, m := range moments {
		names = appendNew(names, measures[g.Moves[m.Index].Unit])
	}
	return strings.Join(names, ", and later ")
}

// SpawnVerdict says whether the new tiles fit the rules.
func (g reviewedGame) SpawnVerdict() string {
	return spawnVerdict(g.Spawns.FourChance, len(g.Moves), g.Spawns.Reason)
}

func spawnVerdict(fourChance float64, tiles int, reason string) string {
	text := human.Printer.Sprintf("Of %s, %.1f%% were 4s. ", human.Counted(tiles, "new tile", "new tiles"), 100*fourChance)
	switch {
	case tiles == 0:
		return ""
	case reason == "":
		return text + "The tiles and their places fit the rules."
	}
	return text + "They do NOT fit the rules: " + reason + "."
}

// Ambiguity says where two moves fit the boards, if anywhere.
func (g reviewedGame) Ambiguity() string {
	const listed = 5
	var moves []string
	for i, move := range g.Moves {
		if move.AlsoFits != "" {
			moves = append(moves, human.Printer.Sprintf("move %d (%s, or %s)", i+1, move.Played, move.AlsoFits))
		}
	}
	if len(moves) > listed {
		moves = append(moves[:listed:listed], human.Printer.Sprintf("and %d more", len(moves)-listed))
	} else if moves == nil {
		return ""
	}
	return "Where two moves fit the boards, the better one is graded: " + strings.Join(moves, ", ") + "."
}

func (g reviewedGame) grades() string {
	c := g.Counts
	return human.Printer.Sprintf("%d best, %d good, %s", c.Best, c.Good, strings.Join([]string{
		human.Counted(c.Inaccuracy, "inaccuracy", "inaccuracies"), human.Counted(c.Mistake, "mistake", "mistakes"), human.Counted(c.Blunder, "blunder", "blunders"),
	}, ", "))
}

// Verdict says what ended the game, if it is over.
func (g reviewedGame) Verdict() string {
	switch {
	case g.Cause == nil:
		return ""
	case g.Cause.Kind == review.ByMistake:
		return human.Printer.Sprintf("It ended by a %s at move %d.", g.Moves[g.Cause.Index].Grade, g.Cause.Index+1)
	}
	return human.Printer.Sprintf("It ended by bad luck, with the new tile of move %d: no lasting mistake led up to it.", g.Cause.Index+1)
}

func format(unit player.Unit, value float64) string {
	if unit == player.UnitValue && math.Abs(value) >= 100 {
		return human.Whole(value)
	} else if unit == player.UnitPoints {
		value = max(0, value)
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
	if kind == review.ByMistake {
		return moment{index, string(move.Grade), string(move.Grade),
			fmt.Sprintf("%s (%s); %s was best (%s)", move.Played, format(move.Unit, move.Value), move.Best, format(move.Unit, move.BestValue))}
	}
	turn, stride := g.replay.Turns[index], g.Rules.Stride()
	effect := "ended the game"
	if index+1 < len(g.Moves) {
		effect = "made it " + format(move.Unit, move.Value+move.Luck)
	}
	return moment{index, review.ByLuck, "bad luck", fmt.Sprintf("%s (%s), then a %d in row %d, column %d %s",
		move.Played, format(move.Unit, move.Value), 1<<turn.Exponent, int(turn.Cell)/stride+1, int(turn.Cell)%stride+1, effect)}
}

// turningPoints returns the game's, and with them its cause.
func (g reviewedGame) turningPoints() (moments []moment) {
	points := slices.Clone(g.TurningPoints)
	if g.Cause != nil && !slices.Contains(points, *g.Cause) {
		points = append(points, *g.Cause)
	}
	// A move comes before its new tile.
	slices.SortFunc(points, func(a, b review.TurningPoint) int { return cmp.Or(a.Index-b.Index, cmp.Compare(b.Kind, a.Kind)) })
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
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(g.Moves[b].Regret, g.Moves[a].Regret) })
	for _, i := range slices.Sorted(slices.Values(indices[:min(limit, len(indices))])) {
		moments = append(moments, g.moment(i, review.ByMistake))
	}
	return moments, len(indices) - len(moments)
}
