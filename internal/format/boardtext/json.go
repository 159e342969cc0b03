package boardtext

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// holdsObject tells JSON with an object in it from a list in braces, as C writes it.
var holdsObject = regexp.MustCompile(`\{\s*("[^"]*"\s*:|\})`)

// readJSON reads the original game's state or grid, or lists whose cells are objects with a value.
func readJSON(text string) (table, error) {
	var board json.RawMessage
	if err := json.Unmarshal([]byte(strings.TrimFunc(text, surrounds)), &board); err != nil {
		return table{}, fmt.Errorf("the board is not valid JSON: %w", err)
	}
	if grid := member(board, "grid"); grid != nil {
		board = grid
	}
	byColumns := member(board, "size") != nil
	if byColumns {
		board = member(board, "cells")
	}
	var items []json.RawMessage
	if json.Unmarshal(board, &items) != nil {
		return table{}, errors.New("a board is a list of cells, a list of rows or the original game's grid, not an object")
	}
	lines := make([][]string, len(items))
	for i, item := range items {
		var cells []json.RawMessage
		if json.Unmarshal(item, &cells) != nil || cells == nil {
			cells = []json.RawMessage{item}
		}
		for _, cell := range cells {
			lines[i] = append(lines[i], wordOf(cell))
		}
	}
	t := newTable(lines)
	t.byColumns = byColumns
	return t, nil
}

// surrounds reports whether a character may stand around JSON. A browser's console shows a saved state in single quotes.
func surrounds(c rune) bool { return unicode.IsSpace(c) || c == '\'' || c == '\x1a' }

// member returns nil for anything but an object with that key.
func member(object json.RawMessage, key string) json.RawMessage {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(object, &members)
	return members[key]
}

func wordOf(cell json.RawMessage) string {
	if value := member(cell, "value"); value != nil {
		cell = value
	}
	var text string
	if json.Unmarshal(cell, &text) == nil {
		return strings.TrimSpace(text)
	}
	return string(cell)
}
