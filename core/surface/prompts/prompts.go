// Package prompts holds the requests that a person picks from a host's menu.
// Each says what to write and carries the data for it, so that a model needs no
// tool call to answer.
package prompts

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// A Prompt keeps a definition beside the code that writes it.
type Prompt struct {
	Name               string
	Arguments          []Argument
	title, description lang.Text

	// write returns the text of each message: the task, and then its data.
	write func(ctx context.Context, l lang.Language, k *kitchen.Kitchen, v *kitchen.View, arguments map[string]string) ([]string, error)
}

// An Argument is something that a person fills in.
type Argument struct {
	Name               string
	Choices            func(*kitchen.View) []string // the values to suggest
	title, description lang.Text
	required           bool
}

// All returns the prompts.
func All() []Prompt { return []Prompt{cierreDeTurno(), repasoDeEstacion()} }

// Definition returns the prompt as prompts/list shows it.
func (p Prompt) Definition(l lang.Language) mcp.Prompt {
	definition := mcp.Prompt{Name: p.Name, Title: p.title.In(l), Description: p.description.In(l)}
	for _, a := range p.Arguments {
		definition.Arguments = append(definition.Arguments, mcp.PromptArgument{Name: a.Name, Title: a.title.In(l), Description: a.description.In(l), Required: a.required})
	}
	return definition
}

// Get writes the prompt. For a wrong argument it returns a *teach.Refusal,
// with the valid choices.
func (p Prompt) Get(ctx context.Context, l lang.Language, k *kitchen.Kitchen, arguments map[string]string) (*mcp.GetPromptResult, error) {
	v, err := k.View(ctx)
	if err != nil {
		return nil, err
	}
	if err := p.check(v, arguments); err != nil {
		return nil, err
	}
	texts, err := p.write(ctx, l, k, v, arguments)
	if err != nil {
		return nil, err
	}
	result := &mcp.GetPromptResult{Description: p.title.In(l)}
	for _, text := range texts {
		result.Messages = append(result.Messages, mcp.NewPromptMessage(mcp.RoleUser, mcp.NewTextContent(text)))
	}
	return result, nil
}

// check takes a blank argument as absent, since that is how a form sends one.
func (p Prompt) check(v *kitchen.View, arguments map[string]string) error {
	var names []string
	for _, a := range p.Arguments {
		names = append(names, a.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if !slices.Contains(names, name) && strings.TrimSpace(arguments[name]) != "" {
			return teach.Refuse(teach.CodeInvalid, "%s no tiene el argumento %s. Sus argumentos: %s.", "%s has no argument %s. Its arguments: %s.",
				p.Name, prose.Echo(name), cmp.Or(lang.Same(strings.Join(names, ", ")), lang.T("ninguno", "none")))
		}
	}
	for _, a := range p.Arguments {
		if a.required && strings.TrimSpace(arguments[a.Name]) == "" {
			choices := a.Choices(v)
			return teach.Refuse(teach.CodeInvalid, "Falta %s, que es obligatorio. Valores válidos: %s.", "The required argument %s is missing. Valid values: %s.",
				a.Name, cmp.Or(prose.Some(prose.Closest("", choices), len(choices)), lang.T("ninguno todavía", "none yet")))
		}
	}
	return nil
}
