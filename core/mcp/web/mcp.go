package web

import (
	"net/http"

	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// MCP returns the route of MCP's Streamable HTTP transport. It asks for the endpoint in
// each request's language. Any reader may call it, and the endpoint then holds each tool
// to its own role.
//
// listen is needed only if the endpoint has Subscriptions. It gets each stream that has
// something to follow, once the acknowledgement has been written. A host that may block
// returns from it when the stream is over.
func MCP(endpoint func(lang.Language) rpc.Endpoint, listen func(http.ResponseWriter, *http.Request, *rpc.Stream)) Route {
	return Route{Pattern: MCPRoute, Role: protocol.Reader, Serve: func(w http.ResponseWriter, r *http.Request) error {
		body, err := readPastLimit(r) // the endpoint refuses a message that is too large, in JSON-RPC
		if err != nil {
			return err
		}
		e := endpoint(Language(r))
		e.Language = Language(r)
		reply := e.Handle(r.Context(), rpc.HTTPRequest(r, body))
		if reply.Needed != protocol.Anyone {
			caller.AskForRole(r.Context(), reply.Needed)
		}
		reply.WriteHTTP(w)
		switch {
		case reply.Stream == nil:
		case reply.Stream.IsEmpty():
			rpc.WriteEvent(w, reply.Stream.End())
		default:
			listen(w, r, reply.Stream)
		}
		return nil
	}}
}
