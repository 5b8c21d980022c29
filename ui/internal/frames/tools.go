package frames

import (
	"encoding/json"
	"slices"
	"strings"
)

// Tool is an entry of tools/list, as a form needs it.
type Tool struct {
	Name        string
	Description string
	ReadOnly    bool
	Arguments   []Argument // the required ones first
}

// Argument is a property of a tool's input schema.
type Argument struct {
	Name        string
	Description string
	Type        string
	Choices     []string
	Required    bool
}

// ReadTools reads the result of tools/list. What it does not understand of a
// schema becomes a plain text field.
func ReadTools(result json.RawMessage) []Tool {
	var list struct {
		Tools []struct {
			Name        string `json:"name"`
			Description string `json:"description"`
			Schema      struct {
				Properties json.RawMessage `json:"properties"`
				Required   []string        `json:"required"`
			} `json:"inputSchema"`
			Annotations struct {
				ReadOnly bool `json:"readOnlyHint"`
			} `json:"annotations"`
		} `json:"tools"`
	}
	_ = json.Unmarshal(result, &list) // keep whatever has the expected types
	var tools []Tool
	for _, t := range list.Tools {
		var required, optional []Argument
		for _, property := range readMembers(t.Schema.Properties) {
			a := readArgument(property)
			a.Required = slices.Contains(t.Schema.Required, a.Name)
			if a.Required {
				required = append(required, a)
			} else {
				optional = append(optional, a)
			}
		}
		slices.SortStableFunc(required, func(a, b Argument) int {
			return slices.Index(t.Schema.Required, a.Name) - slices.Index(t.Schema.Required, b.Name)
		})
		tools = append(tools, Tool{t.Name, t.Description, t.Annotations.ReadOnly, append(required, optional...)})
	}
	return tools
}

func readArgument(property Member) Argument {
	var schema struct {
		Type        string `json:"type"`
		Description string `json:"description"`
		Enum        []any  `json:"enum"`
	}
	raw, _ := property.Value.(json.RawMessage)
	_ = json.Unmarshal(raw, &schema)
	a := Argument{Name: property.Name, Description: schema.Description, Type: schema.Type}
	if a.Type == "boolean" {
		a.Choices = []string{"false", "true"}
	}
	for _, choice := range schema.Enum {
		word, ok := choice.(string)
		if !ok {
			word = JSON(choice)
		}
		a.Choices = append(a.Choices, word)
	}
	return a
}

// Read turns a form's fields into arguments. An empty field is left out, and one
// that does not fit its type goes as typed: judging it is the server's job.
func (t Tool) Read(fields map[string]string) Object {
	arguments := Object{}
	for _, a := range t.Arguments {
		switch typed := fields[a.Name]; {
		case strings.TrimSpace(typed) == "":
		case a.Type != "string" && json.Valid([]byte(typed)):
			arguments = append(arguments, Member{a.Name, json.RawMessage(typed)})
		default:
			arguments = append(arguments, Member{a.Name, typed})
		}
	}
	return arguments
}
