package player

import "errors"

// The causes of errors, which package eval documents.
var (
	ErrOptions     = errors.New("wrong players or options")
	ErrIllegalMove = errors.New("illegal move")
)
