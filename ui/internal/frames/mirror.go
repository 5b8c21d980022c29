package frames

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// mirrorKeyword marks a property of a tool's schema whose value a call must repeat
// in a header, so that a proxy can route by it.
const mirrorKeyword = "x-mcp-header"

// mirror is one such property.
type mirror struct {
	header string   // follows "Mcp-Param-"
	path   []string // the property names that lead to it
}

// readMirrors returns the marked properties of an input schema. It reports false if
// a mark breaks the protocol's rules, in which case a client must not use the tool.
func readMirrors(inputSchema json.RawMessage) (mirrors []mirror, ok bool) {
	var root any
	_ = json.Unmarshal(inputSchema, &root) // a tool may have no schema
	ok = true
	// reachable holds while only "properties" has been followed from the root.
	var walk func(node any, path []string, reachable bool)
	walk = func(node any, path []string, reachable bool) {
		items, _ := node.([]any)
		for _, item := range items {
			walk(item, nil, false)
		}
		keywords, _ := node.(map[string]any)
		for keyword, value := range keywords {
			switch keyword {
			case mirrorKeyword:
				name, _ := value.(string)
				taken := slices.ContainsFunc(mirrors, func(m mirror) bool { return strings.EqualFold(m.header, name) })
				primitive := slices.Contains([]string{"string", "integer", "boolean"}, typeName(keywords["type"]))
				ok = ok && reachable && primitive && !taken && Header{Name: name}.valid()
				mirrors = append(mirrors, mirror{name, path})
			case "properties":
				properties, _ := value.(map[string]any)
				for name, property := range properties {
					walk(property, append(slices.Clip(path), name), reachable)
				}
			case "const", "default", "enum", "examples": // values, not schemas
			default:
				walk(value, nil, false)
			}
		}
	}
	walk(root, nil, true)
	slices.SortFunc(mirrors, func(a, b mirror) int { return strings.Compare(a.header, b.header) })
	return mirrors, ok
}

// ParamHeaders returns the Mcp-Param headers that a 2026-07-28 call of t needs,
// given its params. An argument that is absent or null has none.
func (t Tool) ParamHeaders(params Object) Headers {
	var headers Headers
	for _, m := range t.mirrors {
		value := readMembers([]byte(protocol.JSON(params))).raw("arguments")
		for _, name := range m.path {
			value = readMembers(value).raw(name)
		}
		if value == nil || string(value) == "null" {
			continue
		}
		word := string(value)
		_ = json.Unmarshal(value, &word) // a string loses its quotes; a number or a boolean stays
		headers = append(headers, Header{"Mcp-Param-" + m.header, headerValue(word)})
	}
	return headers
}
