package menu

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	yesWords words = "|si|s|yes|y|true|t|verdadero|cierto|1|1.0|x|✓|✔|sim|oui|ja|verdadeiro|vero|vrai|wahr|"
	noWords  words = "|no|n|false|f|falso|0|0.0|nao|non|nein|faux|falsch|"
)

// parseFlag reads a cell of a yes-or-no column. A column's own title, as in
// "agotado" under "Agotado", is a yes.
func parseFlag(r role, text string) (value, ok bool) {
	word := strings.TrimSuffix(prose.Fold(text), ".")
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

// minutesPattern captures the start of a range, hours, minutes and seconds. It
// refuses 1,200, which has no sure value, and 1:30, which may be ninety seconds.
var minutesPattern = sync.OnceValue(func() *regexp.Regexp {
	const number = `(\d+(?:[.,](?:\d\d?|\d{4,}))?(?:e[+-]?\d+)?)\.? ?`
	const written = `(?:` + number + `(?:-|–|a|to) ?)?(?:` + number + `(?:h|hrs?|horas?|hours?)\.? ?)?(?:` + number + `(?:m|'|mins?|minut[oe]s?)?\.?)?`
	return regexp.MustCompile(`^(?:` + written + `|(\d+):([0-5]?\d):([0-5]?\d))$`)
})

// parseMinutes reads "15", "15 min", "1 h 30 min" or "0:15:00". Of a range it
// takes the end, and it rounds a fraction up; exact is false in both cases.
func parseMinutes(text string) (minutes int, exact, ok bool) {
	if len(text) > maxAmountBytes {
		return 0, false, false
	}
	parts := minutesPattern().FindStringSubmatch(prose.Fold(text))
	if parts == nil {
		return 0, false, false
	}
	number := func(i int) float64 {
		n, _ := strconv.ParseFloat(strings.Replace(parts[i], ",", ".", 1), 64) // 0 if it is absent
		return n
	}
	from, seconds := number(1), math.Round(3600*(number(2)+number(4))+60*(number(3)+number(5))+number(6))
	return int(min(math.Ceil(seconds/60), wire.MaxMinutes+1)), parts[1] == "" && math.Mod(seconds, 60) == 0, 60*from <= seconds
}
