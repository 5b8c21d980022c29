package tools

// Some hosts add arguments of their own to every call, and a model cannot stop
// them, so an argument that a tool lacks is not always a mistake. But to ignore
// a misspelt "estacion" would be to answer another question than was asked.

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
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

// sortExtra divides the arguments that a tool lacks into those that were meant
// for the kitchen, and those that were not. It drops known bookkeeping.
func sortExtra(names []string) (mistaken, ignored []string) {
	for _, name := range names {
		switch {
		case slices.Contains(bookkeeping, bareName(name)):
		case resemblesKitchenWord(name):
			mistaken = append(mistaken, name)
		default:
			ignored = append(ignored, name)
		}
	}
	return mistaken, ignored
}

// bareName spells tool_call_id and toolCallId alike.
func bareName(name string) string {
	return strings.ReplaceAll(wire.Slug(prose.Clip(name, 60)), "-", "")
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
	const shown, size = 3, maxPostscript - 100 // the rest is for the words around them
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
