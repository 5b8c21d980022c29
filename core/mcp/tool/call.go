package tool

import (
	"context"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// A Call holds the checked arguments of one call. A required argument is always there, and an
// optional one that was not given reads as its zero value. To read an argument that the tool
// does not declare, or to read it as another type, is a bug and panics.
type Call struct {
	// Request is the call as mcp-go received it.
	Request mcp.CallToolRequest

	// Meta, if Run sets it, is the _meta of the answer. Hosts give a model the text, and keep
	// _meta for applications.
	Meta map[string]any

	values map[string]any // an entry for each Param, which is nil if it was not given
	form   *mcp.CallToolResult
}

// Has reports whether an argument was given.
func (c *Call) Has(name string) bool { return valueOf[any](c, name) != nil }

// Text returns a Text argument, without the spaces around it.
func (c *Call) Text(name string) string { return valueOf[string](c, name) }

// Int returns an Int argument.
func (c *Call) Int(name string) int { return valueOf[int](c, name) }

// Float returns a Float argument.
func (c *Call) Float(name string) float64 { return valueOf[float64](c, name) }

// Bool returns a Bool argument.
func (c *Call) Bool(name string) bool { return valueOf[bool](c, name) }

// Ints returns an Ints argument.
func (c *Call) Ints(name string) []int { return valueOf[[]int](c, name) }

func valueOf[T any](c *Call, name string) (zero T) {
	value, declared := c.values[name]
	if !declared {
		panic(fmt.Sprintf("the tool declares no Param %q", name))
	}
	if value == nil {
		return zero
	}
	return value.(T)
}

// Ask answers with a form for the person to fill in, in place of Run's text. The client then
// repeats the call, with the response under id in Request.Params.InputResponses. Ask only if CanAsk.
func (c *Call) Ask(id string, form mcp.ElicitationParams) {
	c.form = server.NewInputRequestBuilder("").Elicit(id, form).ToolResult()
}

// CanAsk reports whether the client of a request can show a form. mcp-go would send one
// to any client, and a client of an older protocol version would hang.
func CanAsk(ctx context.Context) bool {
	info := server.RequestProtocolInfoFromContext(ctx)
	if info == nil || !info.Modern || info.ClientCapabilities == nil || info.ClientCapabilities.Elicitation == nil {
		return false
	}
	// A client that declares neither mode shows forms.
	modes := info.ClientCapabilities.Elicitation
	return modes.Form != nil || modes.URL == nil
}
