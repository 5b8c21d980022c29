package wire

import (
	"slices"
	"strings"
)

// SearchFold returns the function that prepares text for a Search. It drops
// every accent, so that "pho" finds "Phở". The standard library cannot split a
// letter from its accents, so the caller brings Unicode's NFD.
func SearchFold(nfd func(string) string) func(string) string {
	return func(text string) string { return Fold(nfd(text)) }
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
	case name == s.phrase, id == s.phrase:
		return ExactMatch
	case strings.HasPrefix(name, s.phrase):
		return StartMatch
	}
	text := name + " " + s.fold(category) + " " + id
	if slices.ContainsFunc(s.words, func(word string) bool { return !strings.Contains(text, word) }) {
		return NoMatch
	}
	return WordsMatch
}
