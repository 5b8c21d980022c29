package frames

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Tool is an entry of tools/list, as a form needs it.
type Tool struct {
	Name        string
	Description string
	ReadOnly    bool
	Arguments   []Argument // the required ones first
	// App is the URI of the MCP App that goes with it, if it names one.
	App     string
	mirrors []mirror
}

// Argument is a property of a tool's input schema, or of a [Question]'s.
type Argument struct {
	Name        string
	Description string
	Type        string // apart from null; empty if it has several
	Choices     []string
	Titles      map[string]string // what to call a choice, where the schema says
	Required    bool
}

// ReadTools reads the result of tools/list. What it does not understand of a
// schema becomes a plain text field. It leaves out the [InvalidTools].
func ReadTools(result json.RawMessage) []Tool {
	tools, _ := readTools(result)
	return tools
}

// InvalidTools names the tools in a result of tools/list that the protocol forbids
// a client to use, because their schemas misuse x-mcp-header.
func InvalidTools(result json.RawMessage) []string {
	_, invalid := readTools(result)
	return invalid
}

func readTools(result json.RawMessage) (tools []Tool, invalid []string) {
	var list struct {
		Tools []struct {
			Name        string          `json:"name"`
			Description string          `json:"description"`
			Schema      json.RawMessage `json:"inputSchema"`
			Annotations struct {
				ReadOnly bool `json:"readOnlyHint"`
			} `json:"annotations"`
			Meta struct {
				UI struct {
					URI string `json:"resourceUri"`
				} `json:"ui"`
			} `json:"_meta"`
		} `json:"tools"`
	}
	_ = json.Unmarshal(result, &list) // keep whatever has the expected types
	for _, t := range list.Tools {
		mirrors, ok := readMirrors(t.Schema)
		if !ok {
			invalid = append(invalid, t.Name)
			continue
		}
		var s schema
		_ = json.Unmarshal(t.Schema, &s)
		tools = append(tools, Tool{t.Name, t.Description, t.Annotations.ReadOnly, s.arguments(), t.Meta.UI.URI, mirrors})
	}
	return tools, invalid
}

// schema is the part of JSON Schema that a form uses.
type schema struct {
	Type        any             `json:"type"` // a name, or a list of them
	Title       string          `json:"title"`
	Description string          `json:"description"`
	Enum        []any           `json:"enum"`
	Const       any             `json:"const"`
	AnyOf       []schema        `json:"anyOf"`
	OneOf       []schema        `json:"oneOf"`
	Properties  json.RawMessage `json:"properties"`
	Required    []string        `json:"required"`
}

func (s schema) arguments() []Argument {
	var required, optional []Argument
	for _, property := range readMembers(s.Properties) {
		a := readArgument(property)
		a.Required = slices.Contains(s.Required, a.Name)
		if a.Required {
			required = append(required, a)
		} else {
			optional = append(optional, a)
		}
	}
	slices.SortStableFunc(required, func(a, b Argument) int {
		return slices.Index(s.Required, a.Name) - slices.Index(s.Required, b.Name)
	})
	return append(required, optional...)
}

func readArgument(property Member) Argument {
	var s schema
	_ = json.Unmarshal(property.raw(), &s)
	a := Argument{Name: property.Name, Description: s.Description}
	options := slices.DeleteFunc(slices.Concat(s.AnyOf, s.OneOf), func(o schema) bool { return o.Type == "null" })
	if len(options) == 1 && options[0].Const == nil { // "this or null"
		s.Type, s.Enum = options[0].Type, options[0].Enum
	}
	a.Type = typeName(s.Type)
	if a.Type == "boolean" {
		a.Choices = []string{"false", "true"}
	}
	for _, choice := range s.Enum {
		if choice != nil {
			a.Choices = append(a.Choices, choiceText(choice))
		}
	}
	if len(options) > 0 && !slices.ContainsFunc(options, func(o schema) bool { return o.Const == nil }) {
		a.Titles = map[string]string{}
		for _, o := range options {
			choice := choiceText(o.Const)
			a.Choices, a.Titles[choice] = append(a.Choices, choice), cmp.Or(o.Title, choice)
		}
	}
	return a
}

// typeName returns the one type other than null that a schema's "type" allows.
func typeName(keyword any) string {
	if names, ok := keyword.([]any); ok {
		names = slices.DeleteFunc(slices.Clone(names), func(name any) bool { return name == "null" })
		if len(names) == 1 {
			keyword = names[0]
		}
	}
	name, _ := keyword.(string)
	return name
}

func choiceText(choice any) string {
	if word, ok := choice.(string); ok {
		return word
	}
	return protocol.JSON(choice)
}

// Read turns a form's fields into arguments. An empty field is left out, and one
// that does not fit its type goes as typed: judging it is the server's job.
func (t Tool) Read(fields map[string]string) Object { return readFields(t.Arguments, fields) }

func readFields(arguments []Argument, fields map[string]string) Object {
	values := Object{}
	for _, a := range arguments {
		switch typed := fields[a.Name]; {
		case strings.TrimSpace(typed) == "":
		case a.Type != "string" && json.Valid([]byte(typed)):
			values = append(values, Member{a.Name, json.RawMessage(typed)})
		default:
			values = append(values, Member{a.Name, typed})
		}
	}
	return values
}
