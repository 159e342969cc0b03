package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/format/boardtext"
)

// question is a checked request for a move.
type question struct {
	board grid.Grid
	depth int
}

func (api *API) parse(body []byte) (q question, err error) {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(body, &members); errors.As(err, new(*json.SyntaxError)) {
		return q, fmt.Errorf("the body is not JSON: %w", err)
	}
	if members["board"] == nil {
		return q, fmt.Errorf(`the body must be an object with a "board": %d tile values, row by row`, api.Rules.Cells())
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if key != "board" && key != "depth" && key != "exponents" {
			return q, fmt.Errorf(`%.40q is not a key of a request: they are "board", "depth" and "exponents"`, key)
		}
	}
	format := boardtext.Format{Rows: api.Rules.Rows, Columns: api.Rules.Columns}
	switch exponents := string(members["exponents"]); exponents {
	case "true":
		format.Exponents = true
	case "", "false", "null":
	default:
		return q, fmt.Errorf("exponents is %.20s: it must be true or false", exponents)
	}
	cells, err := format.Read(textOf(members["board"]))
	if err != nil {
		return q, err
	}
	copy(q.board[:], cells)
	if depth := members["depth"]; depth != nil && string(depth) != "null" {
		if q.depth, err = search.ParseDepth(textOf(depth)); err != nil || q.depth > api.MaxDepth {
			return q, fmt.Errorf(`depth %.20s is neither "auto" nor a number from 1 to this server's limit of %d`, depth, api.MaxDepth)
		}
	}
	return q, nil
}

// textOf returns a string's content, or any other JSON as it stands.
func textOf(member json.RawMessage) string {
	var text string
	if json.Unmarshal(member, &text) != nil {
		return string(member)
	}
	return text
}
