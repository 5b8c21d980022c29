package menu

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// The reasons why a text is no price. Each completes "the price «…» ".
var (
	errNotAmount = refuse("no es una cantidad; escríbelo como 1250.50, o déjalo en blanco si no tiene precio fijo",
		"is not an amount; write it like 1250.50, or leave it blank if there is no fixed price")
	errNegative   = refuse("es negativo", "is negative")
	errTooPrecise = refuse("tiene fracciones de centavo; redondéalo", "has fractions of a cent; round it")
	errTooLarge   = refuse("pasa del límite de 10000000000", "is over the limit of 10000000000")
)

const (
	maxAmountBytes = 64
	// A number this long, whose digits after the cents start with a run of 0 or
	// of 9, is a binary float printed in full, as in 12.989999999999998.
	floatDigits = 15
	floatRun    = 7

	freeWords words = "|gratis|gratuito|free|cortesia|sin costo|sin cargo|"
	// Words for a price that is set at the table or not at all.
	openWords words = "|variable|precio variable|variable price|varia|varies|abierto|precio abierto|open|open price|market|market price|mp" +
		"|mercado|precio mercado|segun mercado|s m|psm|p s m|segun peso|peso|temporada|segun temporada|consultar|a consultar" +
		"|preguntar|pendiente|tbd|n a|na|n d|sin precio|"
	pesoWords  words = "|$|mx$|$mx|mxn|mxn$|mn|m.n|peso|pesos|cop|cop$|col$|ars|ar$|clp|clp$|uyu|$u|dop|rd$|"
	usdWords   words = "|usd|usd$|us$|u$s|dolar|dolares|dollar|dollars|dls|dlls|"
	euroWords  words = "|€|eur|euro|euros|"
	moneyWords words = "|£|gbp|¥|jpy|₡|crc|₲|gs|pyg|₱|php|₹|inr|r$|brl|c$|ca$|cad|nio|a$|au$|aud|s/|pen|sol|soles|q|gtq|l|hnl|bs|bob|ves|b/|pab|chf|"
)

// amount is a number as it was written, before the rest of its column
// tells which mark is the decimal one.
type amount struct {
	whole, fraction string // digits
	// decimal is the decimal mark that this spelling proves, or 0.
	decimal byte
	// doubt is the mark of a spelling like 1,250, which is 1250 or 1.25, or 0.
	doubt    byte
	currency string // the same for every spelling of one currency
}

// isOpenPrice reports whether a cell says, in words or with a dash, that there is no fixed price.
func isOpenPrice(text string) bool {
	return isDash(clean(text)) || openWords.has(keyOf(text))
}

func isAmount(text string) bool {
	_, err := parseAmount(text)
	return err == nil
}

// parseAmount reads a price with its currency, its thousands marks and either
// decimal mark. It fails with errNotAmount or errNegative.
func parseAmount(text string) (amount, error) {
	text = strings.TrimFunc(text, func(r rune) bool { return !isVisible(r) })
	// Two prices on two lines of a cell must not pass for one with a space in it.
	if len(text) > maxAmountBytes || strings.ContainsFunc(text, unicode.IsControl) {
		return amount{}, errNotAmount
	}
	first, last := strings.IndexFunc(text, isDigit), strings.LastIndexFunc(text, isDigit)
	if first < 0 {
		if freeWords.has(keyOf(text)) {
			return amount{whole: "0"}, nil
		}
		return amount{}, errNotAmount
	}
	before, digits, after := prose.Fold(clean(text[:first])), clean(text[first:last+1]), prose.Fold(clean(text[last+1:]))
	// The point of "$.50" is decimal; that of "Bs.50" or "S/.50" ends an abbreviation.
	if mark := text[max(first-1, 0)]; (mark == '.' || mark == ',') && !moneyWords.has(strings.TrimSuffix(before, ".")) || before == "£." {
		before, digits = before[:len(before)-1], "0"+string(mark)+digits
		if strings.TrimRightFunc(before, unicode.IsLetter) != before {
			return amount{}, errNotAmount
		}
	}
	a, ok := parseDigits(digits)
	if !ok {
		return amount{}, errNotAmount
	}
	for _, suffix := range [...]string{"c/u", ".-", ",-"} {
		after = strings.TrimSuffix(after, suffix)
	}
	const signs = "-−–()"
	for word := range strings.FieldsFuncSeq(before+" "+after, func(r rune) bool { return r == ' ' || strings.ContainsRune(signs, r) }) {
		if !a.addCurrency(strings.TrimSuffix(word, ".")) {
			return amount{}, errNotAmount
		}
	}
	if strings.ContainsAny(before, signs) || strings.ContainsAny(after, "-−–") {
		return amount{}, errNegative
	}
	return a, nil
}

func (a *amount) addCurrency(word string) bool {
	switch {
	case word == "":
	case pesoWords.has(word):
		// "$" also stands before other currencies' codes, and gives way to them.
		if a.currency == "" {
			a.currency = "$"
		}
	case usdWords.has(word):
		a.currency = "USD"
	case euroWords.has(word):
		a.currency = "€"
	case moneyWords.has(word):
		a.currency = strings.ToUpper(word)
	default:
		return false
	}
	return true
}

// parseDigits reads a text that starts and ends with a digit.
func parseDigits(text string) (a amount, ok bool) {
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		return parseExponent(text[:i], text[i+1:])
	}
	text = strings.ReplaceAll(text, "’", "'")
	i := strings.LastIndexAny(text, ".,")
	if i < 0 {
		a.whole, ok = ungroup(text)
		return a, ok
	}
	mark, head, tail := text[i], text[:i], text[i+1:]
	if strings.IndexByte(head, mark) >= 0 {
		a.whole, ok = ungroup(text)
		a.decimal = otherMark(mark)
		return a, ok
	}
	a.whole, ok = ungroup(head)
	a.fraction = tail
	if len(tail) == 3 && len(head) <= 3 && head[0] != '0' {
		a.doubt = mark
	} else {
		a.decimal = mark
	}
	return a, ok && allDigits(tail)
}

func otherMark(mark byte) byte {
	if mark == '.' {
		return ','
	}
	return '.'
}

// ungroup removes one kind of thousands mark, which must stand every three digits.
func ungroup(text string) (digits string, ok bool) {
	i := strings.IndexAny(text, ".,' ")
	if i < 0 {
		return text, allDigits(text)
	}
	groups := strings.Split(text, text[i:i+1])
	for _, group := range groups[1:] {
		if len(group) != 3 {
			return "", false
		}
	}
	digits = strings.Join(groups, "")
	return digits, i > 0 && i <= 3 && text[0] != '0' && allDigits(digits)
}

// parseExponent reads 1.3E+04, as spreadsheets and JSON writers may print 13000.
func parseExponent(mantissa, power string) (amount, bool) {
	whole, fraction, _ := strings.Cut(strings.Replace(mantissa, ",", ".", 1), ".")
	shift, err := strconv.Atoi(power)
	// "12e50" is how some write 12,50 €, and no price needs such a power.
	if err != nil || shift < -20 || shift > 12 || !allDigits(whole+fraction) {
		return amount{}, false
	}
	digits := strings.Repeat("0", max(-shift, 0)) + whole + fraction + strings.Repeat("0", max(shift, 0))
	point := len(whole) + max(shift, 0)
	return amount{whole: digits[:point], fraction: digits[point:]}, true
}

// scaled returns the amount in hundredths, or as it stands if it is in cents
// already. It fails with errTooPrecise or errTooLarge.
func (a amount) scaled(inCents bool) (int64, error) {
	places := 2
	if inCents {
		places = 0
	}
	fraction := a.fraction + "00"
	cents, err := strconv.ParseInt(a.whole+fraction[:places], 10, 64)
	if err != nil || cents > wire.MaxPriceCents {
		return 0, errTooLarge
	}
	rest := fraction[places:]
	if len(a.whole)+len(a.fraction) >= floatDigits && len(a.fraction) > places+floatRun {
		rest = rest[:floatRun]
		if strings.Trim(rest, "9") == "" && cents < wire.MaxPriceCents {
			return cents + 1, nil
		}
	}
	if strings.Trim(rest, "0") != "" {
		return 0, errTooPrecise
	}
	return cents, nil
}
