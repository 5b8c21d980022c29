package screens

import (
	"slices"
	"strings"
)

// allergyStems mark a note as a matter of health, in Spanish or English.
var allergyStems = []string{"alerg", "allerg", "celiac", "celiaq", "coeliac", "gluten", "intoleran", "anafila", "anaphyla", "epipen"}

// isAllergy reports whether a note speaks of an allergy. It only chooses how
// loudly the note is shown: every note is shown.
func isAllergy(note string) bool {
	note = fold(note)
	return note != "" && slices.ContainsFunc(allergyStems, func(stem string) bool { return strings.Contains(note, stem) })
}
