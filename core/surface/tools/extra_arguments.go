package tools

// Some hosts add arguments of their own to every call, and a model cannot stop
// them, so an argument that a tool lacks is not always a mistake. But to ignore
// a misspelt "estacion" would be to answer another question than was asked.
// And some gateways put the arguments inside an object of their own.

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// bookkeeping is what hosts are known to add, as bareName writes it: n8n's
// fields, and the filler that some send to a tool with no arguments.
var bookkeeping = []string{
	"toolcallid", "sessionid", "action", "chatinput", "tool", "toolname", "callid", "requestid", "conversationid", "traceid",
	"meta", "randomstring", "dummy", "placeholder", "waitforprevious",
}

// kitchenWords are the tools' arguments, and other names that a caller might
// give to something in the kitchen, or to a query about it. They include what
// no tool does, so that a call that asks to cancel a ticket never advances it.
var kitchenWords = []string{
	"folio", "desde", "estacion", "mesa", "platillo", "disponible", "quedan", "nombre", "fecha", "agotados", "retrasadas",
	"comanda", "pedido", "estado", "parte", "linea", "cantidad", "categoria", "precio", "turno", "hasta", "pasos", "filtro", "consulta",
	"a", "cancelar", "anular", "regresar", "deshacer", "rehacer", "motivo", "nota", "alergia", "undo", "recall", "void",
	"ticket", "order", "from", "to", "state", "status", "station", "table", "dish", "available", "name", "date", "soldout", "late", "query", "sql", "filter",
}

// wrappers are the names under which gateways are known to nest a call's arguments.
var wrappers = []string{"params", "parameters", "arguments", "args", "kwargs", "input"}

// unwrap moves nested arguments up among the others. It returns a problem for each that is given both ways.
func unwrap(given map[string]json.RawMessage) (problems []string) {
	for _, wrapper := range wrappers {
		nested, isObject := objectIn(given[wrapper])
		if !isObject {
			continue
		}
		delete(given, wrapper)
		for _, name := range slices.Sorted(maps.Keys(nested)) {
			switch outer := given[name]; {
			case isBlank(outer):
				given[name] = nested[name]
			case string(outer) != string(nested[name]) && !isBlank(nested[name]) && problems == nil:
				problems = []string{fmt.Sprintf("Recibí %s dos veces, con valores distintos: suelto y dentro de %s. Envíalo solo suelto.", prose.Echo(name), wrapper)}
			}
		}
	}
	return problems
}

// objectIn reads a JSON object, or a text that holds one.
func objectIn(raw json.RawMessage) (object map[string]json.RawMessage, ok bool) {
	var text string
	if len(raw) == 0 {
		return nil, false
	}
	if json.Unmarshal(raw, &text) == nil {
		raw = []byte(text)
	}
	return object, json.Unmarshal(raw, &object) == nil && object != nil
}

func isBlank(raw json.RawMessage) bool {
	return slices.Contains([]string{"", "null", `""`, "{}"}, string(raw))
}

// sortExtra divides the arguments that a tool lacks into those that were meant for the
// kitchen, and those that were not. It drops known bookkeeping, and whatever has no value.
func sortExtra(extra map[string]json.RawMessage) (mistaken, ignored []string) {
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		switch value := extra[name]; {
		case isBlank(value):
		case speaksOfKitchen(name, value):
			mistaken = append(mistaken, name)
		case slices.Contains(bookkeeping, bareName(name)):
		case resemblesKitchenWord(name):
			mistaken = append(mistaken, name)
		default:
			ignored = append(ignored, name)
		}
	}
	return mistaken, ignored
}

// speaksOfKitchen finds a request in what would pass for a host's own argument:
// {"options":{"estacion":"barra"}}, or {"action":"cancelar"}.
func speaksOfKitchen(name string, value json.RawMessage) bool {
	isKitchenWord := func(word string) bool { return slices.Contains(kitchenWords, bareName(word)) }
	if nested, isObject := objectIn(value); isObject {
		return slices.ContainsFunc(slices.Collect(maps.Keys(nested)), isKitchenWord)
	}
	return bareName(name) == "action" && resemblesKitchenWord(string(value))
}

// bareName spells tool_call_id and toolCallId alike.
func bareName(name string) string {
	return strings.ReplaceAll(prose.Slug(prose.Clip(name, 60)), "-", "")
}

// resemblesKitchenWord forgives typos, and also finds a long word inside a
// name, as in soloRetrasadas or ticket_id.
func resemblesKitchenWord(name string) bool {
	bare := strings.TrimPrefix(bareName(name), "solo")
	return slices.ContainsFunc(kitchenWords, func(word string) bool {
		typos := levenshtein.ComputeDistance(bare, word)
		if len(word) < 5 {
			return typos <= len(word)/4
		}
		return typos <= 2 || strings.Contains(bare, word)
	})
}

// nameArguments writes `el argumento "a"` or `los argumentos "a", "b"`.
func nameArguments(names []string) string {
	const shown, size = 3, maxPostscript - 100 - len(demoNotice) // the rest is for the words around them
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		if word := prose.Echo(name); len(strings.Join(quoted, ", ")+word) <= size {
			quoted = append(quoted, word)
		}
	}
	switch {
	case len(quoted) == 0:
		return count(len(names), "argumento de nombre ilegible", "argumentos de nombre ilegible")
	case len(names) == 1:
		return "el argumento " + quoted[0]
	}
	return "los argumentos " + prose.List(quoted, len(names))
}
