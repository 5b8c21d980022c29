package tool

import (
	"context"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// A Param declares one argument of a tool. It gives both the schema and the check.
type Param struct {
	Name        string
	Type        Type
	Required    bool
	Description string
	Choices     []string // the only values of a Text. Case and accents are forgiven
	Min, Max    *float64 // the bounds of an Int or a Float, which are themselves allowed: Min: new(1.0)
	Example     any      // a value that works, for the example call in a refusal

	// Unless names another argument that can stand in for this required one.
	Unless string

	// Lenient passes Run a value that is not among the Choices, for a rule that refuses it better.
	Lenient bool

	// Advice returns a sentence for a call in which this argument is missing or malformed.
	// Use it to list the values that would work now.
	Advice func(ctx context.Context) (string, error)

	// Exists reports whether something really has a name such as "none". Some hosts write that
	// for an optional argument that they have no value for, so a read otherwise takes it as absent.
	Exists func(ctx context.Context, name string) (bool, error)
}

// A Type is the kind of value that an argument takes. Other spellings are accepted when they
// can mean only one value: "104" and 104.0 are both the Int 104.
type Type int

// The types. Call has a method of the same name to read each.
const (
	Text Type = iota
	Int
	Float
	Bool
	Ints // a list of whole numbers
)

var types = [...]struct {
	schema string
	noun   lang.Text
	parse  func(literal string) (value any, ok bool)
}{
	Text:  {"string", lang.T("un texto", "text"), parseText},
	Int:   {"integer", lang.T("un número entero", "a whole number"), parseInt},
	Float: {"number", lang.T("un número", "a number"), parseFloat},
	Bool:  {"boolean", lang.T("true o false", "true or false"), parseBool},
	Ints:  {"array", lang.T("una lista de números enteros", "a list of whole numbers"), parseInts},
}

// noun says what an argument takes, as in "a whole number from 1 to 9".
func (p Param) noun() lang.Text {
	noun := types[p.Type].noun
	figure := func(bound *float64) string { return strconv.FormatFloat(*bound, 'f', -1, 64) }
	switch {
	case p.Min != nil && p.Max != nil:
		return noun.Then(lang.F(" de %s a %s", " from %s to %s", figure(p.Min), figure(p.Max)))
	case p.Min != nil:
		return noun.Then(lang.F(" no menor que %s", " of at least %s", figure(p.Min)))
	case p.Max != nil:
		return noun.Then(lang.F(" no mayor que %s", " of at most %s", figure(p.Max)))
	}
	return noun
}

// inRange reports whether a parsed value keeps to Min and Max.
func (p Param) inRange(value any) bool {
	n, _ := value.(float64)
	if whole, isInt := value.(int); isInt {
		n = float64(whole)
	}
	return (p.Min == nil || n >= *p.Min) && (p.Max == nil || n <= *p.Max)
}

func parseText(literal string) (any, bool) { return literal, true }

func parseFloat(literal string) (any, bool) {
	n, err := strconv.ParseFloat(literal, 64)
	return n, err == nil && strings.Trim(literal, "0123456789.+-eE") == ""
}

func parseInt(literal string) (any, bool) {
	digits := strings.TrimSpace(strings.TrimPrefix(literal, "#"))
	// "1.000" may be one or a thousand, while 104.0 is how some languages write 104.
	if _, decimals, _ := strings.Cut(digits, "."); decimals == "000" {
		return nil, false
	}
	value, ok := parseFloat(digits)
	n := value.(float64)
	return int(n), ok && n == math.Trunc(n) && math.Abs(n) < 1<<53
}

// parseInts takes [1,2], and the same inside a string, with or without its brackets.
func parseInts(literal string) (any, bool) {
	if strings.HasPrefix(literal, "[") && strings.HasSuffix(literal, "]") {
		literal = strings.TrimSpace(literal[1 : len(literal)-1])
	}
	numbers := []int{}
	if literal == "" {
		return numbers, true
	}
	for item := range strings.SplitSeq(literal, ",") {
		n, ok := parseInt(strings.Trim(strings.TrimSpace(item), `"`))
		if !ok {
			return nil, false
		}
		numbers = append(numbers, n.(int))
	}
	return numbers, true
}

func parseBool(literal string) (any, bool) {
	switch prose.Fold(literal) {
	case "true", "verdadero", "si", "yes", "1":
		return true, true
	case "false", "falso", "no", "0":
		return false, true
	}
	return nil, false
}

// schema writes the plain subset of JSON Schema that every host accepts. It keeps the
// properties in the order declared, which forms follow. mcp-go's own type would sort them.
func schema(params []Param) json.RawMessage {
	s := jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, p := range params {
		property := &jsonschema.Schema{Type: types[p.Type].schema, Description: p.Description, Minimum: p.Min, Maximum: p.Max}
		if p.Type == Ints {
			property.Items = &jsonschema.Schema{Type: types[Int].schema}
		}
		for _, choice := range p.Choices {
			property.Enum = append(property.Enum, choice)
		}
		s.Properties[p.Name], s.PropertyOrder = property, append(s.PropertyOrder, p.Name)
		if p.Required {
			s.Required = append(s.Required, p.Name)
		}
	}
	encoded, err := json.Marshal(s)
	if err != nil {
		panic(err) // such as two Params with one name
	}
	return encoded
}
