package yamlfile

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	// Groups of three digits, or of two as in India. Dots need two groups, to tell them from a decimal point.
	grouped      = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}((,\d{3})+|(,\d{2})+,\d{3}|([\p{Zs}'’]\d{3})+|(\.\d{3}){2,})$`)
	separator    = regexp.MustCompile(`[,.\p{Zs}'’]`)
	commaOrGroup = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)
	dotOrGroup   = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
	decimalComma = regexp.MustCompile(`^[+-]?\d*,\d+\s*\pL*$`)
	decimal      = regexp.MustCompile(`^[+-]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?\d{1,3})?$`)
	multiple     = regexp.MustCompile(`(?i)^(.*?)\s*(k|m|g|b|thousand|million|billion)$`)
	factors      = map[string]int64{"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "g": 1e9, "b": 1e9, "billion": 1e9}
	days         = regexp.MustCompile(`^(\d{1,5}(?:\.\d+)?)d(?:ays?)?(\d.*)?$`)
	clock        = regexp.MustCompile(`^(\d+):([0-5]\d):([0-5]\d)$`)
	twoNumbers   = regexp.MustCompile(`\d +(\d{1,2}|\d{4,})(\D|$)`)
	timeUnits    = strings.NewReplacer(" ", "", "hours", "h", "hour", "h", "hrs", "h", "hr", "h",
		"minutes", "m", "minute", "m", "mins", "m", "min", "m", "seconds", "s", "second", "s", "secs", "s", "sec", "s")
)

func commaError(text string) error {
	return fmt.Errorf("%.40q has a decimal comma: write %.40s", text, strings.Replace(text, ",", ".", 1))
}

// ParseCount reads a whole number in any usual spelling: 1000000, 1_000_000,
// 1,000,000, 1 000 000, 1e6, 1M or 1000k.
func ParseCount(text string) (int64, error) {
	digits, factor := strings.ReplaceAll(strings.TrimSpace(text), "_", ""), int64(1)
	if number, err := strconv.ParseInt(digits, 0, 64); err == nil && strings.HasPrefix(digits, "0x") {
		return number, nil
	}
	if match := multiple.FindStringSubmatch(digits); match != nil {
		digits, factor = match[1], factors[strings.ToLower(match[2])]
	}
	switch {
	case grouped.MatchString(digits):
		digits = separator.ReplaceAllString(digits, "")
	case decimalComma.MatchString(digits):
		return 0, fmt.Errorf("%.40q has a decimal comma: write a whole number without it", text)
	case factor == 1 && dotOrGroup.MatchString(digits):
		return 0, fmt.Errorf("%.40q could be a fraction or thousands: write a whole number without the dot", text)
	}
	if !decimal.MatchString(digits) {
		return 0, fmt.Errorf("%.40q is not a whole number", text)
	}
	number, ok := new(big.Rat).SetString(digits)
	if !ok || !number.Mul(number, big.NewRat(factor, 1)).IsInt() {
		return 0, fmt.Errorf("%.40q is not a whole number", text)
	}
	if !number.Num().IsInt64() {
		return 0, fmt.Errorf("%.40q is too large", text)
	}
	return number.Num().Int64(), nil
}

func parseNumber(text string) (float64, error) {
	digits := strings.ReplaceAll(strings.TrimSpace(text), "_", "")
	if decimal.MatchString(digits) {
		if number, err := strconv.ParseFloat(digits, 64); err == nil && math.Abs(number) <= math.MaxFloat32 {
			return number, nil
		}
		return 0, fmt.Errorf("%.40q is too large", text)
	}
	if commaOrGroup.MatchString(digits) && !strings.HasSuffix(digits, ",000") {
		return 0, fmt.Errorf("%q could have a decimal comma or be thousands: write %s or %s",
			digits, strings.Replace(digits, ",", ".", 1), strings.Replace(digits, ",", "", 1))
	}
	if count, err := ParseCount(text); err == nil {
		return float64(count), nil
	}
	if decimalComma.MatchString(digits) {
		return 0, commaError(text)
	}
	return 0, fmt.Errorf("%.40q is not a number", text)
}

// parseDuration reads 90s, 1h30m, 2d, 10 minutes, 01:30:00, or a number of seconds.
func parseDuration(text string) (time.Duration, error) {
	if err := checkUnambiguous(strings.TrimSpace(text)); err != nil {
		return 0, err
	}
	compact := timeUnits.Replace(strings.ToLower(strings.TrimSpace(text)))
	compact = clock.ReplaceAllString(compact, "${1}h${2}m${3}s")
	if decimalComma.MatchString(compact) {
		return 0, commaError(text)
	}
	if seconds, err := strconv.ParseFloat(compact, 64); err == nil {
		compact = strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
	}
	if match := days.FindStringSubmatch(compact); match != nil {
		count, _ := strconv.ParseFloat(match[1], 64) // the pattern has checked it
		compact = strconv.FormatFloat(24*count, 'f', -1, 64) + "h" + match[2]
	}
	duration, err := time.ParseDuration(compact)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a duration such as 90s, 10m or 1h30m", text)
	}
	if duration < 0 {
		return 0, errors.New("a duration cannot be negative")
	}
	return duration, nil
}

// checkUnambiguous refuses what reads as a duration, but may well mean something else.
func checkUnambiguous(duration string) error {
	if match := multiple.FindStringSubmatch(duration); match != nil && match[2] != "m" {
		if _, err := parseNumber(match[1]); err == nil && match[2] == "M" {
			return fmt.Errorf("%.40q could be minutes or millions, and this is a duration: write %.40sm for minutes", duration, match[1])
		} else if err == nil {
			return fmt.Errorf("%.40q is a count, and this is a duration such as 90s, 10m or 1h30m", duration)
		}
	}
	if dotOrGroup.MatchString(duration) {
		return fmt.Errorf("%q could be a fraction or thousands of seconds: write %[1]ss or %ss", duration, strings.Replace(duration, ".", "", 1))
	}
	if twoNumbers.MatchString(duration) {
		return fmt.Errorf("%.40q has a number without a unit: write a duration such as 1h30m", duration)
	}
	return nil
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, fmt.Errorf("%.40q is neither true nor false", text)
}
