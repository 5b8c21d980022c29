package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (h *handler) getTicket(w http.ResponseWriter, r *http.Request) error {
	at, err := targetOf(r)
	if err != nil {
		return err
	}
	v, err := h.kitchen.View(r.Context())
	if err != nil {
		return err
	}
	t, err := v.Ticket(at.folio)
	if err != nil {
		return err
	}
	return web.WriteJSON(w, http.StatusOK, present.Ticket(t, v.Now))
}

func (h *handler) getTable(w http.ResponseWriter, r *http.Request) error {
	table := r.URL.Query().Get("mesa")
	if strings.TrimSpace(table) == "" {
		return web.Errorf(http.StatusBadRequest, teach.CodeInvalid,
			"Falta la mesa, como en /api/comandas?mesa=7. Todas las abiertas están en GET /api/tablero.",
			"The table is missing, as in /api/comandas?mesa=7. All open tickets are in GET /api/tablero.")
	}
	v, err := h.kitchen.View(r.Context())
	if err != nil {
		return err
	}
	open, closed := v.AtTable(table)
	tickets := slices.Concat(open, closed[:min(len(closed), wire.MaxClosedAtTable)])
	return web.WriteJSON(w, http.StatusOK, wire.Tickets{Tickets: present.Each(tickets, func(t *kitchen.Ticket) wire.Ticket { return present.Ticket(t, v.Now) })})
}

const exampleLines = `"lineas":[{"platillo":"arrachera","cantidad":2,"nota":"sin cebolla","alergia":"nuez","en_espera":false}]`

func (h *handler) postOrder(w http.ResponseWriter, r *http.Request) error {
	var body wire.Order
	if err := web.ReadJSON(r, &body, `{"mesa":"7",`+exampleLines+`}`); err != nil {
		return err
	}
	items, err := itemsOf(body.Lines)
	if err != nil {
		return err
	}
	out, err := h.kitchen.Place(r.Context(), kitchen.Order{Table: string(body.Table), Items: items, Key: idempotencyKey(r)})
	if err != nil {
		return err
	}
	return writeOutcome(w, http.StatusCreated, out)
}

func itemsOf(lines []wire.Item) ([]kitchen.Item, error) {
	items := make([]kitchen.Item, len(lines))
	for i, line := range lines {
		if line.Quantity == nil {
			return nil, teach.Refuse(teach.CodeInvalid,
				"Falta la cantidad de la línea %d. Ejemplo: %s",
				"Line %d has no cantidad. Example: %s", i+1, exampleLines)
		}
		items[i] = kitchen.Item{Dish: line.Dish, Quantity: *line.Quantity, Note: line.Note, Allergy: line.Allergy, Held: line.Held}
	}
	return items, nil
}

func (h *handler) postCancel(w http.ResponseWriter, r *http.Request) error {
	return changeTicket(w, r, `{"motivo":"La mesa se fue"}`, func(at target, body wire.Cancellation) (kitchen.Outcome, error) {
		if body.SoldOut != "" {
			return h.kitchen.Cancel(r.Context(), at.folio, body.Reason, body.SoldOut)
		}
		return h.kitchen.Cancel(r.Context(), at.folio, body.Reason)
	})
}

func (h *handler) postRecall(w http.ResponseWriter, r *http.Request) error {
	return changeTicket(w, r, `{"desde":"lista","estacion":"parrilla"}`, func(at target, body wire.Recall) (kitchen.Outcome, error) {
		from, err := kitchen.ParseState(body.From)
		if err != nil {
			return kitchen.Outcome{}, err
		}
		return h.kitchen.Recall(r.Context(), kitchen.Selection{Folio: at.folio, Station: body.Station, Lines: body.Lines, From: from})
	})
}

func (h *handler) patchTicket(w http.ResponseWriter, r *http.Request) error {
	return changeTicket(w, r, `{"mesa":"11"}`, func(at target, body wire.TableChange) (kitchen.Outcome, error) {
		return h.kitchen.MoveTable(r.Context(), at.folio, string(body.Table), body.With...)
	})
}

func (h *handler) postLines(w http.ResponseWriter, r *http.Request) error {
	return changeTicket(w, r, `{`+exampleLines+`}`, func(at target, body wire.MoreLines) (kitchen.Outcome, error) {
		items, err := itemsOf(body.Lines)
		if err != nil {
			return kitchen.Outcome{}, err
		}
		return h.kitchen.AddLines(r.Context(), at.folio, items, idempotencyKey(r))
	})
}

func (h *handler) patchLine(w http.ResponseWriter, r *http.Request) error {
	return changeTicket(w, r, `{"nota":"sin cebolla","alergia":"nuez"}`, func(at target, body wire.LineEdit) (kitchen.Outcome, error) {
		return h.kitchen.EditLine(r.Context(), at.folio, at.line, body.Note, body.Allergy)
	})
}

func (h *handler) postLineMove(w http.ResponseWriter, r *http.Request) error {
	return changeTicket(w, r, `{"desde":"recibida","a":"lista"}`, func(at target, body wire.LineMove) (kitchen.Outcome, error) {
		from, fromErr := kitchen.ParseState(body.From)
		to, toErr := kitchen.ParseState(body.To)
		if err := cmp.Or(fromErr, toErr); err != nil {
			return kitchen.Outcome{}, err
		}
		return h.kitchen.MoveLine(r.Context(), at.folio, at.line, from, to)
	})
}

func (h *handler) postVoid(w http.ResponseWriter, r *http.Request) error {
	return changePortions(w, r, h.kitchen.Void)
}

func (h *handler) postRemake(w http.ResponseWriter, r *http.Request) error {
	return changePortions(w, r, h.kitchen.Remake)
}

func changePortions(w http.ResponseWriter, r *http.Request, change func(context.Context, kitchen.Portions) (kitchen.Outcome, error)) error {
	return changeTicket(w, r, `{"motivo":"Salió frío","cantidad":1}`, func(at target, body wire.Portions) (kitchen.Outcome, error) {
		return change(r.Context(), kitchen.Portions{Folio: at.folio, Line: at.line, Quantity: body.Quantity, Reason: body.Reason, SellOut: body.SellOut, Key: idempotencyKey(r)})
	})
}

// changeTicket reads the path and the body, then answers with the ticket as
// change left it.
func changeTicket[Body any](w http.ResponseWriter, r *http.Request, example string, change func(target, Body) (kitchen.Outcome, error)) error {
	at, err := targetOf(r)
	if err != nil {
		return err
	}
	var body Body
	if err := web.ReadJSON(r, &body, example); err != nil {
		return err
	}
	out, err := change(at, body)
	if err != nil {
		return err
	}
	return writeOutcome(w, http.StatusOK, out)
}

func writeOutcome(w http.ResponseWriter, status int, out kitchen.Outcome) error {
	if out.Repeated {
		w.Header().Set("Idempotent-Replayed", "true")
	}
	w.Header().Set(wire.EffectHeader, present.Effect(out).Header())
	return web.WriteJSON(w, status, present.Ticket(out.Ticket, out.Now))
}

func idempotencyKey(r *http.Request) string { return r.Header.Get("Idempotency-Key") }

// A target is the ticket that a path names, and its line if it names one.
type target struct{ folio, line int }

func targetOf(r *http.Request) (target, error) {
	folio, err := strconv.Atoi(strings.TrimPrefix(r.PathValue("folio"), "#"))
	if err != nil {
		return target{}, web.Errorf(http.StatusNotFound, kitchen.CodeUnknownFolio,
			"%s no es un folio. Los folios son números enteros, como los de GET /api/tablero.",
			"%s is not a folio. Folios are whole numbers, like those in GET /api/tablero.", prose.Echo(r.PathValue("folio")))
	}
	line, err := strconv.Atoi(cmp.Or(r.PathValue("linea"), "0"))
	if err != nil {
		return target{}, web.Errorf(http.StatusNotFound, kitchen.CodeUnknownLine,
			"%s no es una línea. Usa el número que lleva en su campo linea.",
			"%s is not a line. Use the number in its field linea.", prose.Echo(r.PathValue("linea")))
	}
	return target{folio, line}, nil
}
