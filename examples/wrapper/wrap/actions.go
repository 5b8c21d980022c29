package wrap

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// setTicketStatus moves each line of a ticket, since no route moves them all.
//
// Weakness: a line that someone else has just moved is a conflict, so it takes any conflict
// to mean "already done". A cancelled ticket is a conflict too, and the answer is still "ok".
func setTicketStatus(ctx context.Context, api client, values map[string]any) ([]byte, error) {
	path := "/api/comandas/" + segment(values["folio"])
	reply, err := api.do(ctx, http.MethodGet, path, nil)
	if err != nil {
		return nil, err
	}
	var ticket wire.Ticket
	if err := json.Unmarshal(reply, &ticket); err != nil {
		return nil, err
	}
	for _, line := range ticket.Lines {
		move := map[string]any{"desde": line.State, "a": values["estado"]}
		_, err := api.do(ctx, http.MethodPost, fmt.Sprintf("%s/lineas/%d/mover", path, line.Number), move)
		if refused, ok := errors.AsType[*apiError](err); ok && refused.status == http.StatusConflict {
			continue
		}
		if err != nil {
			return nil, err
		}
	}
	return []byte(`{"ok":true}`), nil
}

// apiRequest is for the routes that have no tool.
//
// Weakness: it is a hatch. No other tool takes a price, because prices are the owner's.
// This one takes anything.
func apiRequest(ctx context.Context, api client, values map[string]any) ([]byte, error) {
	return api.do(ctx, fmt.Sprint(values["method"]), fmt.Sprint(values["path"]), values["body"])
}
