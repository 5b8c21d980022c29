package rpc

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/internal/prompts"
	"github.com/tizon-mcp/tizon/core/internal/resources"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// completable holds the choices for each argument of each prompt, by name, and
// of each template, by URI.
type completable map[string]map[string]func(*kitchen.View) []string

var promptArguments, templateArguments = listCompletable()

func listCompletable() (ofPrompts, ofTemplates completable) {
	ofPrompts, ofTemplates = completable{}, completable{}
	for _, p := range prompts.All() {
		ofPrompts[p.Name] = map[string]func(*kitchen.View) []string{}
		for _, a := range p.Arguments {
			ofPrompts[p.Name][a.Name] = a.Choices
		}
	}
	for _, r := range resources.All() {
		if r.Argument() != "" {
			ofTemplates[r.URI] = map[string]func(*kitchen.View) []string{r.Argument(): r.Choices}
		}
	}
	return ofPrompts, ofTemplates
}

// checkCompletion refuses an unknown prompt, template or argument. mcp-go would
// report a completer's refusal as an internal error.
func checkCompletion(m message) *problem {
	ref, argument := m.Params.Ref, m.Params.Argument.Name
	known, name := promptArguments, ref.Name
	switch ref.Type {
	case "ref/prompt":
	case "ref/resource":
		known, name = templateArguments, ref.URI
	default:
		return problemf(mcp.INVALID_PARAMS, "ref.type debe ser ref/prompt o ref/resource.")
	}
	switch {
	case known[name] == nil:
		return problemf(mcp.INVALID_PARAMS, "No existe %s como %s. Hay: %s.", prose.Echo(name), ref.Type, listKeys(known))
	case known[name][argument] == nil:
		return problemf(mcp.INVALID_PARAMS, "%s no tiene el argumento %s. Sus argumentos: %s.", name, prose.Echo(argument), cmp.Or(listKeys(known[name]), "ninguno"))
	}
	return nil
}

// A completer answers the requests that checkCompletion has let through.
type completer struct{}

func (completer) CompletePromptArgument(ctx context.Context, name string, a mcp.CompleteArgument, _ mcp.CompleteContext) (*mcp.Completion, error) {
	return complete(callOf(ctx), promptArguments[name][a.Name], a.Value)
}

func (completer) CompleteResourceArgument(ctx context.Context, uri string, a mcp.CompleteArgument, _ mcp.CompleteContext) (*mcp.Completion, error) {
	return complete(callOf(ctx), templateArguments[uri][a.Name], a.Value)
}

// complete returns the choices that start with what was typed, in any case or
// accents. mcp-go keeps the first hundred, and says so.
func complete(c *call, choices func(*kitchen.View) []string, typed string) (*mcp.Completion, error) {
	return guarded(c, mcp.INVALID_PARAMS, nil, func() (*mcp.Completion, error) {
		v, err := c.Kitchen.View(c.ctx)
		if err != nil {
			return nil, err
		}
		start := wire.Slug(typed)
		values := slices.DeleteFunc(choices(v), func(choice string) bool { return !strings.HasPrefix(choice, start) })
		return &mcp.Completion{Values: values, Total: len(values)}, nil
	})
}
