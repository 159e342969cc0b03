package yamlfile

import (
	"strings"
	"testing"
	"time"
)

func checkSpellings[T comparable](t *testing.T, parse func(string) (T, error), right map[T][]string, wrong map[string][]string) {
	t.Helper()
	for want, texts := range right {
		for _, text := range texts {
			if got, err := parse(text); err != nil || got != want {
				t.Errorf("%q gave %v (%v), want %v", text, got, err, want)
			}
		}
	}
	for want, texts := range wrong {
		for _, text := range texts {
			if got, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q gave %v (%v), want an error with %q", text, got, err, want)
			}
		}
	}
}

func TestCounts(t *testing.T) {
	checkSpellings(t, ParseCount, map[int64][]string{
		1_000_000: {"1000000", "1_000_000", "1,000,000", "1.000.000", "1 000 000", "1\u202f000\u202f000", "1'000'000", "10,00,000",
			"1e6", "1E+06", "1.0e6", "1M", "1m", "1000k", "1 million", "1000000.0", "+1000000", " 1000000 ", "0xF4240"},
		1500:      {"1.5k", "1,500"},
		10:        {"010"},
		1<<63 - 1: {"9223372036854775807"},
	}, map[string][]string{
		"not a whole number":      {"", "1.5", "1e-3", "1.0005k", "many", ".inf", "1/2", "10%"},
		"decimal comma":           {"1,5", "1,5M"},
		"a fraction or thousands": {"1.000", "500.000"},
		"too large":               {"9223372036854775808", "1e30", "1e999"},
	})
}

func TestNumbers(t *testing.T) {
	checkSpellings(t, parseNumber, map[float64][]string{
		0.1:     {"0.1", ".1", "1e-1", "+0.10", "1.0E-01"},
		320_000: {"320000", "320,000", "320_000", "320k"},
	}, map[string][]string{
		"decimal comma": {"0,1", "0,025", "1,125"},
		"not a number":  {"", ".nan", "NaN", ".inf", "fast", "0.1.2"},
		"too large":     {"1e39"},
	})
}

func TestDurations(t *testing.T) {
	checkSpellings(t, parseDuration, map[time.Duration][]string{
		90 * time.Minute:      {"1h30m", "90m", "1.5h", "90 min", "90 Minutes", "1 hour 30 mins", "01:30:00", "5400", "5400s", "5 400 s", "1H30M", "90 MIN"},
		36 * time.Hour:        {"1.5d", "1d12h", "1 day 12 hours"},
		50 * time.Millisecond: {"50ms", "0.05"},
		0:                     {"0", "0s"},
	}, map[string][]string{
		"decimal comma":           {"1,5h"},
		"minutes or millions":     {"1M", "1.5M", "10 M", "1,000M"},
		"is a count":              {"500k", "1 million", "2B"},
		"a fraction or thousands": {"1.000", "100.000"},
		"without a unit":          {"1 30", "1 30m", "1h 2 3s"},
		"negative":                {"-1s"},
		"not a duration":          {"", "soon", "1:30", "NaN", "1e30"},
	})
}

func TestTruthValues(t *testing.T) {
	checkSpellings(t, parseBool, map[bool][]string{true: {"true", "True", "YES", "on"}, false: {"false", "No", "off"}},
		map[string][]string{"neither true nor false": {"", "maybe"}})
}
