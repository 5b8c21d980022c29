package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// arguments are a call's checked values. An optional one that was not given
// reads as its zero value; a required one is always there.
type arguments map[string]any

func (a arguments) has(name string) bool      { return a[name] != nil }
func (a arguments) text(name string) string   { v, _ := a[name].(string); return v }
func (a arguments) integer(name string) int   { v, _ := a[name].(int); return v }
func (a arguments) boolean(name string) bool  { v, _ := a[name].(bool); return v }
func (a arguments) numbers(name string) []int { v, _ := a[name].([]int); return v }

// station returns the station that a call narrows to, or "" for all.
func (a arguments) station(v *kitchen.View) (string, error) {
	if a.text("estacion") == "" {
		return "", nil
	}
	return v.Station(a.text("estacion"))
}

// A reading is what was made of a call's arguments.
type reading struct {
	arguments
	problems []string    // all of them, so that one more call is enough
	unread   []parameter // those that were missing or malformed
	ignored  []string    // names that the tool lacks, and that seem to be the host's
}

func readArguments(t Tool, raw json.RawMessage) reading {
	var given map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return reading{problems: []string{"Los argumentos deben ser un objeto JSON."}}
	}
	r := reading{arguments: arguments{}, problems: unwrap(given)}
	for _, p := range t.parameters {
		if standIn, _ := (parameter{kind: textKind}).read(given[p.impliedBy]); p.impliedBy != "" && standIn != nil {
			p.required = false
		}
		raw := given[p.name]
		delete(given, p.name)
		if t.behaviour == reads && p.names == nil && meansNothing(strings.Trim(string(raw), `"`)) {
			continue
		}
		value, err := p.read(raw)
		if err != nil {
			r.problems, r.unread = append(r.problems, err.Error()), append(r.unread, p)
		} else if value != nil {
			r.arguments[p.name] = value
		}
	}
	mistaken, ignored := sortExtra(given)
	if t.behaviour != reads { // a write that ignores a part of its request may do more than was asked
		mistaken, ignored = append(mistaken, ignored...), nil
	}
	if len(mistaken) > 0 {
		verb := "No existe "
		if len(mistaken) > 1 {
			verb = "No existen "
		}
		r.problems = slices.Insert(r.problems, 0, verb+nameArguments(mistaken)+".")
	}
	r.ignored = ignored
	return r
}

// read takes null and a blank string as absent: hosts that must send every
// property fill the optional ones so.
func (p parameter) read(raw json.RawMessage) (any, error) {
	literal, isString := string(raw), false
	if strings.HasPrefix(literal, `"`) {
		isString = json.Unmarshal(raw, &literal) == nil
		literal = strings.TrimSpace(literal)
	}
	if literal == "" || literal == "null" && !isString {
		if p.required {
			return nil, invalid("Falta %s, que es obligatorio.", p.name)
		}
		return nil, nil
	}
	value, ok := p.kind.read(literal)
	isNumber := !isString && (literal[0] == '-' || literal[0] >= '0' && literal[0] <= '9')
	if ok && (isString || isNumber || p.kind == booleanKind || p.kind == numbersKind) {
		return value, nil
	}
	return nil, invalid("%s debe ser %s y recibí %s.", p.name, p.kind.expects, prose.Echo(literal))
}

// meansNothing reports whether a text is what some host writes for an argument that it has no value for.
func meansNothing(text string) bool {
	return slices.ContainsFunc([]string{"null", "none", "undefined"}, func(word string) bool { return strings.EqualFold(text, word) })
}

// dropNothings takes such a text as absent, unless a station, table or dish has that name.
// Only a read does this: to a write, an absent filter means everything.
func (t Tool) dropNothings(ctx context.Context, k *kitchen.Kitchen, args arguments) error {
	for _, p := range t.parameters {
		if p.names == nil || !meansNothing(args.text(p.name)) {
			continue
		}
		v, err := k.View(ctx)
		if err != nil {
			return err
		}
		if !p.names(v, args.text(p.name)) {
			delete(args, p.name)
		}
	}
	return nil
}

func namesAStation(v *kitchen.View, word string) bool {
	_, err := v.Station(word)
	return err == nil
}

func invalid(format string, args ...any) error {
	return &teach.Refusal{Code: teach.CodeInvalid, Detail: lang.Same(fmt.Sprintf(format, args...))}
}

// misuse follows the problems with the values that would do, the valid
// arguments, and a call that works.
func (t Tool) misuse(ctx context.Context, k *kitchen.Kitchen, r reading) error {
	advice := r.problems
	for _, p := range r.unread {
		if p.validValues == nil {
			continue
		}
		v, err := k.View(ctx)
		if err != nil {
			return err
		}
		advice = append(advice, p.validValues(v))
	}
	var valid, example []string
	for _, p := range t.parameters {
		need := "opcional"
		if p.required {
			need = "obligatorio"
		}
		valid = append(valid, fmt.Sprintf("%s (%s; %s)", p.name, cmp.Or(strings.Join(p.choices, ", "), p.kind.expects), need))
		if p.example != "" {
			example = append(example, `"`+p.name+`":`+p.example)
		}
	}
	usage := t.name + " no lleva argumentos."
	if len(valid) > 0 {
		usage = t.name + " acepta: " + strings.Join(valid, ", ") + "."
	}
	return invalid("%s Nada cambió. %s Ejemplo: {%s}", strings.Join(advice, " "), usage, strings.Join(example, ","))
}
