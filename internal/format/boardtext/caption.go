package boardtext

import (
	"regexp"
	"slices"
	"strings"
)

var (
	letter = regexp.MustCompile(`\pL`)
	wordy  = regexp.MustCompile(`\pL\pL`)
	// loneNumber is a title such as "== 2048 ==", or a bare score.
	loneNumber = regexp.MustCompile(`^ *(([#*=~-]{2,} *|# )?\d{1,7}!?( *[#*=~-]{2,})?|[|│║] {3,}\d+ {3,}[|│║]) *$`)
	// label stands before a board on its line: "Board after move 3:".
	label = regexp.MustCompile(`^[^[({]*\pL[^[({]*:`)
)

// body returns a board's text without the titles, scores and headings of columns around it.
func body(text string) string {
	lines := strings.Split(text, "\n")
	kept := withoutCaptions(lines, isHeading)
	// Where each line has one cell, a lone number is a cell too.
	if !slices.ContainsFunc(kept, func(line string) bool { return len(wordsOf(line)) > 1 }) {
		kept = withoutCaptions(lines, isCaption)
	}
	if !slices.ContainsFunc(kept, hasCells) {
		return text
	}
	first := slices.IndexFunc(kept, hasCells)
	kept[first] = unlabelled(kept[first])
	return strings.Join(kept, "\n")
}

func withoutCaptions(lines []string, standsAbove func(string) bool) []string {
	from, to := 0, len(lines)
	for i := 0; i < to; i++ {
		if standsAbove(lines[i]) {
			from = i + 1
		} else if hasCells(lines[i]) {
			break
		}
	}
	for i := to - 1; i >= from; i-- {
		if isCaption(lines[i]) {
			to = i
		} else if hasCells(lines[i]) {
			break
		}
	}
	return lines[from:to]
}

func hasCells(line string) bool {
	return strings.Trim(line, " ") != "" && !isRule(strings.Map(plain, line))
}

// isHeading reports whether a line may be dropped from above a board.
func isHeading(line string) bool { return isCaption(line) || loneNumber.MatchString(line) }

// isCaption reports whether a line is words about a board. A row with a typing error in it is not.
func isCaption(line string) bool {
	if !letter.MatchString(line) || Depth(line) != 0 || holdsObject.MatchString(line) || unlabelled(line) != line {
		return false
	}
	if cells := split(line).words(); !slices.ContainsFunc(cells, isStray) && (len(cells) >= gridSide || len(cells) > 1 && !strings.Contains(line, "=")) {
		return false
	}
	words := wordsOf(strings.NewReplacer("(", " ", ")", " ").Replace(strings.Map(plain, line)))
	var strays []string
	tilesOnly := true
	for _, word := range words {
		value, ok := parseNumber(word)
		if tilesOnly = tilesOnly && (value <= largestExponent || value&(value-1) == 0); !ok {
			strays = append(strays, word)
		}
	}
	switch {
	case len(strays) == 0, len(words) == 1 && len(words[0]) > maxSide && code.MatchString(strings.TrimPrefix(words[0], "0x")):
		return false
	case len(words) > 2 && tilesOnly && !strings.Contains(line, ":") && len(slices.Compact(slices.Clone(strays))) == 1:
		return false
	}
	return len(strays) == len(words) || slices.ContainsFunc(strays, wordy.MatchString)
}

// unlabelled drops the label of a line on which a board begins.
func unlabelled(line string) string {
	if !strings.Contains(line, ":") {
		return line
	}
	rest := label.ReplaceAllString(line, "")
	if Depth(rest) > 0 || holdsObject.MatchString(rest) {
		return rest
	}
	if words := split(rest).words(); len(words) > maxSide && !slices.ContainsFunc(words, isStray) {
		return rest
	}
	return line
}

// Depth returns the number of brackets that a text leaves open.
func Depth(text string) (open int) {
	for _, c := range []byte(text) {
		switch c {
		case '(', '[', '{':
			open++
		case ')', ']', '}':
			open--
		}
	}
	return open
}
