package menu

import (
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	yesWords words = "|si|s|yes|y|true|t|verdadero|cierto|1|1.0|x|✓|✔|sim|oui|ja|verdadeiro|vero|vrai|wahr|"
	noWords  words = "|no|n|false|f|falso|0|0.0|nao|non|nein|faux|falsch|"

	hourWords  words = "|h|hr|hrs|hora|horas|hour|hours|"
	rangeWords words = "|-|–|a|to|"
)

// parseFlag reads a cell of a yes-or-no column. A column's own title, as in
// "agotado" under "Agotado", is a yes.
func parseFlag(r role, text string) (value, ok bool) {
	word := strings.TrimSuffix(wire.Fold(text), ".")
	if yesWords.has(word) || noWords.has(word) {
		return yesWords.has(word), true
	}
	key := keyOf(text)
	switch {
	case r.titles().has(key):
		return true, true
	case r.titles().has(strings.TrimPrefix(key, "no ")), r.titles().has(strings.TrimPrefix(key, "in")),
		r == roleAvailable && roleSoldOut.titles().has(key),
		r == roleSoldOut && roleAvailable.titles().has(key):
		return false, true
	}
	return false, false
}

// parseMinutes reads "15", "15 min", "1 h 30 min" or "0:15:00". Of a range it
// takes the end, and it rounds a fraction up; exact is false in both cases.
func parseMinutes(text string) (minutes int, exact, ok bool) {
	text = wire.Fold(text)
	if len(text) > maxAmountBytes {
		return 0, false, false
	}
	if parts := strings.Split(text, ":"); len(parts) == 3 {
		return parseClock(parts)
	}
	hundredths, unit, rest := cutQuantity(text)
	exact = true
	if rangeWords.has(unit) && hundredths >= 0 {
		low := hundredths
		hundredths, unit, rest = cutQuantity(rest)
		if hundredths < low {
			return 0, false, false
		}
		exact = false
	}
	if hourWords.has(unit) && hundredths >= 0 {
		hundredths, unit = hundredths*60, ""
		if rest != "" {
			var more int64
			more, unit, rest = cutQuantity(rest)
			if more < 0 {
				return 0, false, false
			}
			hundredths += more
		}
	}
	isMinutes := unit == "" || unit == "m" || unit == "'" || unit == "minuto" || unit == "minute" || minutesWords.has(unit)
	if hundredths < 0 || rest != "" || !isMinutes {
		return 0, false, false
	}
	return int(min((hundredths+99)/100, wire.MaxMinutes+1)), exact && hundredths%100 == 0, true
}

// cutQuantity takes a number, in hundredths or else -1, and the word after it.
func cutQuantity(text string) (hundredths int64, unit, rest string) {
	rest = strings.TrimLeft(text, "0123456789.,")
	if power, ok := strings.CutPrefix(rest, "e"); ok {
		rest = strings.TrimLeft(power, "+-0123456789")
	}
	number := text[:len(text)-len(rest)]
	if number == "" || !isDigit(rune(number[0])) {
		return -1, "", ""
	}
	a, ok := parseDigits(strings.TrimSuffix(number, "."))
	hundredths, err := a.scaled(false)
	if !ok || err != nil || a.doubt != 0 {
		return -1, "", ""
	}
	end := strings.IndexFunc(rest, isDigit)
	if end < 0 {
		end = len(rest)
	}
	return hundredths, strings.Trim(rest[:end], " ."), rest[end:]
}

// parseClock reads hours, minutes and seconds. Two parts alone are not read:
// 1:30 may be an hour and a half or ninety seconds.
func parseClock(parts []string) (minutes int, exact, ok bool) {
	seconds := 0
	for _, part := range parts {
		n, err := strconv.Atoi(part)
		if err != nil || !allDigits(part) || n >= 60 {
			return 0, false, false
		}
		seconds = seconds*60 + n
	}
	return (seconds + 59) / 60, seconds%60 == 0, true
}
