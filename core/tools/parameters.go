package tools

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

// A parameter is declared once, and gives both the schema and the check.
type parameter struct {
	name        string
	kind        *kind
	required    bool
	description string
	choices     []string
	example     string // JSON, for refusals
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

func readBoolean(literal string) (any, bool) {
	switch kitchen.Fold(literal) {
	case "true", "verdadero", "si", "yes", "1":
		return true, true
	case "false", "falso", "no", "0":
		return false, true
	}
	return nil, false
}

// schema writes the plain subset of JSON Schema that every host accepts. It is
// written in pieces because forms follow the order of its properties.
func schema(parameters []parameter) json.RawMessage {
	type property struct {
		Type        string   `json:"type"`
		Description string   `json:"description"`
		Enum        []string `json:"enum,omitempty"`
	}
	var properties [][]byte
	var required []string
	for _, p := range parameters {
		properties = append(properties, bytes.Join([][]byte{
			marshal(p.name), marshal(property{p.kind.schemaType, p.description, p.choices}),
		}, []byte(":")))
		if p.required {
			required = append(required, p.name)
		}
	}
	return marshal(struct {
		Type       string          `json:"type"`
		Properties json.RawMessage `json:"properties"`
		Required   []string        `json:"required,omitempty"`
	}{"object", json.RawMessage("{" + string(bytes.Join(properties, []byte(","))) + "}"), required})
}

// marshal encodes a value that this package declares, so it cannot fail.
func marshal(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}
