package callview

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// outline draws a frame line by line. The protocol's own members of _meta are the same in
// every frame, so they are folded. They stay in the page, clipped out of sight, because a
// frame's text must be its whole JSON for whoever selects it or reads it by script.
func (c *Call) outline(lines []frames.OutlineLine) g.Node {
	var views g.Group
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		isMeta := line.Value == "{" && (line.Path == "/params/_meta" || line.Path == "/result/_meta")
		if !isMeta || c.ShowsMeta || c.notes[line.Path] {
			views = append(views, c.line(line, false, nil))
			continue
		}
		var members g.Group
		repeats, some, all := false, false, true
		for i++; lines[i].Depth > line.Depth; i++ {
			if member := lines[i]; member.Depth == line.Depth+1 && member.Name != "" {
				repeats = strings.HasPrefix(member.Name, `"io.modelcontextprotocol/`)
				some, all = some || repeats, all && repeats
			}
			members = append(members, c.line(lines[i], repeats, nil))
		}
		unfold := h.Button(h.Type("button"), kit.Class("json-unfold", kit.When(all, "whole")), h.Aria("label", text.T("Desplegar _meta", "Unfold _meta")),
			dom.Click(func() { c.toggleNote(line.Path) }))
		views = append(views, c.line(line, false, g.If(some, unfold)), members, c.line(lines[i], all, nil))
	}
	return views
}

// line draws its note from an attribute, so that the note is no part of the frame's text.
func (c *Call) line(line frames.OutlineLine, folded bool, after g.Node) g.Node {
	var name g.Node
	note := ""
	if line.Name != "" {
		prefix := line.Name[:strings.IndexByte(line.Name, '/')+1]
		name = h.Span(h.Class("json-name"), g.If(prefix != "", g.Group{g.Text(prefix), h.Wbr()}), g.Text(line.Name[len(prefix):]))
		note = fieldNotes.on(line.Path)
		if note != "" {
			name = h.Button(h.Type("button"), h.Class("json-name"), kit.Aria("expanded", c.notes[line.Path]),
				dom.Click(func() { c.toggleNote(line.Path) }), g.Text(line.Name))
		}
		name = g.Group{name, g.Text(": ")}
	}
	kind := "json-literal"
	switch line.Value[0] {
	case '"':
		kind = "json-string"
	case '{', '}', '[', ']':
		kind = kit.When(len(line.Value) > 2, "json-inline")
	}
	return h.Span(kit.Class("json-line depth-"+strconv.Itoa(min(line.Depth, 7)), kit.When(folded, "visually-hidden")),
		g.If(note != "" && c.notes[line.Path], h.Data("note", note)),
		name, h.Span(h.Class(kind), g.Text(line.Value)), g.If(line.Comma, g.Text(",")), after)
}

func (c *Call) toggleNote(path string) {
	c.notes[path] = !c.notes[path]
	if c.OnNote != nil {
		c.OnNote()
	}
}
