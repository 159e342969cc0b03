package human

// Counted writes a number with its noun, as in "1 game" and "1,200 games".
func Counted[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Printer.Sprintf("%d %s", n, many)
}

// Whole rounds a number, and separates its thousands.
func Whole(x float64) string { return Printer.Sprintf("%.0f", x) }
