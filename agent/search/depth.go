package search

import (
	"fmt"
	"strconv"
)

// ParseDepth reads a depth as users give it: a number of plies, or "auto".
func ParseDepth(text string) (int, error) {
	if text == "auto" {
		return Auto, nil
	}
	depth, err := strconv.Atoi(text)
	if err != nil || depth < 1 || depth > MaxDepth {
		return 0, fmt.Errorf("depth %.20q is neither auto nor a number from 1 to the limit of %d", text, MaxDepth)
	}
	return depth, nil
}

// DepthName writes a depth as users give it. 0, for no depth, has no name.
func DepthName(depth int) string {
	switch depth {
	case 0:
		return ""
	case Auto:
		return "auto"
	}
	return strconv.Itoa(depth)
}
