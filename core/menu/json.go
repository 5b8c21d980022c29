package menu

import (
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
)

const jsonSpace = " \t\r\n"

var jsonShape = lang.T(`Debe ser una lista como [{"nombre":"Taco","precio":25}], o un objeto que la tenga en "carta".`,
	`It must be a list such as [{"nombre":"Taco","precio":25}], or an object that has the list in "carta".`)

// looksLikeJSON tells JSON from a table whose title row is "[Carta]". JSON under
// a comment or a code fence counts, so that it is refused as JSON.
func looksLikeJSON(text string) bool {
	text = strings.TrimLeft(text, jsonSpace)
	for strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```") {
		_, text, _ = strings.Cut(text, "\n")
		text = strings.TrimLeft(text, jsonSpace)
	}
	if rest, ok := strings.CutPrefix(text, "["); ok {
		return strings.IndexAny(strings.TrimLeft(rest, jsonSpace), `{["]`) == 0
	}
	return strings.HasPrefix(text, "{")
}

// readJSON reads a list of objects as a table whose columns are all their keys.
func readJSON(text string, options Options) (*sheet, error) {
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, refuseSyntax(text, err)
	}
	list, err := findList(strings.TrimLeft(text, jsonSpace))
	if err != nil {
		return nil, err
	}
	h, index, err := keysOf(list)
	if err != nil {
		return nil, err
	}
	s, err := newSheet(h, sourceJSON, options, Layout{})
	if err != nil {
		return nil, err
	}
	r := record{cells: make([]string, len(h.cells))}
	for _, element := range members(list) {
		r.number++
		clear(r.cells)
		s.addObject(element, index, r)
	}
	return s, nil
}

func refuseSyntax(text string, err error) error {
	var syntax *json.SyntaxError
	if !errors.As(err, &syntax) || int(syntax.Offset) >= len(text) && strings.Contains(syntax.Error(), "end of") {
		return refuse("El JSON termina antes de cerrarse, en la línea %d: parece incompleto.",
			"The JSON ends before it is closed, on line %d: it seems incomplete.", lineAt(strings.TrimRight(text, jsonSpace)))
	}
	at := min(max(int(syntax.Offset)-1, 0), len(text))
	if strings.Contains(syntax.Error(), "max depth") {
		return refuse("El JSON pasa del límite de 10000 niveles de anidación en la línea %d. %s",
			"The JSON is over the limit of 10000 levels of nesting on line %d. %s", lineAt(text[:at]), jsonShape)
	}
	return refuse("El JSON no es válido en la línea %d, donde dice %s. Revisa comas, comillas y llaves.",
		"The JSON is not valid on line %d, where it says %s. Check its commas, quotes and braces.", lineAt(text[:at]), quote(text[at:]))
}

// lineAt returns the number of the line on which the text before it ends.
func lineAt(before string) int {
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}

// findList returns the list of dishes: the document itself, its "carta", or its
// only list of objects with a name and a price. Failing those, it returns the
// longest list, for the refusal to describe.
func findList(document string) (string, error) {
	if document[0] == '[' {
		return document, nil
	}
	var lists []member
	for key, value := range members(document) {
		if value[0] == '[' {
			lists = append(lists, member{key, value})
		}
		if len(lists) > maxLists {
			return "", refuse("El JSON pasa del límite de %d listas. %s", "The JSON is over the limit of %d lists. %s", maxLists, jsonShape)
		}
	}
	if lists == nil {
		return "", refuse("El JSON no tiene una lista de platillos. %s", "The JSON has no list of dishes. %s", jsonShape)
	}
	menus := where(lists, func(m member) bool { return m.key == "carta" })
	if len(menus) == 0 {
		menus = where(lists, func(m member) bool { return holdsDishes(m.value) })
	}
	switch len(menus) {
	case 0:
		return slices.MaxFunc(lists, func(a, b member) int { return len(a.value) - len(b.value) }).value, nil
	case 1:
		return menus[0].value, nil
	}
	return "", refuse("El JSON tiene varias listas de platillos (%s). Júntalas en una sola.",
		"The JSON has several lists of dishes (%s). Join them into one.", quoteAll(each(menus, func(m member) string { return m.key })))
}

type member struct{ key, value string }

// members yields the keys and values of a valid JSON object, or the values of a
// list with empty keys. Unlike decoding into a map, it keeps the keys' order,
// repeated keys and numbers' digits, and never holds the file as a tree.
func members(container string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		decoder := json.NewDecoder(strings.NewReader(container))
		opening, _ := decoder.Token()
		for decoder.More() {
			var key string
			if opening == json.Delim('{') {
				token, _ := decoder.Token()
				key, _ = token.(string)
			}
			var value json.RawMessage
			if decoder.Decode(&value) != nil || !yield(key, string(value)) {
				return
			}
		}
	}
}

// holdsDishes goes by the keys seen before any limit, so that a list that is
// too long is refused rather than passed over.
func holdsDishes(list string) bool {
	h, _, _ := keysOf(list)
	return newLayout(h.cells, sourceJSON).priced()
}

// keysOf returns a header of the objects' keys, in the order of their first appearance, and each
// key's column. It refuses a list without keys or past a limit, and returns the keys seen even then.
func keysOf(list string) (h header, index map[string]int, err error) {
	h.number, index = 1, map[string]int{}
	number := 0
	for _, element := range members(list) {
		if number++; number > maxRows {
			return h, index, refuseManyRows()
		}
		if element[0] != '{' {
			continue
		}
		var sample record
		for key, value := range members(element) {
			if _, seen := index[key]; !seen {
				index[key], h.cells = len(h.cells), append(h.cells, key)
			}
			if len(h.cells) > maxColumns {
				return h, index, refuseManyColumns(placeOf(Note{Row: number}))
			}
			if number <= maxTitleRows {
				sample.cells = append(sample.cells, make([]string, len(h.cells)-len(sample.cells))...)
				sample.cells[index[key]] = textOf(value)
			}
		}
		if sample.cells != nil {
			h.below = append(h.below, sample)
		}
	}
	if h.cells == nil {
		err = refuse("La lista del JSON no tiene ningún platillo. %s", "The JSON's list has no dish. %s", jsonShape)
	}
	return h, index, err
}

// textOf returns a string's text, the strings of a list joined, or else the JSON itself.
func textOf(value string) string {
	var text string
	var list []string
	switch {
	case value[0] == '[' && json.Unmarshal([]byte(value), &list) == nil:
		return strings.Join(list, ", ")
	case value[0] != '{' && json.Unmarshal([]byte(value), &text) == nil:
		return text
	}
	return value
}

// addObject adds one element of the list as a row, by way of a blank record.
func (s *sheet) addObject(element string, index map[string]int, blank record) {
	number, cells := blank.number, blank.cells
	if element[0] != '{' {
		s.fault(number, "%s no es un objeto con nombre y precio", "%s is not an object with a name and a price", quote(element))
		return
	}
	r := &row{number: number}
	for key, value := range members(element) {
		i := index[key]
		switch {
		case !s.reads(i) || value == "null":
		case cells[i] != "":
			s.fault(number, "%s aparece dos veces", "%s appears twice", quote(key))
			return
		case value[0] == '"' || s.columns[i].role == roleAllergens:
			cells[i] = textOf(value)
		case value[0] == '{' || value[0] == '[':
			s.fault(number, "%s debe ser un texto o un número, no una lista ni un objeto", "%s must be a text or a number, not a list or an object", quote(key))
			return
		default:
			cells[i] = value
			r.exact = r.exact || s.columns[i].role == rolePrice
		}
	}
	s.add(r, blank)
}
