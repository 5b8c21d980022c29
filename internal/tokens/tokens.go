// Package tokens estimates how many tokens a model reads in a text.
//
// A real tokenizer needs a vocabulary of several megabytes. This one only cuts the
// text where o200k does, into words, numbers, punctuation and space, and prices
// each piece by its length. A test holds it within 15% of o200k for Spanish, English
// and JSON. Other scripts get a rougher figure, and other models count differently.
package tokens

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Estimate returns about how many tokens the text has.
func Estimate(text string) int {
	total := 0.0
	for text != "" {
		size, cost := nextPiece(text)
		text, total = text[size:], total+cost
	}
	return int(math.Round(total))
}

// nextPiece returns the size in bytes of the piece that text starts with, and its cost.
func nextPiece(text string) (size int, cost float64) {
	first, width := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[width:])
	switch {
	case unicode.IsLetter(first):
		return word(text)
	case unicode.IsDigit(first):
		size = span(text, unicode.IsDigit)
		return size, math.Ceil(float64(size) / 3)
	case first == ' ' && (unicode.IsLetter(second) || isPunctuation(second)):
		return width, 0 // a space is part of the token that follows it
	case first == '\n' || first == '\r':
		return span(text, isLineBreak), 1
	case unicode.IsSpace(first):
		return span(text, func(r rune) bool { return unicode.IsSpace(r) && !isLineBreak(r) }), 1
	case unicode.IsLetter(second):
		return width, 0.46 // one mark often joins its word, as in "_id"
	}
	size = span(text, isPunctuation)
	return size + span(text[size:], isLineBreak), 1 + 0.47*beyond(size, 3)
}

// word measures letters up to the next capital that follows a small one, so that
// "readOnly" is two words. Most English words are one token, and Spanish ones split
// sooner. A word is taken for Spanish by its accents or its ending.
func word(text string) (size int, cost float64) {
	size = span(text, unicode.IsUpper)
	size += span(text[size:], func(r rune) bool { return unicode.IsLetter(r) && !unicode.IsUpper(r) })
	letters := utf8.RuneCountInString(text[:size])
	stem := strings.TrimRight(text[:size], "sS")
	switch {
	case size >= 3*letters: // Chinese, Japanese or Korean
		return size, max(1, 0.65*float64(letters))
	case size > letters || strings.TrimRight(stem, "aioAIO") != stem:
		return size, 1 + 0.22*beyond(letters, 3)
	}
	return size, 1 + 0.04*beyond(letters, 6)
}

// span returns how many bytes at the start of text are characters of one kind.
func span(text string, is func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, is))
}

func beyond(n, free int) float64 { return float64(max(0, n-free)) }

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' }

func isPunctuation(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsSpace(r)
}
