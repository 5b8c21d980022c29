package api

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"

	"github.com/tizon-mcp/tizon/core/internal/present"
	"github.com/tizon-mcp/tizon/core/kitchen"
)

func (h *handler) postOrder(w http.ResponseWriter, r request) error {
	const example = `{"mesa":"7","lineas":[{"platillo":"arrachera","cantidad":2,"nota":"sin cebolla"}]}`
	var body wire.Order
	if err := r.readJSON(&body, example); err != nil {
		return err
	}
	order := kitchen.Order{Table: string(body.Table), Key: r.Header.Get("Idempotency-Key")}
	for i, line := range body.Lines {
		if line.Quantity == nil {
			return newProblem(http.StatusUnprocessableEntity, string(kitchen.CodeInvalid), "Falta la cantidad de la línea %d. Ejemplo: %s", i+1, example)
		}
		order.Items = append(order.Items, kitchen.Item{Dish: line.Dish, Quantity: *line.Quantity, Note: line.Note})
	}
	out, err := h.kitchen.Place(r.Context(), order)
	if err != nil {
		return err
	}
	return writeOutcome(w, http.StatusCreated, out)
}

func (h *handler) postCancel(w http.ResponseWriter, r request) error {
	var body wire.Cancellation
	return changeTicket(w, r, &body, `{"motivo":"La mesa se fue"}`, func(folio int) (kitchen.Outcome, error) {
		return h.kitchen.Cancel(r.Context(), folio, body.Reason)
	})
}

func (h *handler) postRecall(w http.ResponseWriter, r request) error {
	var body wire.Recall
	return changeTicket(w, r, &body, `{"desde":"entregada"}`, func(folio int) (kitchen.Outcome, error) {
		from, err := kitchen.ParseState(body.From)
		if err != nil {
			return kitchen.Outcome{}, err
		}
		return h.kitchen.Recall(r.Context(), folio, from)
	})
}

// changeTicket reads the path's folio and the body, then answers with the
// ticket as change left it.
func changeTicket(w http.ResponseWriter, r request, body any, example string, change func(folio int) (kitchen.Outcome, error)) error {
	folio, err := strconv.Atoi(strings.TrimPrefix(r.PathValue("folio"), "#"))
	if err != nil {
		return newProblem(http.StatusNotFound, string(kitchen.CodeUnknownFolio),
			"%s no es un folio. Los folios son números enteros, como los de GET /api/tablero.", prose.Echo(r.PathValue("folio")))
	}
	if err := r.readJSON(body, example); err != nil {
		return err
	}
	out, err := change(folio)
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
	return writeJSON(w, status, present.Ticket(out.Ticket, out.Now))
}
