// Package review holds any MCP server's tools to what hosts accept, and to Tizón's
// design decisions. The command, the page and Tizón's own design test all use it.
//
// It reads raw JSON, because a typed client drops the very faults that it looks for.
// A false alarm costs more than a miss, so a rule stays silent where it is unsure.
package review

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/tokens"
)

// A Level says how much a finding matters.
type Level string

// The levels, worst first.
const (
	Refused Level = "refused" // the specification forbids it, or a named host refuses it
	Design  Level = "design"  // it goes against one of Tizón's decisions
	Note    Level = "note"    // a host cuts or ignores it, or it is a figure worth knowing
)

// A Rule is one row of [Rules].
type Rule struct {
	ID        string
	Level     Level
	Why, Fix  lang.Text
	Source    string // the address of the specification, report or decision behind it; a decision's is relative to the site
	Challenge string // the lab's challenge that teaches it, if there is one

	// A rule looks at each tool, or at the whole list. One with neither judges a probe.
	eachTool  func(*tool) []Finding
	wholeList func(*List) []Finding
}

// A Finding is one place where a rule is broken. Tool and Argument are the server's own
// text: show them through [Printable]. Both are empty if it concerns the whole server.
type Finding struct {
	Tool, Argument string
	Detail         lang.Text // what is wrong here, if the rule's Why does not say it all
}

// A Group is a rule and the places where it is broken, in the order of the list.
type Group struct {
	*Rule
	Findings []Finding
}

// A Cost is the size of a definition, or of all of them, as compact JSON.
type Cost struct {
	Tool          string
	Bytes, Tokens int
	// ModelTokens leaves out what is meant for the host, such as hints, icons and the
	// output schema. It counts the name, the description and the input schema.
	ModelTokens int
}

// An Omission is something that a review did not look at.
type Omission struct {
	What      lang.Text
	Challenge string
}

// A Report is the review of one server.
type Report struct {
	Total     Cost
	Costs     []Cost  // one for each tool, the dearest first
	Groups    []Group // worst first
	Omissions []Omission
}

// Review applies the rules to a list, and to the probes that were sent, if any.
func Review(list *List, probes ...Probe) *Report {
	report := &Report{Omissions: omissions(list, len(probes) > 0)}
	report.Total, report.Costs = costs(list)
	probed := judgeProbes(probes)
	for i := range Rules {
		rule := &Rules[i]
		if findings := append(rule.apply(list), probed[rule.ID]...); len(findings) > 0 {
			report.Groups = append(report.Groups, Group{rule, findings})
		}
	}
	return report
}

func (r *Rule) apply(list *List) (findings []Finding) {
	if r.wholeList != nil {
		findings = r.wholeList(list)
	}
	if r.eachTool != nil {
		for _, t := range list.tools {
			for _, finding := range r.eachTool(t) {
				finding.Tool = t.label
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// Count returns how many findings have a level.
func (r *Report) Count(level Level) (n int) {
	for _, group := range r.Groups {
		if group.Level == level {
			n += len(group.Findings)
		}
	}
	return n
}

func costs(list *List) (total Cost, byTool []Cost) {
	total.Bytes = len("[]") + max(0, len(list.tools)-1) // the brackets and commas around the tools
	for _, t := range list.tools {
		forModel := maps.Clone(t.fields)
		maps.DeleteFunc(forModel, func(key string, _ any) bool { return key != "name" && key != "description" && key != "inputSchema" })
		// Tokens are counted on the decoded text: a model reads "ñ", however the server escaped it.
		cost := Cost{t.label, len(t.json), tokens.Estimate(protocol.JSON(t.fields)), tokens.Estimate(protocol.JSON(forModel))}
		total.Bytes += cost.Bytes
		total.Tokens += cost.Tokens
		total.ModelTokens += cost.ModelTokens
		byTool = append(byTool, cost)
	}
	slices.SortStableFunc(byTool, func(a, b Cost) int { return cmp.Compare(b.ModelTokens, a.ModelTokens) })
	return total, byTool
}

func omissions(list *List, probed bool) (all []Omission) {
	add := func(challenge string, what lang.Text) { all = append(all, Omission{what, challenge}) }
	if list.HasMorePages {
		add("", lang.T("El resto de la lista: tiene más páginas.", "The rest of the list: it has more pages."))
	}
	if n := list.count(func(t *tool) bool { return t.description != "" && list.languageOf(t) == unknownLanguage }); n > 0 {
		add("", lang.F("La redacción de las descripciones que no se reconocieron como inglés ni español (%d).",
			"The wording of descriptions that were not recognised as English or Spanish (%d).", n))
	}
	if n := list.count(func(t *tool) bool { return t.schema.unfollowed }); n > 0 {
		add("", lang.F("Partes de esquemas (%d) que están muy hondas, o tras un $ref que no es un puntero local.",
			"Parts of schemas (%d) that lie very deep, or behind a $ref that is not a local pointer.", n))
	}
	if probed {
		add("text", lang.T("Las respuestas a llamadas reales: si son texto para leer o un volcado de JSON.",
			"The answers to real calls: whether they are text to read or a dump of JSON."))
		add("honest", lang.T("Las herramientas que escriben: si alguna dice que hizo lo que no hizo.",
			"The tools that write: whether one claims what it did not do."))
	} else {
		add("text", lang.T("Las respuestas: si son breves y legibles. No se llamó a ninguna herramienta.",
			"Answers: whether they are short and readable. No tool was called."))
		add("errors", lang.T("Los errores: si enseñan a corregir la llamada. tizon review --probe prueba algunos.",
			"Errors: whether they teach how to correct a call. tizon review --probe tries some."))
		add("honest", lang.T("Si las pistas son ciertas, y si alguna llamada finge un éxito.",
			"Whether the hints are true, and whether a call fakes a success."))
	}
	add("", lang.T("Recursos, prompts, autorización y seguridad.", "Resources, prompts, authorization and security."))
	return all
}
