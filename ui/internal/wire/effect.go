package wire

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/ui/internal/board"
)

// What an [Effect] calls the states that the board has no word for.
const (
	Absent    = "nueva"
	Open      = "abierta"
	Available = "disponible"
	SoldOut   = "agotado"
)

// Effect is the ticket or dish that an exchange changed. The zero Effect says
// that it changed neither.
type Effect struct {
	Folio    int
	Dish     string
	From, To string
}

// JournalPath returns the route that lists the records written during e, or ""
// if e cannot have changed a ticket or a dish.
func (e *Exchange) JournalPath() string {
	const maxRecords = 200
	if e.Answer.Outcome != Succeeded || e.After <= e.Before || e.Before == 0 && e.Client == "" || e.recordKind() == "" {
		return ""
	}
	after := max(e.Before, e.After-maxRecords)
	return fmt.Sprintf("api/diario?tras=%d&limite=%d", after, e.After-after)
}

// recordKind is the kind of journal record that the request writes.
func (e *Exchange) recordKind() string {
	switch path := e.Request.Path; {
	case e.Tool == "avanzar_pedido", strings.HasSuffix(path, "/regresar"):
		return "ticket_moved"
	case e.Tool == "marcar_disponibilidad":
		return "availability_set"
	case strings.HasSuffix(path, "/cancelar"):
		return "ticket_cancelled"
	case path == "api/comandas":
		return "ticket_placed"
	}
	return ""
}

// FindEffect picks e's own record among the lines at [Exchange.JournalPath],
// where other clients' records may lie too.
func (e *Exchange) FindEffect(journal string) Effect {
	var found Effect
	for line := range strings.Lines(journal) {
		var record struct {
			Kind string `json:"kind"`
			Data struct {
				Folio     int    `json:"folio"`
				To        string `json:"to"`
				Dish      string `json:"dish"`
				Available bool   `json:"available"`
			} `json:"data"`
		}
		if json.Unmarshal([]byte(line), &record) != nil || record.Kind != e.recordKind() {
			continue
		}
		switch data := record.Data; {
		case record.Kind == "availability_set" && e.names(data.Dish):
			found = Effect{Dish: data.Dish, From: Available, To: SoldOut}
			if data.Available {
				found.From, found.To = SoldOut, Available
			}
		case data.Folio != 0 && data.Folio == e.folio():
			found = e.ticketEffect(record.Kind, data.Folio, data.To)
		}
	}
	return found
}

func (e *Exchange) ticketEffect(kind string, folio int, storedState string) Effect {
	switch kind {
	case "ticket_placed":
		return Effect{Folio: folio, From: Absent, To: board.Received}
	case "ticket_cancelled":
		return Effect{Folio: folio, From: Open, To: board.Cancelled}
	}
	states := []string{board.Received, board.Preparing, board.Ready, board.Delivered}
	to := slices.Index([]string{"received", "preparing", "ready", "delivered"}, storedState)
	from := to + 1
	if e.IsMCP() {
		from = to - 1
	}
	if to < 0 || from < 0 || from >= len(states) {
		return Effect{}
	}
	return Effect{Folio: folio, From: states[from], To: states[to]}
}

// folio is the ticket that the answer is about: the first "#104" of a tool's
// text, or the folio of the ticket that a route returned.
func (e *Exchange) folio() int {
	if !e.IsMCP() {
		var ticket board.Ticket
		_ = json.Unmarshal([]byte(e.Response.Body), &ticket) // no ticket, no folio
		return ticket.Folio
	}
	_, rest, _ := strings.Cut(e.Answer.Text, "#")
	folio, _ := strconv.Atoi(strings.TrimSuffix(rest, strings.TrimLeft(rest, "0123456789")))
	return folio
}

// names reports whether a tool's answer gives that dish's id as a whole word.
func (e *Exchange) names(id string) bool {
	return slices.Contains(strings.FieldsFunc(e.Answer.Text, func(r rune) bool {
		return strings.ContainsRune(" \n()[]:;,.\"", r)
	}), id)
}
