package tools

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

// arguments are a call's checked values. An optional one that was not given
// reads as its zero value; a required one is always there.
type arguments map[string]any

func (a arguments) text(name string) string  { v, _ := a[name].(string); return v }
func (a arguments) integer(name string) int  { v, _ := a[name].(int); return v }
func (a arguments) boolean(name string) bool { v, _ := a[name].(bool); return v }

// readArguments checks a call against its tool's parameters. A refusal names
// every problem at once, so that one more call is enough.
func readArguments(t Tool, raw json.RawMessage) (arguments, error) {
	var given map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &given) != nil {
		return nil, t.misuse([]string{"Los argumentos deben ser un objeto JSON."})
	}
	args := make(arguments, len(given))
	var problems []string
	for _, p := range t.parameters {
		value, problem := p.read(given[p.name])
		delete(given, p.name)
		if problem != "" {
			problems = append(problems, problem)
		} else if value != nil {
			args[p.name] = value
		}
	}
	if len(given) > 0 {
		problems = slices.Insert(problems, 0, unknownArguments(given))
	}
	if len(problems) > 0 {
		return nil, t.misuse(problems)
	}
	return args, nil
}

// read takes null and a blank string as absent: hosts that must send every
// property fill the optional ones so.
func (p parameter) read(raw json.RawMessage) (value any, problem string) {
	literal, isString := string(raw), false
	if strings.HasPrefix(literal, `"`) {
		isString = json.Unmarshal(raw, &literal) == nil
		literal = strings.TrimSpace(literal)
	}
	if literal == "" || literal == "null" && !isString {
		if p.required {
			return nil, fmt.Sprintf("Falta %s, que es obligatorio.", p.name)
		}
		return nil, ""
	}
	value, ok := p.kind.read(literal)
	isNumber := !isString && (literal[0] == '-' || literal[0] >= '0' && literal[0] <= '9')
	if ok && (isString || isNumber || p.kind == booleanKind) {
		return value, ""
	}
	return nil, fmt.Sprintf("%s debe ser %s y recibí %s.", p.name, p.kind.expects, kitchen.Echo(literal))
}

func unknownArguments(given map[string]json.RawMessage) string {
	const shown = 5
	names := slices.Sorted(maps.Keys(given))
	quoted := make([]string, min(len(names), shown))
	for i := range quoted {
		quoted[i] = kitchen.Echo(names[i])
	}
	if len(names) == 1 {
		return "No existe el argumento " + quoted[0] + "."
	}
	return "No existen los argumentos " + kitchen.List(quoted, len(names)) + "."
}

// misuse follows the problems with the valid arguments and a call that works.
func (t Tool) misuse(problems []string) error {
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
	return &kitchen.Refusal{
		Code:   kitchen.CodeInvalid,
		Detail: fmt.Sprintf("%s Nada cambió. %s Ejemplo: {%s}", strings.Join(problems, " "), usage, strings.Join(example, ",")),
	}
}
