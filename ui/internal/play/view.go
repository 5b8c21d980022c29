package play

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/forms"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
	"github.com/tizon-mcp/tizon/ui/internal/replay"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (p *Playground) view() g.Node {
	v, panel, lesson := p.Visit, p.panel(), p.Guide.Lesson()
	var hints forms.Hints
	if panel.Hints != nil {
		hints = panel.Hints()
	}
	side := v.appOr(panel)
	return g.Group{p.Guide.Page(), h.Div(h.Class("play"),
		h.Div(h.Class("play-intro"),
			h.H2(kit.T("Haz de modelo", "Play the model")),
			h.P(kit.T("Llama al servidor y mira qué pasa.", "Call the server and see what happens.")),
			p.Guide.Bar()),
		v.jumpBar(side),
		h.Div(kit.Class("play-panels", kit.When(lesson != nil, "teaching"), kit.When(side.View == nil, "two")),
			lesson, v.Forms.View(hints, panel.Effect), v.log.View(p.logExtras(panel)), side.section()),
		v.connectBar(panel),
	)}
}

func (p *Playground) logExtras(panel Panel) logview.Extras {
	v := p.Visit
	live := h.Span(h.ID("watching"), h.Class("panel-status"), h.Span(kit.Class("dot", kit.When(v.Conn.Healthy(), "good"))), kit.T("en vivo", "live"))
	return logview.Extras{
		Actions: h.Div(h.Class("log-actions"), g.If(v.Feed.Watching, live), replay.Buttons(p.app, v.Selection)),
		Banner:  replay.ImportedBanner(v.Conn.Client.Log, p.replay),
		Lost:    v.Feed.Lost, Effect: panel.Effect,
		Action: func(e *frames.Exchange) g.Node {
			return g.Group{v.Forms.Tools.AnswerButton(e), g.Iff(panel.Action != nil, func() g.Node { return panel.Action(e) })}
		},
	}
}

const appPanel = "mcp-app"

// appOr returns a panel that shows the MCP App, if one is open, in place of another.
func (v *Visit) appOr(panel Panel) Panel {
	if v.Conn.Client.ShutOut {
		v.Apps.Close()
	}
	host := v.Apps.Host()
	if host == nil {
		return panel
	}
	return Panel{ID: appPanel, Title: func() string { return "App" }, View: func() (actions, body g.Node) {
		return kit.Button("quiet small", v.Apps.Close, h.ID("close-app"), h.Aria("label", text.T("Cerrar la App", "Close the App")), kit.Icon(kit.IconClose)), host.View()
	}}
}

func (panel Panel) section() g.Node {
	if panel.View == nil {
		return nil
	}
	actions, body := panel.View()
	return kit.Panel(panel.ID, panel.Title(), actions, body)
}

// jumpBar moves between the panels when they are stacked on a narrow screen.
func (v *Visit) jumpBar(side Panel) g.Node {
	jump := func(id, label string) g.Node {
		return kit.Button("quiet small", func() {
			v.app.Platform.JumpTo("#" + id + "-title")
			if id == side.ID && side.Mark != "" {
				v.app.Platform.Reveal(side.Mark)
			}
		}, h.Data("jump", id), g.Text(label))
	}
	return h.Div(h.Class("play-jump"),
		jump("tools", text.T("Servidor", "Server")),
		jump("frames", fmt.Sprintf("%s · %d", text.T("Tramas", "Frames"), len(v.Conn.Client.Log.Exchanges))),
		g.Iff(side.View != nil, func() g.Node { return jump(side.ID, side.Title()) }))
}

// ConnectCommand adds the server in use to Claude Code, under a name.
func (v *Visit) ConnectCommand(name string) string {
	c := v.Conn.Client
	address := text.T(c.Server.MCP, c.URL(frames.MCPPath)) // a server that translates speaks Spanish unless it is asked
	return "claude mcp add --transport http " + name + " " + frames.ShellQuote(address) + kit.When(c.HasToken(), " --header "+frames.TokenHeader)
}

// connectBar gives the command that connects a real host to what the page shows.
func (v *Visit) connectBar(panel Panel) g.Node {
	lead, command := text.T("Conecta Claude Code a este servidor", "Connect Claude Code to this server"), v.ConnectCommand(text.T("mi-servidor", "my-server"))
	if panel.Connect != nil {
		lead, command = panel.Connect()
	} else if v.Conn.Client.Server.InTab() {
		return nil // no other program can reach it
	}
	if v.Feed.Watching {
		lead = text.T("Conecta Claude Code y sus tramas aparecerán aquí", "Connect Claude Code and its frames will show here")
	}
	return h.Div(h.Class("play-connect"), kit.Icon(kit.IconPlug), h.P(g.Text(lead)), h.Code(h.ID("connect-command"), kit.Verbatim(), g.Text(command)),
		kit.Button("quiet small", func() { v.app.CopyText(command, text.T("Comando copiado.", "Command copied.")) },
			kit.Icon(kit.IconCopy), kit.T("Copiar", "Copy")))
}
