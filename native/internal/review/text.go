package review

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/internal/lang"
	rules "github.com/tizon-mcp/tizon/internal/review"
)

const width = 100

// Text returns the report for a person: short, and worst first.
func (o *Outcome) Text() string {
	var out page
	out.paragraph("", o.Size().EN)
	out.paragraph("", o.Verdict().EN)
	for _, group := range o.Groups {
		out.heading("%s  %s (%d)", strings.ToUpper(string(group.Level)), group.ID, len(group.Findings))
		out.paragraph("  ", group.Why.EN)
		out.places(group)
		out.paragraph("  ", "What to do: "+group.Fix.EN)
		out.paragraph("  ", "Source: "+sourceOf(group))
	}
	if len(o.Costs) > 0 {
		out.heading("COST in every conversation that loads the list, in estimated tokens")
		named, others, theirTokens := o.Dearest()
		for _, cost := range named {
			out.line("  %7s  %s", rules.Rough(cost.ModelTokens), rules.Printable(cost.Tool, 128))
		}
		if others > 0 {
			out.line("  %7s  the other %d tools", rules.Rough(theirTokens), others)
		}
	}
	if len(o.Calls) > 0 {
		out.heading("CALLED (%d)", len(o.Calls))
	}
	for _, call := range o.Calls {
		arguments, _ := json.Marshal(call.Arguments) // they were sent as JSON
		ending := call.Problem
		if ending == "" {
			ending = fmt.Sprintf("%s, %s bytes", call.Result, rules.Figure(call.Bytes))
		}
		out.line("  %s %s: %s", rules.Printable(call.Tool, 128), rules.Printable(string(arguments), 200), ending)
	}
	out.heading("NOT LOOKED AT")
	for _, omission := range o.Omissions {
		out.paragraph("  - ", omission.What.EN)
	}
	return out.String()
}

type page struct{ strings.Builder }

func (p *page) line(format string, args ...any)    { fmt.Fprintf(p, format+"\n", args...) }
func (p *page) heading(format string, args ...any) { p.line("\n"+format, args...) }

// paragraph wraps text after a prefix, and indents its other lines as far.
func (p *page) paragraph(prefix, text string) {
	line := prefix
	for i, word := range strings.Fields(text) {
		switch {
		case i == 0:
			line += word
		case utf8.RuneCountInString(line+word) >= width:
			p.line("%s", line)
			line = strings.Repeat(" ", len(prefix)) + word
		default:
			line += " " + word
		}
	}
	p.line("%s", line)
}

// places lists where a rule is broken. Only a refusal or a hatch is worth a long list.
func (p *page) places(group rules.Group) {
	left := 12
	if group.Level == rules.Refused || group.ID == "hatch" {
		left = 60
	}
	hidden := len(group.Findings)
	if hidden == left+1 { // to name the last one is shorter than to count it
		left++
	}
	for _, repeat := range group.Repeats() {
		places := repeat.Places[:min(len(repeat.Places), left)]
		if len(places) == 0 {
			break
		}
		left, hidden = left-len(places), hidden-len(places)
		text := strings.Join(places, ", ")
		if text != "" && repeat.Detail != (lang.Text{}) {
			text += ": "
		}
		p.paragraph("    - ", text+repeat.Detail.EN)
	}
	if hidden > 0 {
		p.line("    - and %d more, which --json lists", hidden)
	}
}

// sourceOf says where a rule comes from. The manual has no public address, but every tizon holds it.
func sourceOf(group rules.Group) string {
	if strings.HasPrefix(group.Source, "https://") {
		return group.Source
	}
	return `Tizón's manual, which "tizon serve" has at /` + group.Source
}
