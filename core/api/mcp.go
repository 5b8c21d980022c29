package api

import (
	"net/http"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/surface"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

func (h *handler) postMCP(w http.ResponseWriter, r request) error {
	// A message past the limit is rpc's to refuse, in JSON-RPC.
	body, err := r.readPastLimit()
	if err != nil {
		return err
	}
	endpoint := surface.Endpoint(h.kitchen, surface.Variant{Language: lang.Spanish, NoApp: h.options.NoApp}, h.options.Log)
	endpoint.Tap, endpoint.Subscriptions = h.options.Tap, h.options.Subscriptions
	reply := endpoint.Handle(r.Context(), rpc.HTTPRequest(r.Request, body))
	if d, hasKey := r.Context().Value(doorKey{}).(*door); hasKey && reply.Needed != protocol.Anyone {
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
