package api

import (
	"net/http"

	"github.com/tizon-mcp/tizon/core/rpc"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (h *handler) postMCP(w http.ResponseWriter, r request) error {
	// A message past the limit is rpc's to refuse, in JSON-RPC.
	body, err := r.readPastLimit()
	if err != nil {
		return err
	}
	endpoint := rpc.Endpoint{Kitchen: h.kitchen, Log: h.options.Log, Tap: h.options.Tap, NoApp: h.options.NoApp, Subscriptions: h.options.Subscriptions}
	reply := endpoint.Handle(r.Context(), rpc.HTTPRequest(r.Request, body))
	if d, hasKey := r.Context().Value(doorKey{}).(*door); hasKey && reply.Needed != wire.Anyone {
		d.challenge("insufficient_scope", reply.Needed)
	}
	reply.WriteHTTP(w)
	switch {
	case reply.Stream == nil:
	case reply.Stream.IsEmpty():
		rpc.WriteEvent(w, reply.Stream.End())
	default:
		h.options.Listen(w, r.Request, reply.Stream)
	}
	return nil
}
