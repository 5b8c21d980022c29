package review

// This file holds the words of a report that the command and the page share.

import (
	"strconv"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// Size says how large the list is.
func (r *Report) Size() lang.Text {
	tools := lang.F("%s herramientas", "%s tools", Figure(len(r.Costs)))
	if len(r.Costs) == 1 {
		tools = lang.T("1 herramienta", "1 tool")
	}
	return lang.F("%s, %s bytes, unos %s tokens. El modelo lee unos %s: nombres, descripciones y esquemas de entrada.",
		"%s, %s bytes, about %s tokens. A model reads about %s: names, descriptions and input schemas.",
		tools, Figure(r.Total.Bytes), Rough(r.Total.Tokens), Rough(r.Total.ModelTokens))
}

// Verdict counts the findings. There is no score.
func (r *Report) Verdict() lang.Text {
	if len(r.Groups) == 0 {
		return lang.T("Ninguna regla encontró nada.", "No rule found anything.")
	}
	return lang.F("Rechazos de la especificación o de un host: %d. Diseño: %d. Notas: %d.",
		"Refused by the specification or a host: %d. Design: %d. Notes: %d.", r.Count(Refused), r.Count(Design), r.Count(Note))
}

// Dearest returns the five costs that a short report names, how many other tools there are, and
// what a model reads of those. It names a sixth rather than hide a single tool.
func (r *Report) Dearest() (named []Cost, others, theirTokens int) {
	const shown = 5
	if len(r.Costs) <= shown+1 {
		return r.Costs, 0, 0
	}
	for _, cost := range r.Costs[shown:] {
		theirTokens += cost.ModelTokens
	}
	return r.Costs[:shown], len(r.Costs) - shown, theirTokens
}

// A Repeat is the places of a rule of which the same is said.
type Repeat struct {
	Detail lang.Text
	Places []string // printable, as "tool" or "tool.argument"; "" for the whole server
}

// Repeats gathers the findings that have the same detail.
func (g Group) Repeats() (all []Repeat) {
	index := map[lang.Text]int{}
	for _, f := range g.Findings {
		i, seen := index[f.Detail]
		if !seen {
			i = len(all)
			index[f.Detail], all = i, append(all, Repeat{Detail: f.Detail})
		}
		place := Printable(f.Tool, maxPathStep)
		if f.Argument != "" {
			place += "." + Printable(f.Argument, 2*maxPathStep)
		}
		all[i].Places = append(all[i].Places, place)
	}
	return all
}

// Rough writes an estimate with two significant digits.
func Rough(n int) string {
	unit := 1
	for n >= 100*unit {
		unit *= 10
	}
	return Figure((n + unit/2) / unit * unit)
}

// Figure writes a count with commas between its thousands.
func Figure(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
