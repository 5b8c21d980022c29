package review

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// The limits of a list. One that passes them is not reviewed.
const (
	MaxBytes     = 16 << 20
	MaxTools     = 10_000
	maxArguments = 100_000
	maxNesting   = 200
)

// A List is what a server says about its tools. The zero value is an empty list.
type List struct {
	HasMorePages bool // the last page that was added says so

	// These two are known only of a running server.
	Instructions string
	StrayOutput  string // the first line on its stdout that was not a message

	tools            []*tool
	bytes, arguments int
	language         languageCues // of all the descriptions together
}

// An Error says, in both languages, why a list cannot be read.
type Error struct{ lang.Text }

func (e Error) Error() string { return e.EN }

func unreadable(es, en string, args ...any) error { return Error{lang.F(es, en, args...)} }

// Read reads a saved list: a tools/list reply, its result, or the bare list. A capture
// may hold several messages, as lines or as an event stream, and their tools are joined.
func Read(text string) (*List, error) {
	list := new(List)
	return list, list.Add(text)
}

// Add reads one more page, in any of the forms that [Read] takes. Its error is an [Error].
func (l *List) Add(text string) error {
	if l.bytes += len(text); l.bytes > MaxBytes {
		return unreadable("La lista pasa de %d MiB.", "The list is over %d MiB.", MaxBytes>>20)
	}
	text = withoutEventFraming(text)
	if nestsTooDeep(text) {
		return unreadable("El JSON tiene más de %d niveles.", "The JSON is nested more than %d levels deep.", maxNesting)
	}
	problem := unreadable("No hay nada que leer.", "There is nothing to read.")
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return problem
		} else if err != nil {
			return notJSON(text, err)
		}
		definitions, cursor, err := pageOf(value)
		if err != nil {
			if problem != nil { // beside a page, other messages do not matter
				problem = err
			}
			continue
		}
		problem, l.HasMorePages = nil, cursor != ""
		if err := l.addTools(definitions); err != nil {
			return err
		}
	}
}

func (l *List) addTools(definitions []json.RawMessage) error {
	if len(l.tools)+len(definitions) > MaxTools {
		return unreadable("La lista pasa de %d herramientas.", "The list has more than %d tools.", MaxTools)
	}
	for _, definition := range definitions {
		t := newTool(definition, len(l.tools)+1)
		l.tools = append(l.tools, t)
		for _, siblings := range t.near {
			l.arguments += len(siblings)
		}
		if l.arguments > maxArguments {
			return unreadable("La lista pasa de %d argumentos.", "The list has more than %d arguments.", maxArguments)
		}
		l.language.add(t.language)
	}
	return nil
}

// pageOf finds the tools in one JSON value.
func pageOf(value json.RawMessage) (definitions []json.RawMessage, cursor string, err error) {
	if value[0] == '[' {
		_ = json.Unmarshal(value, &definitions) // the decoder has checked it
		if len(definitions) == 0 || isOneOfTools(definitions) {
			return definitions, "", nil
		}
	}
	page := members(value)
	if page["error"] != nil && page["result"] == nil && page["tools"] == nil {
		return nil, "", unreadable("Esto es un error, no una lista de herramientas: %s", "This is an error, not a list of tools: %s", Excerpt(compact(page["error"])))
	}
	if page["tools"] == nil {
		page = members(page["result"])
	}
	if !bytes.HasPrefix(page["tools"], []byte("[")) {
		return nil, "", unreadable(
			`Este JSON no trae herramientas. Se espera una respuesta a tools/list, su "result" con la lista "tools", o esa lista sola.`,
			`This JSON holds no tools. Give a reply to tools/list, its "result" with the list "tools", or that list alone.`)
	}
	_ = json.Unmarshal(page["tools"], &definitions)
	_ = json.Unmarshal(page["nextCursor"], &cursor) // absent or null on the last page
	return definitions, cursor, nil
}

// isOneOfTools tells a bare list of tools from a list of anything else.
func isOneOfTools(items []json.RawMessage) bool {
	for _, item := range items {
		if fields := members(item); fields["name"] != nil || fields["inputSchema"] != nil {
			return true
		}
	}
	return false
}

// members returns those of an object, and none for any other value.
func members(value json.RawMessage) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal(value, &fields)
	return fields
}

func compact(value json.RawMessage) string {
	var out bytes.Buffer
	_ = json.Compact(&out, value) // an absent value gives ""
	return out.String()
}

func notJSON(text string, err error) error {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return unreadable("El JSON está cortado: le falta el final.", "The JSON is cut short: its end is missing.")
	}
	// A decoder's offset is exact only in its first value, which is the usual case.
	at := min(max(int(syntax.Offset)-1, 0), len(text))
	start := strings.LastIndexByte(text[:at], '\n') + 1
	near, _, _ := strings.Cut(text[max(start, at-20):], "\n")
	return unreadable("No es JSON: hay un error en la línea %d, cerca de %s.", "This is not JSON: there is a mistake on line %d, near %s.",
		1+strings.Count(text[:at], "\n"), Excerpt(near))
}

// withoutEventFraming keeps the data of an event stream, which is what curl saves from many servers.
func withoutEventFraming(text string) string {
	if field, _, found := strings.Cut(strings.TrimSpace(text), ":"); !found || field != "event" && field != "data" && field != "id" {
		return text
	}
	var data strings.Builder
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, "data:"); ok {
			data.WriteString(rest)
		}
	}
	return data.String()
}

// nestsTooDeep protects a browser's stack, which is smaller than encoding/json's own limit.
func nestsTooDeep(text string) bool {
	depth, quoted := 0, false
	for i := 0; i < len(text) && depth <= maxNesting; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '{' || c == '['):
			depth++
		case !quoted && (c == '}' || c == ']'):
			depth--
		}
	}
	return depth > maxNesting
}

func (l *List) count(is func(*tool) bool) (n int) {
	for _, t := range l.tools {
		if is(t) {
			n++
		}
	}
	return n
}
