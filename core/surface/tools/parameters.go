package tools

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// A parameter is declared once, and gives both the schema and the check.
type parameter struct {
	name        string
	kind        *kind
	required    bool
	impliedBy   string // an argument that can stand in for this required one
	description string
	choices     []string
	example     string // JSON, for refusals

	// validValues, if set, lists for a refusal the values that would do now.
	validValues func(*kitchen.View) string

	// names, if set, reports whether something in the kitchen goes by a word.
	names func(v *kitchen.View, word string) bool
}

// A kind is a JSON Schema type with the spellings that can only mean one value.
type kind struct {
	schemaType string
	expects    string
	read       func(literal string) (value any, ok bool)
}

var (
	textKind    = &kind{"string", "un texto", readText}
	integerKind = &kind{"integer", "un número entero", readInteger}
	booleanKind = &kind{"boolean", "true o false", readBoolean}
	numbersKind = &kind{"array", "una lista de números enteros", readNumbers}
)

func readText(literal string) (any, bool) { return literal, true }

func readInteger(literal string) (any, bool) {
	digits := strings.TrimSpace(strings.TrimPrefix(literal, "#"))
	if strings.Trim(digits, "0123456789.+-eE") != "" {
		return nil, false
	}
	// "1.000" may be one or a thousand; 104.0 is how some languages write 104.
	if _, decimals, _ := strings.Cut(digits, "."); decimals == "000" {
		return nil, false
	}
	n, err := strconv.ParseFloat(digits, 64)
	return int(n), err == nil && n == math.Trunc(n) && math.Abs(n) < 1<<53
}

// readNumbers takes [1,2], and the same as a text, with or without its brackets.
func readNumbers(literal string) (any, bool) {
	if strings.HasPrefix(literal, "[") && strings.HasSuffix(literal, "]") {
		literal = strings.TrimSpace(literal[1 : len(literal)-1])
	}
	numbers := []int{}
	if literal == "" {
		return numbers, true
	}
	for item := range strings.SplitSeq(literal, ",") {
		n, ok := readInteger(strings.Trim(strings.TrimSpace(item), `"`))
		if !ok {
			return nil, false
		}
		numbers = append(numbers, n.(int))
	}
	return numbers, true
}

func readBoolean(literal string) (any, bool) {
	switch prose.Fold(literal) {
	case "true", "verdadero", "si", "yes", "1":
		return true, true
	case "false", "falso", "no", "0":
		return false, true
	}
	return nil, false
}

// schema writes the plain subset of JSON Schema that every host accepts. Forms
// follow the order of its properties, which mcp-go's own type would sort.
func schema(parameters []parameter) json.RawMessage {
	s := jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, p := range parameters {
		property := &jsonschema.Schema{Type: p.kind.schemaType, Description: p.description}
		if p.kind == numbersKind {
			property.Items = &jsonschema.Schema{Type: integerKind.schemaType}
		}
		for _, choice := range p.choices {
			property.Enum = append(property.Enum, choice)
		}
		s.Properties[p.name], s.PropertyOrder = property, append(s.PropertyOrder, p.name)
		if p.required {
			s.Required = append(s.Required, p.name)
		}
	}
	encoded, err := json.Marshal(s)
	if err != nil {
		panic(err) // this package declares every parameter
	}
	return encoded
}
