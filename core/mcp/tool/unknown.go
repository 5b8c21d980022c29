package tool

// An argument that a tool does not declare is not always a mistake. Some hosts add their
// own to every call, and a model cannot stop them. Some gateways nest the real arguments
// inside an object. But to ignore a misspelt filter would be to answer a different question.

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// bookkeeping is what hosts are known to add, as bareName writes it: n8n's
// fields, and the filler that some send to a tool with no arguments.
var bookkeeping = []string{
	"toolcallid", "sessionid", "action", "chatinput", "tool", "toolname", "callid", "requestid", "conversationid", "traceid",
	"meta", "randomstring", "dummy", "placeholder", "waitforprevious",
}

// wrappers are the names under which gateways are known to nest a call's arguments.
var wrappers = []string{"params", "parameters", "arguments", "args", "kwargs", "input"}

// unwrap moves nested arguments up among the others. It returns a problem if one is given
// both ways, with different values. A wrapper's name that the tool declares is left alone.
func unwrap(l lang.Language, given map[string]json.RawMessage, params []Param) (problems []string) {
	for _, wrapper := range wrappers {
		nested, isObject := objectIn(given[wrapper])
		if !isObject || slices.ContainsFunc(params, func(p Param) bool { return p.Name == wrapper }) {
			continue
		}
		delete(given, wrapper)
		for _, name := range slices.Sorted(maps.Keys(nested)) {
			switch outer := given[name]; {
			case isBlank(outer):
				given[name] = nested[name]
			case string(outer) != string(nested[name]) && !isBlank(nested[name]) && problems == nil:
				problems = []string{l.F(
					"Recibí %s dos veces, con valores distintos: suelto y dentro de %s. Envíalo solo suelto.",
					"I got %s twice, with different values: at the top level and inside %s. Send it only at the top level.", prose.Echo(name), wrapper)}
			}
		}
	}
	return problems
}

// objectIn reads a JSON object, or a string that holds one.
func objectIn(raw json.RawMessage) (object map[string]json.RawMessage, ok bool) {
	var text string
	if len(raw) == 0 {
		return nil, false
	}
	if json.Unmarshal(raw, &text) == nil {
		raw = []byte(text)
	}
	ok = json.Unmarshal(raw, &object) == nil && object != nil
	return object, ok
}

func isBlank(raw json.RawMessage) bool {
	return slices.Contains([]string{"", "null", `""`, "{}"}, string(raw))
}

// A vocabulary holds the words that show an argument to be meant for the server, rather than
// added by a host. They are written as bareName writes them.
type vocabulary []string

// newVocabulary takes the names of all the tools' arguments, the server's own words, and
// some that ask any server for something: a call that says "undo" must not run as a plain one.
func newVocabulary(words []string, tools []Tool) vocabulary {
	v := vocabulary{"cancel", "delete", "remove", "undo", "query", "sql", "filter"}
	for _, word := range words {
		v = append(v, bareName(word))
	}
	for _, t := range tools {
		for _, p := range t.Params {
			v = append(v, bareName(p.Name))
		}
	}
	return v
}

// sort divides unknown arguments into those that were meant for the server, and those that
// were not. It drops known bookkeeping, and whatever has no value.
func (v vocabulary) sort(unknown map[string]json.RawMessage) (mistaken, ignored []string) {
	for _, name := range slices.Sorted(maps.Keys(unknown)) {
		switch value := unknown[name]; {
		case isBlank(value):
		case v.hiddenIn(name, value):
			mistaken = append(mistaken, name)
		case slices.Contains(bookkeeping, bareName(name)):
		case v.resembles(name):
			mistaken = append(mistaken, name)
		default:
			ignored = append(ignored, name)
		}
	}
	return mistaken, ignored
}

// hiddenIn finds a request inside what would pass for a host's own argument, as in
// {"options":{"filter":"late"}} or {"action":"cancel"}.
func (v vocabulary) hiddenIn(name string, value json.RawMessage) bool {
	if nested, isObject := objectIn(value); isObject {
		return slices.ContainsFunc(slices.Collect(maps.Keys(nested)), func(key string) bool { return slices.Contains(v, bareName(key)) })
	}
	return bareName(name) == "action" && v.resembles(string(value))
}

// resembles forgives typos and a leading "only". It also finds a long word inside a name,
// such as ticket in ticket_id.
func (v vocabulary) resembles(name string) bool {
	bare := bareName(name)
	filter := strings.TrimPrefix(strings.TrimPrefix(bare, "only"), "solo")
	return slices.ContainsFunc(v, func(word string) bool {
		typos := min(levenshtein.ComputeDistance(bare, word), levenshtein.ComputeDistance(filter, word))
		if len(word) < 5 {
			return typos <= len(word)/4
		}
		return typos <= 2 || strings.Contains(bare, word)
	})
}

// bareName spells tool_call_id and toolCallId alike.
func bareName(name string) string {
	return strings.ReplaceAll(prose.Slug(prose.Clip(name, 60)), "-", "")
}

// noSuchArguments returns the problem with some unknown arguments, if there are any.
func noSuchArguments(l lang.Language, names []string) []string {
	switch len(names) {
	case 0:
		return nil
	case 1:
		return []string{l.F("No existe %s.", "This tool does not take %s.", nameArguments(l, names))}
	}
	return []string{l.F("No existen %s.", "This tool does not take %s.", nameArguments(l, names))}
}

// nameArguments writes `the argument "a"` or `the arguments "a", "b"`, in at most 270 bytes.
func nameArguments(l lang.Language, names []string) string {
	const shown, size = 3, 220
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		if word := prose.Echo(name); len(strings.Join(quoted, ", ")+word) <= size {
			quoted = append(quoted, word)
		}
	}
	switch {
	case len(quoted) == 0 && len(names) == 1:
		return l.T("1 argumento de nombre ilegible", "1 argument with an unreadable name")
	case len(quoted) == 0:
		return l.F("%d argumentos de nombre ilegible", "%d arguments with unreadable names", len(names))
	case len(names) == 1:
		return l.F("el argumento %s", "the argument %s", quoted[0])
	}
	return l.F("los argumentos %s", "the arguments %s", prose.Some(quoted, len(names)))
}
