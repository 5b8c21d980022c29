package rpc

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// Params are the members of a request's params that can be checked before mcp-go sees it.
type Params struct {
	Name   string `json:"name"`
	URI    string `json:"uri"`
	Cursor string `json:"cursor"`
	Meta   struct {
		Version string `json:"io.modelcontextprotocol/protocolVersion"`
	} `json:"_meta"`

	Ref      struct{ Type, Name, URI string } `json:"ref"`
	Argument struct{ Name string }            `json:"argument"`
}

// checkParams refuses the requests that mcp-go would answer wrongly, or would refuse
// without saying what to send instead.
func (e Endpoint) checkParams(ctx context.Context, m message) *Problem {
	method, params, name := m.method(), m.Params, cmp.Or(e.Name, e.Language.T("este servidor", "this server"))
	if e.Check != nil {
		if problem := e.Check(method, params.Params); problem != nil {
			return problem
		}
	}
	switch {
	case method == mcp.MethodToolsCall && e.server.GetTool(params.Name) == nil:
		return Problemf(e.Language, mcp.INVALID_PARAMS, "No existe la herramienta %s. Las que hay son: %s.", "There is no tool %s. The tools are: %s.",
			prose.Echo(params.Name), strings.Join(slices.Sorted(maps.Keys(e.server.ListTools())), ", "))
	case method == mcp.MethodResourcesSubscribe, method == mcp.MethodResourcesUnsubscribe:
		return Problemf(e.Language, mcp.METHOD_NOT_FOUND,
			"%s necesita una sesión, y %s no guarda ninguna. Usa %s, de la versión %s, o vuelve a leer el recurso.",
			"%s needs a session, and %s keeps none. Use %s, from version %s, or read the resource again.",
			method, name, mcp.MethodSubscriptionsListen, mcp.ProtocolVersion20260728)
	case method == mcp.MethodSubscriptionsListen && len(params.Notifications.URIs) > MaxStreamURIs:
		return Problemf(e.Language, mcp.INVALID_PARAMS, "Una suscripción sigue hasta %d recursos y esta pide %d.",
			"A subscription follows up to %d resources, and this one asks for %d.", MaxStreamURIs, len(params.Notifications.URIs))
	case params.Cursor != "" && strings.HasSuffix(string(method), "/list") && !e.hasPages(ctx, method):
		return Problemf(e.Language, mcp.INVALID_PARAMS,
			"El cursor %s no es de %s, cuyas listas caben en una página. Pide la lista sin cursor.",
			"The cursor %s is not from %s, whose lists fit in one page. Ask for the list without a cursor.", prose.Echo(params.Cursor), name)
	}
	return nil
}

// hasPages reports whether a list has a second page, as it may with server.WithPaginationLimit.
// mcp-go tells that only by answering.
func (e Endpoint) hasPages(ctx context.Context, list mcp.MCPMethod) bool {
	request, _ := json.Marshal(map[string]any{"jsonrpc": mcp.JSONRPC_VERSION, "id": 0, "method": list}) // these always encode
	firstPage, err := json.Marshal(e.server.HandleMessage(ctx, request))
	var answer struct{ Result struct{ NextCursor string } }
	return err == nil && json.Unmarshal(firstPage, &answer) == nil && answer.Result.NextCursor != ""
}
