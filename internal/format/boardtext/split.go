package boardtext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rl2048/rl2048/internal/format/textfile"
)

const (
	// marks separate cells or rows, as spaces do.
	marks = "/;|,\t"
	// wrapWidth is the length from which a line of a list is taken to be wrapped by the program that printed it.
	wrapWidth = 60
)

var (
	// codeAround is what a program writes around a list: `board =`, `dtype=int32`.
	codeAround = regexp.MustCompile(`^\s*[A-Za-z_][^=(\n]*=|,\s*\w+=(\([^()]*\)|[^,()]*)`)
	call       = regexp.MustCompile(`\b[A-Za-z_][\w.]*\(`)
	// boxedCell is a cell in brackets of its own: `[ 2]`, `[  ]`, `np.int64(2)`.
	boxedCell = regexp.MustCompile(`\( *([^\s(),;/|]+| ) *\)`)
	// stroke is in each line across a frame, and in no row.
	stroke       = regexp.MustCompile(`[-=_~]{2}|\|{10}|[+:]|[\x{2500}-\x{259f}]`)
	alphanumeric = regexp.MustCompile(`[0-9A-Za-z]`)
	thinRule     = regexp.MustCompile(`^\|?-(\|-)+\|?$`)
	// markup is the line around a block of code in Markdown, or a terminal's colour.
	markup      = regexp.MustCompile("```[A-Za-z]* *\n|```|\x1b\\[[0-9;?]*[A-Za-z]")
	underscores = regexp.MustCompile(`_+`)
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")
	quotes      = strings.NewReplacer(`""`, ".", "''", ".")
)

// row is the text of one row, or of a flat list.
type row struct {
	text string
	// band counts the lines across the frame above it.
	band int
}

// sheet is a text that has been split into rows.
type sheet struct {
	rows []row
	// rules counts the lines across the frame.
	rules int
}

// Clean returns a text without markup, and with one kind of line break.
func Clean(text string) string {
	if strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf }) {
		text = textfile.String([]byte(text))
	}
	if text = lineEnds.Replace(text); strings.ContainsAny(text, "`\x1b") {
		return markup.ReplaceAllString(text, "")
	}
	return text
}

func split(text string) sheet {
	text = strings.Map(plain, quotes.Replace(text))
	if strings.Contains(text, "(") {
		text = call.ReplaceAllString(codeAround.ReplaceAllString(text, ""), "(")
		text = boxedCell.ReplaceAllStringFunc(text, func(box string) string {
			if word := strings.Trim(box, "( )"); word != "" {
				return " " + word + " "
			}
			return " . "
		})
	}
	if !strings.ContainsAny(text, "()") {
		return splitLines(text)
	}
	lists := innermost(text)
	if len(lists) != 1 {
		var s sheet
		for _, list := range lists {
			s.rows = append(s.rows, row{text: tidy(strings.ReplaceAll(list, "\n", " "))})
		}
		return s
	}
	if first, _, _ := strings.Cut(lists[0], "\n"); utf8.RuneCountInString(first) >= wrapWidth || strings.ContainsAny(lists[0], ",;") {
		return splitLines(strings.ReplaceAll(lists[0], "\n", " "))
	}
	return splitLines(lists[0])
}

// plain maps each style of space, bracket and bar to one.
func plain(c rune) rune {
	switch {
	case c >= '0' && c <= '9':
	case unicode.Is(unicode.Zs, c) || strings.ContainsRune("\"'`\v\f\x1a", c):
		return ' '
	case c == '[' || c == '{':
		return '('
	case c == ']' || c == '}':
		return ')'
	case strings.ContainsRune("│┃║┆┇┊┋╎╏¦｜!#*", c):
		return '|'
	}
	return c
}

// innermost returns the contents of the innermost brackets, and any cells that stray between them.
func innermost(text string) (lists []string) {
	for opened := false; ; {
		end := strings.IndexAny(text, "()")
		list := text
		if end >= 0 {
			list = text[:end]
		}
		if opened && end >= 0 && text[end] == ')' {
			lists = append(lists, strings.TrimSuffix(strings.Trim(list, " \t\n"), ","))
		} else if len(wordsOf(list)) > 0 && !isRule(list) {
			lists = append(lists, strings.Trim(list, " \n"+marks))
		}
		if end < 0 {
			return lists
		}
		opened, text = text[end] == '(', text[end+1:]
	}
}

func splitLines(text string) (s sheet) {
	padded, lines := false, strings.Split(text, "\n")
	for _, line := range lines {
		// Markdown's shortest rule is also a row of empty cells, in a table that has no spaces.
		if isRule(line) && !isUnderscoredRow(line, lines) || padded && len(s.rows) == 1 && thinRule.MatchString(line) {
			s.rules++
		} else if cells := tidy(line); cells != "" {
			s.rows, padded = append(s.rows, row{cells, s.rules}), strings.Contains(line, " ")
		}
	}
	var rows []row
	for _, line := range s.rows {
		for _, text := range rowsIn(line.text, len(s.rows) == 1) {
			rows = append(rows, row{text, line.band})
		}
	}
	s.rows = rows
	return s
}

// rowsIn splits a line into rows. Among other lines, only slashes can make it more than one.
func rowsIn(line string, alone bool) []string {
	mark := rowMark(line)
	if mark == "" || !alone && mark != "/" {
		return []string{line}
	}
	rows := strings.Split(strings.Trim(line, mark), mark)
	if len(rows) == 1 {
		return rowsIn(rows[0], alone)
	}
	return rows
}

func isRule(line string) bool { return !alphanumeric.MatchString(line) && stroke.MatchString(line) }

// isUnderscoredRow tells a row of empty cells, as in "|____|____|", from a line across a frame. The other rows are then in its style.
func isUnderscoredRow(line string, lines []string) bool {
	if !strings.Contains(line, "_") {
		return false
	}
	bars, short := strings.Count(line, "|"), underscores.ReplaceAllString(line, "_")
	return strings.Count(short, "_") > 1 && !isRule(short) && slices.ContainsFunc(lines, func(other string) bool {
		return strings.Count(other, "|") == bars && (bars == 0 || strings.Contains(other, "_")) && alphanumeric.MatchString(other)
	})
}

// tidy leaves only the spaces that separate two cells.
func tidy(line string) string {
	var tidied strings.Builder
	for line = strings.Trim(line, " "); line != ""; {
		rest := strings.TrimLeft(line, " "+marks)
		if gap := line[:len(line)-len(rest)]; gap != "" {
			unspaced := strings.ReplaceAll(gap, " ", "")
			tidied.WriteString(cmp.Or(strings.ReplaceAll(unspaced, "\t", ""), unspaced, " "))
		}
		end := strings.IndexAny(rest, " "+marks)
		if end < 0 {
			end = len(rest)
		}
		tidied.WriteString(rest[:end])
		line = rest[end:]
	}
	return tidied.String()
}

// rowMark returns what separates the rows of a line: the rarest of its separators, if it has several kinds.
func rowMark(line string) string {
	line = strings.Trim(line, "|")
	rarest, least, kinds := "", len(line)+1, 0
	for _, mark := range marks + " " {
		if count := strings.Count(line, string(mark)); count > 0 {
			if kinds++; count < least {
				rarest, least = string(mark), count
			}
		}
	}
	if kinds < 2 {
		return ""
	}
	return rarest
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" \n"+marks, c) })
}

func (s sheet) words() (words []string) {
	for _, r := range s.rows {
		words = append(words, wordsOf(r.text)...)
	}
	return words
}

func (r row) isBlank() bool { return strings.Trim(r.text, marks) == "" }

// cellsOf splits a row at its one kind of mark, so that a blank is a cell. Without such a mark, its words are its cells.
func cellsOf(text string) []string {
	if at := strings.IndexAny(text, marks); at >= 0 {
		cells := strings.Split(text, text[at:at+1])
		if !slices.ContainsFunc(cells, func(cell string) bool { return strings.ContainsAny(cell, " "+marks) }) {
			return cells
		}
	}
	return wordsOf(text)
}
