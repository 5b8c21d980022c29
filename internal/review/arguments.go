package review

// This file holds the checks of whether a model can tell what to send.

import (
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// undeclaredRequired finds a name in "required" that no schema of the same object declares.
// One branch of a union may require what another declares, or what a reference leads to.
func undeclaredRequired(t *tool) (all []Finding) {
	byPath := map[string]shapes{}
	for _, n := range t.schema.nodes {
		if len(byPath[n.path]) < maxShapes {
			byPath[n.path] = append(byPath[n.path], t.schema.shapesOf(n.value)...)
		}
	}
	reported := map[string]bool{}
	for _, n := range t.schema.nodes {
		required, shapes := asObject(n.value).list("required"), byPath[n.path]
		// A nested object with no "properties" is a free document, which may still require a key.
		if required == nil || !t.schema.listsEveryField(shapes) || n.path != "" && shapes.with("properties") == nil {
			continue
		}
		for _, item := range required {
			name, isName := item.(string)
			declares := func(s object) bool { return s.object("properties").has(name) }
			if path := join(n.path, name); isName && !reported[path] && !slices.ContainsFunc(shapes, declares) {
				reported[path], all = true, append(all, Finding{Argument: path})
			}
		}
	}
	return all
}

// listsEveryField reports whether an object's shapes were all read, and provide for no field
// beyond those in their "properties".
func (s *schema) listsEveryField(all shapes) bool {
	return len(all) < maxShapes && !slices.ContainsFunc(all, func(shape object) bool {
		admits := func(keyword string) bool { return shape.has(keyword) && shape[keyword] != false }
		return shape.has("$ref") && s.resolve(protocol.Clip(shape.text("$ref"), maxPointer)) == nil ||
			slices.ContainsFunc([]string{"additionalProperties", "unevaluatedProperties", "patternProperties", "if", "dependentSchemas", "dependencies", "$dynamicRef"}, admits)
	})
}

// undescribedArguments passes over an argument that explains itself in another way:
// by listing its values, by having fields of its own, or in the tool's description.
func undescribedArguments(t *tool) (all []Finding) {
	for _, a := range t.arguments {
		shapes := slices.Concat(a.shapes, a.itemShapes)
		switch {
		case shapes.areClosed() || shapes.declareFields() || t.explains(a.name):
		case a.description() == "":
			all = append(all, Finding{Argument: a.path})
		case a.isOnlyNamedBy(a.shapes.description()) && a.isOnlyNamedBy(a.itemShapes.description()):
			all = append(all, found(a.path, "La descripción solo repite el nombre.", "The description only repeats the name.")...)
		}
	}
	return all
}

// isOnlyNamedBy reports whether a description adds nothing to the name, as "The book ID" for book_id.
func (a argument) isOnlyNamedBy(description string) bool {
	return description == "" || strings.Join(plainly(words(description)), "") == strings.Join(plainly(nameWords(a.name)), "")
}

// explains reports whether the description speaks of an argument by name, as a docstring does.
func (t *tool) explains(name string) bool {
	description := protocol.Clip(t.description, maxWording)
	if !strings.Contains(description, name) {
		return false
	}
	return len(nameWords(name)) > 1 || slices.ContainsFunc(
		[]string{":", " (", " -", "=", "`", "'", `"`, "*", " parameter", " argument"},
		func(mark string) bool { return strings.Contains(description, name+mark) })
}

// unnamedFields finds an open object whose description speaks of fields in stock words alone, as
// "Any fields to change" does. Any other word may name a field, or a format that a model knows.
func unnamedFields(t *tool) (all []Finding) {
	const (
		fields vocabulary = "fields properties attributes campos propiedades atributos"
		stock             = fields + ` a an the any all other new updated json object data with of containing to be and or their values set change changed update modify
			un el los las objeto con de que para y o sus valores cambiar actualizar modificar`
	)
	for _, a := range t.arguments {
		if !a.takesDocument() || len(a.shapes.with("additionalProperties").object("additionalProperties")) > 0 || t.explains(a.name) {
			continue
		}
		hasHelp := slices.ContainsFunc([]string{"examples", "example", "propertyNames", "patternProperties"}, func(keyword string) bool { return a.shapes.with(keyword) != nil })
		if text := words(a.description()); !hasHelp && fields.in(text) && !slices.ContainsFunc(text, func(word string) bool { return !stock.has(word) }) {
			all = append(all, Finding{Argument: a.path})
		}
	}
	return all
}
