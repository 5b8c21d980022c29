package tool

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// arguments are what the check made of a call.
type arguments struct {
	values   map[string]any
	problems []string // every one, so that a single further call is enough
	ignored  []string // unknown arguments that LenientReads let through
}

// read checks a call's arguments. Its error is a failure of a Param's Advice or Exists.
func (h handler) read(ctx context.Context, request mcp.CallToolRequest) (arguments, error) {
	l := h.Language
	given, ok := objectOf(request)
	if !ok {
		return arguments{problems: []string{l.T("Los argumentos deben ser un objeto JSON.", "The arguments must be a JSON object.")}}, nil
	}
	args := arguments{values: make(map[string]any, len(h.Params)), problems: unwrap(l, given, h.Params)}
	var advice []string
	for _, p := range h.Params {
		written, err := h.literalFor(ctx, p, given[p.Name])
		if err != nil {
			return args, err
		}
		if p.Unless != "" && literalOf(given[p.Unless]).text != "" {
			p.Required = false
		}
		value, problem := p.parse(l, written)
		args.values[p.Name] = value
		if problem == "" {
			continue
		}
		args.problems = append(args.problems, problem)
		if p.Advice != nil {
			sentence, err := p.Advice(ctx)
			if err != nil {
				return args, err
			}
			advice = append(advice, sentence)
		}
	}
	for _, p := range h.Params {
		delete(given, p.Name)
	}

	mistaken, ignored := h.words.sort(given)
	if h.Effect != Reads || !h.LenientReads { // a write that ignores a part of its request may do more than was asked
		mistaken, ignored = append(mistaken, ignored...), nil
	}
	args.problems, args.ignored = slices.Concat(noSuchArguments(l, mistaken), args.problems, advice), ignored
	return args, nil
}

// objectOf returns a request's arguments as the JSON that was sent, which keeps 3.0 apart from 3.
func objectOf(request mcp.CallToolRequest) (object map[string]json.RawMessage, ok bool) {
	raw := request.Params.RawArguments
	if len(raw) == 0 { // there are none, or the request was made in this process
		var err error
		if raw, err = json.Marshal(request.Params.Arguments); err != nil {
			return nil, false
		}
	}
	ok = json.Unmarshal(raw, &object) == nil
	return object, ok
}

// A literal is an argument as it was written. Its text is "" if the argument is absent.
type literal struct {
	text     string
	isScalar bool // a string or a number
}

// literalOf takes null and a blank string as absent, because a host that must send
// every property fills the optional ones with those.
func literalOf(raw json.RawMessage) literal {
	text := string(raw)
	switch {
	case text == "" || text == "null":
		return literal{}
	case text[0] == '"' && json.Unmarshal(raw, &text) == nil:
		return literal{strings.TrimSpace(text), true}
	}
	return literal{text, text[0] == '-' || '0' <= text[0] && text[0] <= '9'}
}

// literalFor also takes a host's word for nothing as absent. Only a read does so: to a
// write, an absent filter would mean "change everything".
func (h handler) literalFor(ctx context.Context, p Param, raw json.RawMessage) (literal, error) {
	written := literalOf(raw)
	is := func(word string) bool { return strings.EqualFold(written.text, word) }
	if h.Effect != Reads || p.Required || !slices.ContainsFunc([]string{"null", "none", "undefined"}, is) || slices.ContainsFunc(p.Choices, is) {
		return written, nil
	}
	if p.Exists != nil {
		if exists, err := p.Exists(ctx, written.text); exists || err != nil {
			return written, err
		}
	}
	return literal{}, nil
}

// parse returns an argument's value, which is nil if it is absent, or else what is wrong with it.
func (p Param) parse(l lang.Language, written literal) (value any, problem string) {
	if written.text == "" {
		if p.Required {
			return nil, l.F("Falta %s, que es obligatorio.", "The required argument %s is missing.", p.Name)
		}
		return nil, ""
	}
	value, ok := types[p.Type].parse(written.text)
	if !ok || !written.isScalar && p.Type != Bool && p.Type != Ints || !p.inRange(value) {
		return nil, l.F("%s debe ser %s y recibí %s.", "%s must be %s, and I got %s.", p.Name, p.noun(), prose.Echo(written.text))
	}
	if len(p.Choices) == 0 || p.Lenient || slices.Contains(p.Choices, written.text) {
		return value, ""
	}
	folded := prose.Fold(written.text)
	if at := slices.IndexFunc(p.Choices, func(choice string) bool { return prose.Fold(choice) == folded }); at >= 0 {
		return p.Choices[at], ""
	}
	return nil, l.F("%s no es un valor de %s.", "%s is not a valid %s.", prose.Echo(written.text), p.Name)
}

// usage follows a call's problems. It gives the tool's arguments, and a call that works.
func (h handler) usage() string {
	l := h.Language
	if len(h.Params) == 0 {
		return l.F(" Nada cambió. %s no lleva argumentos.", " Nothing changed. %s takes no arguments.", h.Name)
	}
	var params, example []string
	exampleWorks := true
	for _, p := range h.Params {
		need := l.T("opcional", "optional")
		if p.Required {
			need = l.T("obligatorio", "required")
		}
		params = append(params, p.Name+" ("+cmp.Or(strings.Join(p.Choices, ", "), p.noun().In(l))+"; "+need+")")
		if value, err := json.Marshal(p.Example); err == nil && p.Example != nil {
			example = append(example, `"`+p.Name+`":`+string(value))
		} else if p.Required {
			exampleWorks = false
		}
	}
	usage := l.F(" Nada cambió. %s acepta: %s.", " Nothing changed. %s takes: %s.", h.Name, strings.Join(params, ", "))
	if exampleWorks {
		usage += l.F(" Ejemplo: {%s}", " Example: {%s}", strings.Join(example, ","))
	}
	return usage
}
