package review

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// The bounds that keep a hostile schema cheap to read.
const (
	maxSchemaDepth = 64
	maxShapes      = 16
	maxPathStep    = 128
	maxPath        = 512
	maxPointer     = 1024
)

var unions = []string{"anyOf", "oneOf", "allOf"}

// A schema is a tool's input schema, with every subschema that can be reached from its root.
type schema struct {
	root       object
	nodes      []node
	dangling   []reference // that lead nowhere
	circular   []reference // that lead back to themselves with no property or item between
	recursive  []reference // that lead back to themselves, as those of a tree do
	unfollowed bool        // some part was too deep, or behind a reference that is not a local pointer
}

// A node is a subschema. Its path names the argument that it describes, as in "files[].name".
type node struct {
	path  string
	value any
}

type reference struct{ path, target string }

// A walker visits the target of each reference once, so no schema can make it loop or multiply.
type walker struct {
	schema
	open map[string]string // the references being followed, and the path at which each was met
	seen map[string]bool
}

func walk(root object) schema {
	if root == nil {
		return schema{}
	}
	w := walker{schema{root: root}, map[string]string{"#": ""}, map[string]bool{}}
	w.visit(map[string]any(root), "", 0)
	return w.schema
}

func (w *walker) visit(value any, path string, depth int) {
	if depth > maxSchemaDepth || len(path) > maxPath {
		w.unfollowed = true
		return
	}
	w.nodes = append(w.nodes, node{path, value})
	s := asObject(value)
	properties := s.object("properties")
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		w.visit(properties[name], join(path, name), depth+1)
	}
	if extra := s["additionalProperties"]; asObject(extra) != nil {
		w.visit(extra, join(path, "*"), depth+1)
	}
	if items := s["items"]; asObject(items) != nil {
		w.visit(items, path+"[]", depth+1)
	}
	for _, item := range slices.Concat(s.list("prefixItems"), s.list("items")) {
		w.visit(item, path+"[]", depth+1)
	}
	for _, union := range unions {
		for _, branch := range s.list(union) {
			w.visit(branch, path, depth+1)
		}
	}
	if target := s.text("$ref"); target != "" {
		w.follow(reference{path, target}, depth)
	}
}

func (w *walker) follow(ref reference, depth int) {
	openedAt, isOpen := w.open[ref.target]
	switch {
	case isOpen && openedAt == ref.path:
		w.circular = append(w.circular, ref)
	case isOpen:
		w.recursive = append(w.recursive, ref)
	case !strings.HasPrefix(ref.target, "#/"):
		w.unfollowed = true
	case !w.seen[ref.target]:
		w.seen[ref.target] = true
		target := w.resolve(ref.target)
		if target == nil {
			w.dangling = append(w.dangling, ref)
			return
		}
		w.open[ref.target] = ref.path
		w.visit(target, ref.path, depth+1)
		delete(w.open, ref.target)
	}
}

// resolve returns what a local JSON pointer leads to, or nil.
func (s *schema) resolve(pointer string) any {
	pointer, local := strings.CutPrefix(pointer, "#/")
	if !local {
		return nil
	}
	if decoded, err := url.PathUnescape(pointer); err == nil {
		pointer = decoded
	}
	var value any = map[string]any(s.root)
	for step := range strings.SplitSeq(pointer, "/") {
		items, _ := value.([]any)
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			value = items[i]
		} else {
			value = asObject(value)[strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")]
		}
	}
	return value
}

func join(path, name string) string {
	if path == "" {
		return protocol.Clip(name, maxPathStep)
	}
	return path + "." + protocol.Clip(name, maxPathStep)
}

func hasType(s object, name string) bool {
	types := s.list("type")
	return s.text("type") == name || slices.Contains(types[:min(len(types), maxShapes)], any(name))
}

// An argument is one property of an object.
type argument struct {
	name, path string
	required   bool
	// shapes are its own schema and those that it names through references and unions.
	// An optional string, for example, is often a union of a string and null.
	shapes, itemShapes shapes
}

type shapes []object

// argumentsOf returns the properties of an object's schema, by name.
func (s *schema) argumentsOf(parent object, path string) (all []argument) {
	required := map[string]bool{}
	for _, item := range parent.list("required") {
		if name, ok := item.(string); ok {
			required[name] = true
		}
	}
	properties := parent.object("properties")
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		a := argument{name: name, path: join(path, name), required: required[name], shapes: s.shapesOf(properties[name])}
		a.itemShapes = s.shapesOf(a.shapes.with("items")["items"])
		all = append(all, a)
	}
	return all
}

func (s *schema) shapesOf(value any) (all shapes) {
	add := func(value any) {
		if shape := asObject(value); shape != nil && len(all) < maxShapes {
			all = append(all, shape)
		}
	}
	add(value)
	for i := 0; i < len(all); i++ { //nolint:intrange // the list grows while it is read
		add(s.resolve(protocol.Clip(all[i].text("$ref"), maxPointer)))
		for _, union := range unions {
			branches := all[i].list(union)
			for _, branch := range branches[:min(len(branches), maxShapes)] {
				add(branch)
			}
		}
	}
	return all
}

// with returns the first shape that has a keyword, or nil.
func (all shapes) with(keyword string) object {
	for _, shape := range all {
		if shape.has(keyword) {
			return shape
		}
	}
	return nil
}

func (all shapes) allow(typeName string) bool {
	return slices.ContainsFunc(all, func(s object) bool { return hasType(s, typeName) })
}

func (all shapes) description() string {
	return strings.TrimSpace(protocol.Clip(all.with("description").text("description"), maxWording))
}

// areClosed reports whether the schema lists the values that it takes.
func (all shapes) areClosed() bool { return all.with("enum") != nil || all.with("const") != nil }

// declareFields reports whether the schema is of an object that says which fields it has.
func (all shapes) declareFields() bool {
	s := all.with("properties")
	return len(s.object("properties")) > 0 || s["additionalProperties"] == false
}

func (a argument) description() string {
	if own := a.shapes.description(); own != "" {
		return own
	}
	return a.itemShapes.description()
}
