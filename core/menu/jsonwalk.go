package menu

import (
	"encoding/json"
	"iter"
	"strings"
)

// These walk JSON that is known to be valid. Each value is a slice of the
// text: a file is never held as a tree, keys keep their order, and numbers
// keep their digits.

const jsonSpace = " \t\r\n"

// elements yields the values of a list, numbered from 1.
func elements(list string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		value, rest := cutValue(list[1:])
		for number := 1; value != "" && yield(number, value); number++ {
			value, rest = cutValue(rest)
		}
	}
}

// members yields the keys and values of an object.
func members(object string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for key, rest := cutValue(object[1:]); key != ""; key, rest = cutValue(rest) {
			var value string
			if value, rest = cutValue(rest); !yield(unquote(key), value) {
				return
			}
		}
	}
}

// cutValue takes the next value. It is empty at the end of a list or object.
func cutValue(text string) (value, rest string) {
	text = strings.TrimLeft(text, jsonSpace+",:")
	if !strings.ContainsAny(text[:1], `"[{`) {
		end := strings.IndexAny(text, jsonSpace+",]}")
		return text[:end], text[end:]
	}
	depth, inString := 0, false
	for i := 0; ; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
		if depth == 0 && !inString {
			return text[:i+1], text[i+1:]
		}
	}
}

func unquote(literal string) string {
	var text string
	if !strings.Contains(literal, `\`) || json.Unmarshal([]byte(literal), &text) != nil {
		return literal[1 : len(literal)-1]
	}
	return text
}
