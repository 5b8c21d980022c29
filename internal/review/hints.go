package review

import "slices"

const (
	readingVerbs vocabulary = `get gets list lists read reads search searches find finds fetch fetches retrieve retrieves
		describe describes show shows count counts view return returns
		consultar consulta listar lista buscar busca obtener obtiene leer lee ver muestra devuelve`
	destroyingVerbs vocabulary = "delete destroy purge wipe erase terminate uninstall borrar eliminar"
	writingVerbs               = destroyingVerbs + ` create update write insert upsert edit modify set remove drop rename move send upload
		deploy install cancel revoke kill restart merge publish crear actualizar escribir enviar cancelar modificar`
	// A name such as delete_preview or update_status may only report on the change that it mentions.
	reportingWords vocabulary = `preview plan status history info details options check logs log validate estimate simulate
		dry draft docs help guide template example url link`
	// A tool may create a chart or remove a background, and only hand the result back.
	harmlessPhrases = `read only, does not, doesn t, without, preview, dry run, generate, generates, returns, return, render, renders,
		chart, image, text, string, devuelve, sin`
)

// noHints reports a tool that leaves a host to assume the worst. The other two hints
// mean nothing on a tool that only reads, and are not asked for.
func noHints(t *tool) []Finding {
	readOnly, saysReadOnly := t.hint("readOnlyHint")
	_, saysDestructive := t.hint("destructiveHint")
	if t.fields == nil || readOnly || saysDestructive || saysReadOnly && destroyingVerbs.in(t.nameWords) {
		return nil
	}
	return []Finding{{}}
}

// verb returns the word that says what a tool does: the first in its name that reads or writes.
func (t *tool) verb() string {
	i := slices.IndexFunc(t.nameWords, (readingVerbs + " " + writingVerbs).has)
	if i < 0 {
		return ""
	}
	return t.nameWords[i]
}

// isNamedAsAWrite is a first suspicion, which is enough to keep a probe away from a tool.
func (t *tool) isNamedAsAWrite() bool { return writingVerbs.has(t.verb()) }

func wrongHint(t *tool) []Finding {
	verb := t.verb()
	destructive, saysDestructive := t.hint("destructiveHint")
	writes := t.isNamedAsAWrite() && !readingVerbs.in(t.nameWords) && !reportingWords.in(t.nameWords) && !readingVerbs.has(first(t.summary)) &&
		(destroyingVerbs.has(verb) || !hasPhrase(t.summary, harmlessPhrases))
	switch {
	case t.isMarkedReadOnly() && writes:
		return found("", "Su nombre dice %q, y readOnlyHint es true.", "Its name says %q, and readOnlyHint is true.", verb)
	case t.isMarkedReadOnly() || !saysDestructive:
		return nil
	case !destructive && writes && destroyingVerbs.has(verb) && !hasPhrase(t.words, "trash, soft, restore, restored, reversible, undo, undone, papelera"):
		return found("", "Su nombre dice %q, y destructiveHint es false.", "Its name says %q, and destructiveHint is false.", verb)
	case destructive && t.onlyReads():
		return found("", "El nombre y la descripción son de una lectura, pero destructiveHint es true.", "The name and description are those of a read, but destructiveHint is true.")
	}
	return nil
}

// onlyReads reports whether the name and the description agree that a tool changes nothing.
func (t *tool) onlyReads() bool {
	const sideEffects = writingVerbs + " replace replaces clear clears pop removes deletes creates updates writes saves save marks consume consumes"
	return readingVerbs.has(t.verb()) && readingVerbs.has(first(t.summary)) && !sideEffects.in(t.nameWords, t.summary) && hatches(t) == nil
}
