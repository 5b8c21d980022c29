package review

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// A vocabulary is a set of lower-case words, with space between them. It is a constant,
// so a program that never reviews anything pays nothing for it when it starts.
type vocabulary string

func (v vocabulary) has(word string) bool {
	for from := 0; word != ""; {
		i := strings.Index(string(v[from:]), word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || v[start-1] <= ' ') && (end == len(v) || v[end] <= ' ') {
			return true
		}
		from = end
	}
	return false
}

// in reports whether any of the texts, each a list of words, has a word of the vocabulary.
func (v vocabulary) in(texts ...[]string) bool {
	return slices.ContainsFunc(texts, func(text []string) bool { return slices.ContainsFunc(text, v.has) })
}

// words splits prose into lower-case words.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// nameWords splits an identifier, so that run_sql_query and runSQLQuery give the same words.
func nameWords(name string) []string {
	name = strings.ReplaceAll(strings.ReplaceAll(protocol.Clip(name, 256), "QL", "Ql"), "aScript", "ascript")
	name = strings.ReplaceAll(strings.ReplaceAll(name, "SQl", "Sql"), "hQl", "hql")
	letters := []rune(name)
	var spaced strings.Builder
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	return words(spaced.String())
}

func firstSentence(text string) string {
	text = protocol.Clip(text, 300)
	for _, end := range []string{". ", "\n"} {
		text, _, _ = strings.Cut(text, end)
	}
	return text
}

func first(text []string) string {
	if len(text) == 0 {
		return ""
	}
	return text[0]
}

func last(text []string) string { return first(text[max(0, len(text)-1):]) }

// hasPhrase reports whether the words hold one of some phrases, which have commas between them.
func hasPhrase(text []string, phrases string) bool {
	joined := " " + strings.Join(text, " ") + " "
	for phrase := range strings.SplitSeq(phrases, ",") {
		if strings.Contains(joined, " "+strings.TrimSpace(phrase)+" ") {
			return true
		}
	}
	return false
}

// Printable makes another server's text safe to show. It writes out escape codes, line
// breaks and invisible characters as Go would, and cuts a text that is longer than limit bytes.
func Printable(text string, limit int) string {
	var out strings.Builder
	for _, r := range protocol.Clip(text, limit) {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	if len(text) > limit {
		out.WriteString("…")
	}
	return out.String()
}

// Excerpt returns the start of another server's text, printable and in quotes.
func Excerpt(text string) string { return "“" + Printable(strings.TrimSpace(text), 100) + "”" }
