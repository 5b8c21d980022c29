package review

// This file holds the checks of what the specification forbids, and of what hosts refuse or cut.

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// The hosts' limits. Each rule's row has its source.
const (
	maxNameLength        = 64
	maxToolsInRequest    = 128
	maxDescriptionLength = 2048
	maxAnswerTokens      = 25_000
	// Cursor has dropped a tool whose name and its server's came to exactly 60.
	maxNameWithServer = 59
	// roomForServer is a usual length for the name that a user gives a server.
	roomForServer = 12
)

// found returns one finding, about an argument or, if that is empty, a whole tool.
func found(argument, es, en string, args ...any) []Finding {
	return []Finding{{Argument: argument, Detail: lang.F(es, en, args...)}}
}

// wrongTypes checks the JSON type of the members that are present. Each is given as "key:type".
func wrongTypes(argument string, o object, members ...string) (all []Finding) {
	for _, member := range members {
		key, want, _ := strings.Cut(member, ":")
		if value, present := o[key]; present && kindOf(value) != want {
			all = append(all, found(argument, "%q es de tipo %s, y debe ser %s.", "%q has the type %s, and must have the type %s.", key, kindOf(value), want)...)
		}
	}
	return all
}

func malformedTool(t *tool) (all []Finding) {
	if t.fields == nil {
		return found("", "No es un objeto.", "It is not an object.")
	}
	if !t.fields.has("name") {
		all = found("", "No tiene nombre.", "It has no name.")
	}
	return slices.Concat(all,
		wrongTypes("", t.fields, "name:string", "title:string", "description:string", "annotations:object", "outputSchema:object", "icons:array", "_meta:object"),
		wrongTypes("", t.fields.object("annotations"), "title:string", "readOnlyHint:boolean", "destructiveHint:boolean", "idempotentHint:boolean", "openWorldHint:boolean"))
}

func rootNotObject(t *tool) []Finding {
	switch {
	case t.fields == nil || t.schema.root.text("type") == "object":
		return nil
	case !t.fields.has("inputSchema"):
		return found("", "No tiene inputSchema.", "It has no inputSchema.")
	case t.schema.root == nil:
		return wrongTypes("", t.fields, "inputSchema:object")
	}
	return found("", `Su raíz no dice "type": "object".`, `Its root does not say "type": "object".`)
}

func invalidSchema(t *tool) (all []Finding) {
	dialect := t.schema.root.text("$schema")
	if strings.Contains(dialect, "draft-03") {
		return nil // its keywords have other types
	}
	for _, n := range t.schema.nodes {
		all = append(all, invalidKeywords(n, dialect)...)
	}
	if len(t.schema.dangling) > 0 && !strings.Contains(t.json, `"$id"`) { // an $id changes where a pointer starts
		for _, ref := range t.schema.dangling {
			all = append(all, found(ref.path, "El $ref %s no lleva a nada.", "The $ref %s leads nowhere.", Excerpt(ref.target))...)
		}
	}
	for _, ref := range t.schema.circular {
		all = append(all, found(ref.path, "El $ref %s se refiere a sí mismo sin fin.", "The $ref %s refers to itself without end.", Excerpt(ref.target))...)
	}
	return all
}

func invalidKeywords(n node, dialect string) []Finding {
	const typeNames vocabulary = "string number integer boolean array object null"
	if kind := kindOf(n.value); kind != "object" && kind != "boolean" {
		return found(n.path, "Su esquema es de tipo %s, y debe ser un objeto.", "Its schema has the type %s, and must be an object.", kind)
	}
	s := asObject(n.value)
	all := wrongTypes(n.path, s, "properties:object", "required:array", "enum:array", "description:string",
		"anyOf:array", "oneOf:array", "allOf:array", "minimum:number", "maximum:number", "pattern:string")
	if !strings.Contains(dialect, "draft-04") {
		all = append(all, wrongTypes(n.path, s, "exclusiveMinimum:number", "exclusiveMaximum:number")...)
	}
	if s.list("items") != nil && !strings.Contains(dialect, "draft-0") && !strings.Contains(dialect, "2019-09") {
		all = append(all, found(n.path, `"items" es una lista, que en JSON Schema 2020-12 se llama "prefixItems".`, `"items" is a list, which JSON Schema 2020-12 calls "prefixItems".`)...)
	}
	types := s.list("type")
	if types == nil && s.has("type") {
		types = []any{s["type"]}
	}
	for _, value := range types {
		if name, _ := value.(string); !typeNames.has(name) || strings.Contains(name, " ") {
			return append(all, found(n.path, "%s no es un tipo de JSON Schema.", "%s is not a type of JSON Schema.", Printable(protocol.JSON(value), 100))...)
		}
	}
	return all
}

func recursiveSchema(t *tool) []Finding {
	if len(t.schema.recursive) == 0 {
		return nil
	}
	return []Finding{{Argument: t.schema.recursive[0].path}}
}

func invalidHeader(t *tool) (all []Finding) {
	taken := map[string]bool{}
	for _, n := range t.schema.nodes {
		s := asObject(n.value)
		if !s.has("x-mcp-header") {
			continue
		}
		header := strings.ToLower(s.text("x-mcp-header"))
		switch {
		case !isMadeOf(header, "!#$%&'*+-.^_`|~"):
			all = append(all, found(n.path, "No es un nombre de cabecera.", "It is not the name of a header.")...)
		case taken[header]:
			all = append(all, found(n.path, "Otro argumento usa la misma cabecera.", "Another argument has the same header.")...)
		case hasType(s, "number") || hasType(s, "object") || hasType(s, "array") || strings.Contains(n.path, "[]"):
			all = append(all, found(n.path, "Este valor no puede ir en una cabecera.", "This value cannot go in a header.")...)
		}
		taken[header] = true
	}
	return all
}

// isMadeOf reports whether a name is not empty, and has only ASCII letters, digits and the given marks.
func isMadeOf(name, marks string) bool {
	return name != "" && otherCharacters(name, marks) == ""
}

// otherCharacters lists, each in quotes, the first five characters that keep a name from isMadeOf.
func otherCharacters(name, marks string) string {
	var quoted []string
	for _, r := range name {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune(marks, r) {
			continue
		}
		if character := "“" + Printable(string(r), utf8.UTFMax) + "”"; !slices.Contains(quoted, character) {
			quoted = append(quoted, character)
		}
		if len(quoted) == 5 {
			break
		}
	}
	return strings.Join(quoted, ", ")
}

func duplicateNames(list *List) (all []Finding) {
	times := map[string]int{}
	for _, t := range list.tools {
		if times[t.name]++; times[t.name] == 2 && t.name != "" {
			all = append(all, Finding{Tool: t.name})
		}
	}
	return all
}

func refusedToolName(t *tool) []Finding {
	switch {
	case kindOf(t.fields["name"]) != "string":
		return nil // malformed-tool reports it
	case t.name == "":
		return found("", "Su nombre está vacío.", "Its name is empty.")
	case !isMadeOf(t.name, "_-"):
		return found("", "El nombre contiene %s.", "The name contains %s.", otherCharacters(t.name, "_-"))
	case len(t.name) > maxNameLength:
		return found("", "Tiene %d caracteres.", "It has %d characters.", len(t.name))
	}
	return nil
}

func noRoomForServer(t *tool) []Finding {
	if len(t.name) < maxNameWithServer || refusedToolName(t) != nil {
		return nil
	}
	return found("", "Tiene %d caracteres.", "It has %d characters.", len(t.name))
}

func littleRoomForServer(t *tool) []Finding {
	room := maxNameWithServer - len(t.name)
	if room <= 0 || room >= roomForServer {
		return nil
	}
	return found("", "Caracteres que quedan para el nombre del servidor: %d.", "Characters left for the server's name: %d.", room)
}

func tooManyTools(list *List) []Finding {
	if len(list.tools) <= maxToolsInRequest {
		return nil
	}
	return found("", "Este servidor tiene %d.", "This server has %d.", len(list.tools))
}

func arrayWithoutItems(t *tool) (all []Finding) {
	for _, n := range t.schema.nodes {
		if s := asObject(n.value); hasType(s, "array") && s["items"] == nil && !s.has("$ref") && n.path != "" {
			all = append(all, Finding{Argument: n.path})
		}
	}
	return slices.Compact(all)
}

func rootUnion(t *tool) []Finding {
	for _, union := range unions {
		if t.schema.root.has(union) {
			return found("", "Su raíz tiene %s.", "Its root has %s.", union)
		}
	}
	return nil
}

func refusedPropertyName(t *tool) (all []Finding) {
	for _, a := range t.arguments {
		if others := otherCharacters(a.name, "_.-"); others != "" {
			all = append(all, found(a.path, "El nombre contiene %s.", "The name contains %s.", others)...)
		} else if a.name == "" || len(a.name) > maxNameLength {
			all = append(all, found(a.path, "El nombre tiene %d caracteres.", "The name has %d characters.", len(a.name))...)
		}
	}
	return all
}

func strayOutput(list *List) []Finding {
	if list.StrayOutput == "" {
		return nil
	}
	return found("", "Escribió %s.", "It wrote %s.", Excerpt(list.StrayOutput))
}

// lengthInJavaScript counts as the host that cuts a description does.
func lengthInJavaScript(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

func longDescription(t *tool) []Finding {
	if n := lengthInJavaScript(t.fields.text("description")); n > maxDescriptionLength {
		return found("", "Tiene %s caracteres.", "It has %s characters.", Figure(n))
	}
	return nil
}

func longInstructions(list *List) []Finding {
	if n := lengthInJavaScript(list.Instructions); n > maxDescriptionLength {
		return found("", "Sus instrucciones tienen %s caracteres.", "Its instructions have %s characters.", Figure(n))
	}
	return nil
}

func keywordsThatGeminiRefuses(list *List) []Finding {
	n := list.count(func(t *tool) bool {
		return slices.ContainsFunc(t.schema.nodes, func(n node) bool {
			return asObject(n.value).has("additionalProperties") || asObject(n.value).has("$schema")
		})
	})
	if n == 0 {
		return nil
	}
	return found("", "Herramientas que las tienen: %d de %d.", "Tools that have them: %d of %d.", n, len(list.tools))
}
