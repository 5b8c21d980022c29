// Package wrap is the MCP server that the lab compares with Tizón: what a competent team
// gets in an afternoon by wrapping the kitchen's HTTP routes. It works, and each of its
// choices is one that public servers make. They were made on purpose, and are marked
// "Weakness" here. Do not copy this server: start from examples/starter.
package wrap

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/tizon-mcp/tizon/core/release"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// New returns the wrapper of a kitchen's HTTP handler. It calls the handler in this
// process, so no tool can reach a network.
func New(kitchen http.Handler, l lang.Language) *server.MCPServer {
	s := server.NewMCPServer("kitchen-api", release.Version, server.WithToolCapabilities(false), server.WithRecovery())
	api := client{kitchen, l}
	for _, t := range tools {
		s.AddTool(t.definition(l), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			answer, err := t.call(ctx, api, request.GetArguments())
			if err != nil {
				return mcp.NewToolResultError(err.Error()), nil
			}
			// Weakness: the model reads the JSON that was made for the page, all of it.
			return mcp.NewToolResultText(strings.TrimSpace(string(answer))), nil
		})
	}
	return s
}

// A tool stands for one route, or for an action that takes a few requests.
type tool struct {
	name        string
	description lang.Text
	arguments   []argument

	// route is a method and a path. An argument goes in the path if that names it, and
	// otherwise in the query of a GET or the body of any other method.
	route string
	// member, if set, is the one member of the route's reply that is passed on.
	member string

	// action is set in place of a route.
	action func(context.Context, client, map[string]any) ([]byte, error)
}

// An argument is named as the HTTP API names it.
type argument struct {
	name        string
	kind        string // a type of JSON Schema
	description lang.Text
	required    bool
	choices     []string
	items       []argument // for an array, the properties of its objects
}

func (t tool) definition(l lang.Language) mcp.Tool {
	inputSchema, _ := json.Marshal(schema(t.arguments, l)) // maps of strings always encode
	return mcp.Tool{
		Name: t.name, Description: t.description.In(l), RawInputSchema: inputSchema,
		Annotations: mcp.ToolAnnotation{ReadOnlyHint: new(strings.HasPrefix(t.route, http.MethodGet))},
	}
}

func schema(arguments []argument, l lang.Language) map[string]any {
	properties, required := map[string]any{}, []string{}
	for _, a := range arguments {
		property := map[string]any{"type": a.kind, "description": a.description.In(l)}
		if a.choices != nil {
			property["enum"] = a.choices
		}
		if a.items != nil {
			property["items"] = schema(a.items, l)
		}
		if a.required {
			required = append(required, a.name)
		}
		properties[a.name] = property
	}
	object := map[string]any{"type": "object", "properties": properties}
	if len(required) > 0 {
		object["required"] = required
	}
	return object
}

func (t tool) call(ctx context.Context, api client, given map[string]any) ([]byte, error) {
	values := map[string]any{}
	for _, a := range t.arguments {
		if value := given[a.name]; value != nil {
			values[a.name] = value
		} else if a.required {
			return nil, errors.New(api.language.F("Falta el argumento %s", "Missing argument %s", a.name))
		}
	}
	if t.action != nil {
		return t.action(ctx, api, values)
	}
	reply, err := t.request(ctx, api, values)
	if err != nil || t.member == "" {
		return reply, err
	}
	var members map[string]json.RawMessage
	err = json.Unmarshal(reply, &members)
	return members[t.member], err
}

func (t tool) request(ctx context.Context, api client, values map[string]any) ([]byte, error) {
	method, path, _ := strings.Cut(t.route, " ")
	query, body := url.Values{}, map[string]any{}
	for name, value := range values {
		switch slot := "{" + name + "}"; {
		case strings.Contains(path, slot):
			path = strings.Replace(path, slot, segment(value), 1)
		case method == http.MethodGet:
			query.Set(name, fmt.Sprint(value))
		default:
			body[name] = value
		}
	}
	if method == http.MethodGet {
		return api.do(ctx, method, path+"?"+query.Encode(), nil)
	}
	return api.do(ctx, method, path, body)
}

func segment(value any) string { return url.PathEscape(fmt.Sprint(value)) }
