package menu

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

const (
	jsonSpace = " \t\r\n"
	jsonShape = `Debe ser una lista como [{"nombre":"Taco","precio":25}], o un objeto que la tenga en "carta".`
)

// looksLikeJSON tells JSON from a table whose title row is "[Carta]".
func looksLikeJSON(text string) bool {
	text = strings.TrimLeft(text, jsonSpace)
	if rest, ok := strings.CutPrefix(text, "["); ok {
		return strings.IndexAny(strings.TrimLeft(rest, jsonSpace), `{["]`) == 0
	}
	return strings.HasPrefix(text, "{")
}

// readJSON reads a list of objects as a table whose columns are all their keys.
func readJSON(text string) (*sheet, error) {
	var whole json.RawMessage
	if err := json.Unmarshal([]byte(text), &whole); err != nil {
		return nil, refuseSyntax(text, err)
	}
	list, err := findList(whole)
	if err != nil {
		return nil, err
	}
	keys, err := keysOf(list)
	if err != nil {
		return nil, err
	}
	l := newLayout(keys.titles, sourceJSON)
	if !l.complete() {
		return nil, refuse("Fila 1 y siguientes: %s. %s", l.missing(), jsonShape)
	}
	s := newSheet(l, 1)
	cells := make([]string, len(keys.titles))
	err = eachElement(list, func(number int, element []byte) error {
		clear(cells)
		return s.addObject(number, element, keys, cells)
	})
	return s, err
}

func refuseSyntax(text string, err error) error {
	var syntax *json.SyntaxError
	if !errors.As(err, &syntax) || int(syntax.Offset) >= len(text) && strings.Contains(syntax.Error(), "end of") {
		return refuse("El JSON termina antes de cerrarse, en la línea %d: parece incompleto.", lineAt(strings.TrimRight(text, jsonSpace)))
	}
	at := min(max(int(syntax.Offset)-1, 0), len(text))
	if strings.Contains(syntax.Error(), "max depth") {
		return refuse("El JSON pasa del límite de 10000 niveles de anidación en la línea %d. %s", lineAt(text[:at]), jsonShape)
	}
	return refuse("El JSON no es válido en la línea %d, donde dice %s. Revisa comas, comillas y llaves.", lineAt(text[:at]), quote(text[at:]))
}

// findList returns the list of dishes: the document itself, its "carta", or its
// only list of objects with a name and a price.
func findList(document []byte) ([]byte, error) {
	if document[0] == '[' {
		return document, nil
	}
	var carta, other []byte
	var menus [][]byte
	var names []string
	err := eachMember(document, func(key string, value []byte) error {
		if value[0] != '[' {
			return nil
		}
		if key == "carta" && carta == nil {
			carta = value
			return nil
		}
		keys, err := keysOf(value)
		switch {
		case err != nil && other == nil:
			other = value
		case err == nil && newLayout(keys.titles, sourceJSON).complete():
			menus, names = append(menus, value), append(names, key)
		case err == nil:
			other = value
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case carta != nil && !slices.Contains(names, "carta"):
		return carta, nil
	case carta != nil || len(menus) > 1:
		return nil, refuse("El JSON tiene varias listas de platillos (%s). Júntalas en una sola.", quoteAll(names))
	case len(menus) == 1:
		return menus[0], nil
	case other != nil:
		return other, nil
	}
	return nil, refuse("El JSON no tiene una lista de platillos. %s", jsonShape)
}

// keySet numbers keys in the order of their first appearance.
type keySet struct {
	titles []string
	index  map[string]int
}

func keysOf(list []byte) (*keySet, error) {
	keys := &keySet{index: map[string]int{}}
	err := eachElement(list, func(number int, element []byte) error {
		if element[0] != '{' {
			return nil
		}
		return eachMember(element, func(key string, _ []byte) error {
			if _, seen := keys.index[key]; seen {
				return nil
			}
			if len(keys.titles) == maxColumns {
				return refuseManyColumns(number)
			}
			keys.index[key] = len(keys.titles)
			keys.titles = append(keys.titles, key)
			return nil
		})
	})
	if err == nil && keys.titles == nil {
		err = refuse("La lista del JSON no tiene ningún platillo. %s", jsonShape)
	}
	return keys, err
}

// addObject adds one element of the list as a row, using cells as scratch space.
func (s *sheet) addObject(number int, element []byte, keys *keySet, cells []string) error {
	if element[0] != '{' {
		s.fault(number, "%s no es un objeto con nombre y precio", quote(string(element)))
		return nil
	}
	r := row{number: number}
	problem := ""
	err := eachMember(element, func(key string, value []byte) error {
		i := keys.index[key]
		role := s.columns[i].role
		switch {
		case role == roleCount || !slices.Contains(s.chosen[role], i) || value[0] == 'n':
		case cells[i] != "":
			problem = quote(key) + " aparece dos veces"
		case value[0] == '{' || value[0] == '[':
			problem = quote(key) + " debe ser un texto o un número, no una lista ni un objeto"
		case value[0] == '"':
			return json.Unmarshal(value, &cells[i])
		default:
			cells[i] = string(value)
			r.exact = r.exact || role == rolePrice
		}
		return nil
	})
	if problem != "" {
		s.fault(number, "%s", problem)
	} else {
		s.add(r, cells)
	}
	return err
}
