package rpc

import (
	"maps"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/internal/boardapp"
	"github.com/tizon-mcp/tizon/core/internal/present"
	"github.com/tizon-mcp/tizon/core/internal/resources"
	"github.com/tizon-mcp/tizon/core/tools"
	"github.com/tizon-mcp/tizon/internal/prose"
)

var toolNames = tools.Names()

// checkParams refuses what mcp-go would answer without teaching, or wrongly.
func (e Endpoint) checkParams(m message) *problem {
	method, params := m.method(), m.Params
	switch {
	case method == mcp.MethodToolsCall && !slices.Contains(toolNames, params.Name):
		return problemf(mcp.INVALID_PARAMS, "No existe la herramienta %s. Las cinco que hay son: %s.", prose.Echo(params.Name), strings.Join(toolNames, ", "))
	case method == mcp.MethodPromptsGet && promptArguments[params.Name] == nil:
		return problemf(mcp.INVALID_PARAMS, "No existe el prompt %s. Los que hay son: %s.", prose.Echo(params.Name), listKeys(promptArguments))
	case method == mcp.MethodResourcesRead:
		return e.checkURI(params.URI, params.Meta.Version)
	case method == mcp.MethodCompletionComplete:
		return checkCompletion(m)
	case method == mcp.MethodResourcesSubscribe, method == mcp.MethodResourcesUnsubscribe:
		return problemf(mcp.METHOD_NOT_FOUND, "%s necesita una sesión, y Tizón no guarda ninguna. Usa %s, de la versión %s, o vuelve a leer el recurso.",
			method, mcp.MethodSubscriptionsListen, mcp.ProtocolVersion20260728)
	case method == mcp.MethodSubscriptionsListen && len(params.Notifications.URIs) > MaxStreamURIs:
		return problemf(mcp.INVALID_PARAMS, "Una suscripción sigue hasta %d recursos y esta pide %d. Para seguir todas las comandas, suscríbete al tablero.",
			MaxStreamURIs, len(params.Notifications.URIs))
	case params.Cursor != "" && strings.HasSuffix(string(method), "/list"):
		return problemf(mcp.INVALID_PARAMS, "El cursor %s no es de Tizón, cuyas listas caben en una página. Pide la lista sin cursor.", prose.Echo(params.Cursor))
	}
	return nil
}

func (e Endpoint) checkURI(uri, version string) *problem {
	r, found := resources.Find(uri)
	if found && r.Accepts(uri) || uri == boardapp.URI && !e.NoApp {
		return nil
	}
	uris := present.Each(resources.All(), func(r resources.Resource) string { return r.URI })
	if !e.NoApp {
		uris = append(uris, boardapp.URI)
	}
	p := problemf(notFoundCode(version), "No existe el recurso %s. Los que hay son: %s.", prose.Echo(uri), strings.Join(uris, ", "))
	if found {
		p.Message += " Para ver los valores de " + r.Argument() + ", pide " + string(mcp.MethodCompletionComplete) + "."
	}
	p.Data = aboutURI(uri)
	return p
}

// notFoundCode returns the code that a protocol version gives to a missing resource.
func notFoundCode(version string) int {
	if mcp.IsModernProtocol(version) {
		return mcp.INVALID_PARAMS
	}
	return mcp.RESOURCE_NOT_FOUND
}

// aboutURI is the data of that error.
func aboutURI(uri string) any { return map[string]string{"uri": uri} }

func listKeys[V any](m map[string]V) string { return strings.Join(slices.Sorted(maps.Keys(m)), ", ") }
