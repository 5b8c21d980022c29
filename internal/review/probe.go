package review

import (
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/tokens"
)

// nonsense is the value that a probe sends where it wants to be wrong. It says who sent it.
const nonsense = "tizon-review-probe"

// A Probe is a call that tests how a tool answers a mistake. The caller makes it, and fills in Answer.
type Probe struct {
	Tool      string
	Arguments map[string]any
	Schema    map[string]any // the tool's input schema, for the headers that a call may need
	// Fault is the argument that is missing or wrong. It is empty for a tool that
	// requires nothing, where a call with no arguments is a good one.
	Fault  string
	Answer Answer

	tool *tool
}

// An Answer is what a model would read after a call.
type Answer struct {
	Text    string
	IsError bool // the result says so, or the reply is a JSON-RPC error
}

// Probes returns at most two calls for each tool that is marked read-only: one with
// nothing, and one with a wrong value. A hint may be false, so it leaves out hatches and
// tools whose names say that they write, and returns those names too.
func (l *List) Probes() (probes []Probe, distrusted []string) {
	// A call goes by name, so every tool of that name must be safe.
	unsafe := map[string]bool{}
	for _, t := range l.tools {
		unsafe[t.name] = unsafe[t.name] || !t.isMarkedReadOnly() || t.isNamedAsAWrite() || hatches(t) != nil
	}
	for _, t := range l.tools {
		switch {
		case !t.isMarkedReadOnly() || t.name == "" || t.fields.object("execution").text("taskSupport") == "required":
		case unsafe[t.name]:
			distrusted = append(distrusted, t.name)
		default:
			probes = append(probes, t.probes()...)
		}
	}
	return probes, distrusted
}

func (t *tool) probes() []Probe {
	empty := Probe{Tool: t.name, Arguments: map[string]any{}, Schema: t.schema.root, tool: t}
	wrong := empty
	wrong.Arguments = map[string]any{}
	for _, a := range t.arguments {
		if a.required {
			wrong.Arguments[a.name] = a.plausibleValue()
			if empty.Fault == "" && a.shapes.with("default") == nil {
				empty.Fault = a.name
			}
		}
	}
	// The clearest mistake comes first: a word that is not among the choices, then a word
	// for a number or a boolean, and last an object for a text or a list.
	for _, mistake := range []struct {
		fits  func(shapes) bool
		value any
	}{
		{func(s shapes) bool { return len(s) == 1 && s.areClosed() }, nonsense},
		{func(s shapes) bool {
			return (s.allow("integer") || s.allow("number") || s.allow("boolean")) && !s.allow("string")
		}, nonsense},
		{func(s shapes) bool { return (s.allow("string") || s.allow("array")) && !s.allow("object") }, map[string]any{nonsense: true}},
	} {
		if i := slices.IndexFunc(t.arguments, func(a argument) bool { return mistake.fits(a.shapes) }); i >= 0 {
			wrong.Fault = t.arguments[i].name
			wrong.Arguments[wrong.Fault] = mistake.value
			return []Probe{empty, wrong}
		}
	}
	return []Probe{empty}
}

// plausibleValue has the argument's type, so that a probe makes only one mistake of form.
func (a argument) plausibleValue() any {
	if choices := a.shapes.with("enum").list("enum"); len(choices) > 0 {
		return choices[0]
	}
	switch {
	case a.shapes.allow("integer") || a.shapes.allow("number"):
		return 1
	case a.shapes.allow("boolean"):
		return false
	case a.shapes.allow("array"):
		return []any{}
	case a.shapes.allow("object"):
		return map[string]any{}
	}
	return "example"
}

// judgeProbes returns findings by the id of their rule.
func judgeProbes(probes []Probe) map[string][]Finding {
	all := map[string][]Finding{}
	add := func(rule string, p Probe, detail lang.Text) {
		all[rule] = append(all[rule], Finding{p.Tool, p.Fault, detail})
	}
	for _, p := range probes {
		if n := tokens.Estimate(p.Answer.Text); n > maxAnswerTokens {
			add("long-output", p, lang.F("Respondió con unos %s tokens.", "It answered with about %s tokens.", Rough(n)))
		}
		mistake := lang.T("Sin él", "Without it")
		_, wasSent := p.Arguments[p.Fault]
		if wasSent {
			mistake = lang.T("Con un valor absurdo", "With a nonsense value")
		}
		switch answer := Excerpt(p.Answer.Text); {
		case p.Fault == "":
		case p.Answer.IsError && p.teachesNothing():
			add("bare-error", p, lang.F("%s, el error fue %s.", "%s, the error was %s.", mistake, answer))
		case !p.Answer.IsError && (!wasSent || !p.ownsUp()):
			add("false-success", p, lang.F("%s, respondió sin isError: %s.", "%s, it answered without isError: %s.", mistake, answer))
		}
	}
	return all
}

// ownsUp reports whether a success at least shows the wrong value, as "No shelf is called …" does.
func (p Probe) ownsUp() bool {
	return strings.Contains(p.Answer.Text, nonsense) && first(words(protocol.Clip(p.Answer.Text, 20))) != "error"
}

// teachesNothing reports an error that names no argument, and is a crash or only stock
// words. Any other error may be about something real, such as a missing credential.
func (p Probe) teachesNothing() bool {
	const stock vocabulary = `error errors err invalid bad wrong request input argument arguments parameter parameters params param value
		failed failure fail internal server unexpected unknown exception occurred something went not found no an a the has with
		for in while tool call calling executing execution mcp http status code message detail validation missing required
		ok false success please try again later unprocessable entity api response returned
		de la el en solicitud petición inválida inválido inválidos argumentos interno falló encontrado encontrada`
	text := words(protocol.Clip(p.Answer.Text, maxWording))
	if slices.Contains(text, strings.ToLower(p.Fault)) || strings.Contains(p.Answer.Text, p.Fault) && len(nameWords(p.Fault)) > 1 {
		return false
	}
	if hasPhrase(text, "traceback, nonetype, nullpointerexception, nil pointer, cannot read properties, is not a function, is not iterable, interface conversion") {
		return true
	}
	name := words(p.tool.name)
	return !slices.ContainsFunc(text, func(word string) bool {
		return !stock.has(word) && !slices.Contains(name, word) && strings.Trim(word, "0123456789") != ""
	})
}
