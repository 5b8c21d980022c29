package surface

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/surface/prompts"
	"github.com/tizon-mcp/tizon/core/surface/resources"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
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
func checkCompletion(l lang.Language, params rpc.Params) *rpc.Problem {
	ref, argument := params.Ref, params.Argument.Name
	known, name := promptArguments, ref.Name
	switch ref.Type {
	case "ref/prompt":
	case "ref/resource":
		known, name = templateArguments, ref.URI
	default:
		return rpc.Problemf(l, mcp.INVALID_PARAMS, "ref.type debe ser ref/prompt o ref/resource.", "ref.type must be ref/prompt or ref/resource.")
	}
	switch {
	case known[name] == nil:
		return rpc.Problemf(l, mcp.INVALID_PARAMS, "No existe %s como %s. Hay: %s.", "There is no %s as a %s. There are: %s.", prose.Echo(name), ref.Type, listKeys(known))
	case known[name][argument] == nil:
		return rpc.Problemf(l, mcp.INVALID_PARAMS, "%s no tiene el argumento %s. Sus argumentos: %s.", "%s has no argument %s. Its arguments: %s.",
			name, prose.Echo(argument), cmp.Or(listKeys(known[name]), l.T("ninguno", "none")))
	}
	return nil
}

// A completer answers the requests that checkCompletion has let through.
type completer struct{}

func (completer) CompletePromptArgument(ctx context.Context, name string, a mcp.CompleteArgument, _ mcp.CompleteContext) (*mcp.Completion, error) {
	return complete(ctx, promptArguments[name][a.Name], a.Value)
}

func (completer) CompleteResourceArgument(ctx context.Context, uri string, a mcp.CompleteArgument, _ mcp.CompleteContext) (*mcp.Completion, error) {
	return complete(ctx, templateArguments[uri][a.Name], a.Value)
}

// complete returns the choices that start with what was typed, in any case or
// accents. mcp-go keeps the first hundred, and says so.
func complete(ctx context.Context, choices func(*kitchen.View) []string, typed string) (*mcp.Completion, error) {
	c := callOf(ctx)
	return guarded(c, mcp.INVALID_PARAMS, nil, func() (*mcp.Completion, error) {
		v, err := c.kitchen.View(ctx)
		if err != nil {
			return nil, err
		}
		start := prose.Slug(typed)
		values := slices.DeleteFunc(choices(v), func(choice string) bool { return !strings.HasPrefix(choice, start) })
		return &mcp.Completion{Values: values, Total: len(values)}, nil
	})
}
