package play

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// connectBar gives the command that connects a real host to what the page shows.
func (p *Playground) connectBar() g.Node {
	lead := text.T("Conecta Claude Code a esta cocina", "Connect Claude Code to this kitchen")
	command := "claude mcp add --transport http tizon " + frames.ShellQuote(p.conn.Client.Server.MCP)
	if p.conn.Client.HasToken() {
		command += " --header " + frames.TokenHeader
	}
	if p.conn.Client.Server.InTab() {
		lead = text.T("Con Tizón instalado, mira en vivo las tramas de Claude Code", "With Tizón installed, watch Claude Code's frames live")
		command = "claude mcp add tizon -- tizon stdio --watch 127.0.0.1:3000"
	} else if p.watching {
		lead = text.T("Conecta Claude Code y sus tramas aparecerán aquí", "Connect Claude Code and its frames will show here")
	}
	return h.Div(h.Class("play-connect"), kit.Icon(kit.IconPlug), h.P(g.Text(lead)), h.Code(h.ID("connect-command"), kit.Verbatim(), g.Text(command)),
		kit.Button("quiet small", func() { p.copyText(command, text.T("Comando copiado.", "Command copied.")) },
			kit.Icon(kit.IconCopy), kit.T("Copiar", "Copy")))
}
