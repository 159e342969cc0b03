//go:build !amd64 || purego

package board

type shuffles struct{}

const hasAVX2 = false

func newShuffles(Rules) shuffles { return shuffles{} }

func lookAVX2(*shuffles, Board, *Position) {}
