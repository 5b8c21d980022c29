package surface

import (
	"maps"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/surface/boardapp"
	"github.com/tizon-mcp/tizon/core/surface/resources"
	"github.com/tizon-mcp/tizon/core/surface/tools"
	"github.com/tizon-mcp/tizon/internal/prose"
)

var toolNames = tools.Names()

// check refuses a name or a URI that the surface lacks, and lists those that it has.
func (variant Variant) check(method mcp.MCPMethod, params rpc.Params) *rpc.Problem {
	switch {
	case method == mcp.MethodToolsCall && !slices.Contains(toolNames, params.Name):
		return rpc.Problemf(variant.Language, mcp.INVALID_PARAMS, "No existe la herramienta %s. Las cinco que hay son: %s.",
			"There is no tool %s. The five tools are: %s.", prose.Echo(params.Name), strings.Join(toolNames, ", "))
	case method == mcp.MethodPromptsGet && promptArguments[params.Name] == nil:
		return rpc.Problemf(variant.Language, mcp.INVALID_PARAMS, "No existe el prompt %s. Los que hay son: %s.",
			"There is no prompt %s. The prompts are: %s.", prose.Echo(params.Name), listKeys(promptArguments))
	case method == mcp.MethodResourcesRead:
		return variant.checkURI(params.URI, params.Meta.Version)
	case method == mcp.MethodCompletionComplete:
		return checkCompletion(variant.Language, params)
	}
	return nil
}

func (variant Variant) checkURI(uri, version string) *rpc.Problem {
	r, found := resources.Find(uri)
	if found && r.Accepts(uri) || uri == boardapp.URI && !variant.NoApp {
		return nil
	}
	uris := present.Each(resources.All(), func(r resources.Resource) string { return r.URI })
	if !variant.NoApp {
		uris = append(uris, boardapp.URI)
	}
	p := rpc.Problemf(variant.Language, notFoundCode(version), "No existe el recurso %s. Los que hay son: %s.",
		"There is no resource %s. The resources are: %s.", prose.Echo(uri), strings.Join(uris, ", "))
	if found {
		p.Message += variant.Language.F(" Para ver los valores de %s, pide %s.", " To see the values of %s, ask for %s.", r.Argument(), mcp.MethodCompletionComplete)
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
