package wire

import (
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// SearchFold returns the function that prepares text for a Search. It drops
// every accent, so that "pho" finds "Phở". The standard library cannot split a
// letter from its accents, so the caller brings Unicode's NFD.
func SearchFold(nfd func(string) string) func(string) string {
	return func(text string) string { return prose.Fold(nfd(text)) }
}

// A Match says how well a dish answers a Search. Better matches are greater.
type Match int

// The kinds of match.
const (
	NoMatch    Match = iota
	WordsMatch       // each word is in the dish's name, category or id
	StartMatch       // its name starts with the query
	ExactMatch       // the query is its name or its id
)

// A Search is what someone typed to find a dish.
type Search struct {
	fold   func(string) string
	phrase string
	words  []string
}

// NewSearch prepares a query. Fold comes from SearchFold.
func NewSearch(query string, fold func(string) string) Search {
	phrase := fold(query)
	words := strings.Fields(phrase)
	slices.Sort(words)
	return Search{fold, phrase, slices.Compact(words)}
}

// Match grades one dish. An empty query finds every dish equally.
func (s Search) Match(id, name, category string) Match {
	if s.phrase == "" {
		return WordsMatch
	}
	id, name = s.fold(id), s.fold(name)
	switch {
	case name == s.phrase, id == s.phrase, joined(name) == s.phrase:
		return ExactMatch
	case strings.HasPrefix(name, s.phrase):
		return StartMatch
	}
	text := name + " " + s.fold(category) + " " + id
	if slices.ContainsFunc(s.words, func(word string) bool { return !strings.Contains(text, word) && !startsJoined(name, word) }) {
		return NoMatch
	}
	return WordsMatch
}

func isWordBreak(r rune) bool { return r == ' ' || r == '-' }

// joined writes a name as one word, as people do with "rib eye" and "t-bone".
func joined(name string) string { return strings.Join(strings.FieldsFunc(name, isWordBreak), "") }

// startsJoined reports whether word is some of a name's words run together. It must
// begin where one of them does, or "sal" would find "Tacos al pastor".
func startsJoined(name, word string) bool {
	for {
		if name != "" && name[0] == word[0] && strings.HasPrefix(joined(name), word) {
			return true
		}
		at := strings.IndexFunc(name, isWordBreak)
		if at < 0 {
			return false
		}
		name = name[at+1:]
	}
}
