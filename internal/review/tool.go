package review

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// maxWording is how much of a description the rules about wording read.
const maxWording = 8 << 10

// A tool is one entry of a list, however malformed, with what several rules need of it.
type tool struct {
	json   string
	fields object // nil if the entry is not an object
	label  string // its name, or its place in the list if it has none

	name, description string
	nameWords, words  []string
	summary           []string // the words of the description's first sentence
	language          languageCues

	schema    schema
	arguments []argument
	near      [][]argument // see nearArguments
}

func newTool(definition json.RawMessage, place int) *tool {
	t := &tool{json: compact(definition)}
	decoder := json.NewDecoder(strings.NewReader(t.json))
	decoder.UseNumber()           // a number too large for a float is no reason to stop
	_ = decoder.Decode(&t.fields) // the rule malformed-tool reports what is not an object

	t.name, t.description = t.fields.text("name"), strings.TrimSpace(t.fields.text("description"))
	if t.label = t.name; t.name == "" {
		t.label = "#" + strconv.Itoa(place)
	}
	t.nameWords = nameWords(t.name)
	t.words = words(protocol.Clip(t.description, maxWording))
	t.summary = words(firstSentence(t.description))
	t.language = cuesOf(t.words)
	t.schema = walk(t.fields.object("inputSchema"))
	t.arguments = t.schema.argumentsOf(t.schema.root, "")
	t.near = t.nearArguments()
	return t
}

// nearArguments returns a tool's arguments, and then the fields of each, since many
// servers wrap theirs in one object. What lies deeper is a setting in a typed document.
func (t *tool) nearArguments() [][]argument {
	all, room := [][]argument{t.arguments}, 512
	add := func(parent object, path string) {
		if size := len(parent.object("properties")) + len(parent.list("required")); size > 0 && size <= room {
			all, room = append(all, t.schema.argumentsOf(parent, path)), room-size
		}
	}
	if len(t.arguments) == 0 { // a root that is only a union or a reference
		for _, branch := range t.schema.shapesOf(map[string]any(t.schema.root)) {
			add(branch, "")
		}
	}
	for _, a := range t.arguments {
		add(a.shapes.with("properties"), a.path)
		add(a.itemShapes.with("properties"), a.path+"[]")
	}
	return all
}

// hint returns one of the tool's annotations, and whether it is set.
func (t *tool) hint(name string) (value, set bool) {
	value, set = t.fields.object("annotations")[name].(bool)
	return value, set
}

func (t *tool) isMarkedReadOnly() bool {
	readOnly, _ := t.hint("readOnlyHint")
	return readOnly
}

// An object is a decoded JSON object. A member that is absent, or of another type
// than the one asked for, reads as empty.
type object map[string]any

func asObject(value any) object {
	members, _ := value.(map[string]any)
	return members
}

func (o object) object(key string) object { return asObject(o[key]) }

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

func (o object) list(key string) []any {
	items, _ := o[key].([]any)
	return items
}

func (o object) has(key string) bool {
	_, ok := o[key]
	return ok
}

// kindOf returns the JSON type of a decoded value.
func kindOf(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case bool:
		return "boolean"
	case string:
		return "string"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "number"
}
