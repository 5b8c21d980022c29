package board

import (
	"context"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// rewindButton is offered for an exchange that the tab's kitchen can be taken back to.
func (p *panel) rewindButton(e *frames.Exchange) g.Node {
	log := p.app.Client.Log.Exchanges
	return g.If(p.app.Client.Server.InTab() && !e.Imported && e.After > 0 && e != log[len(log)-1],
		logview.Action("rewind", func() { p.rewind(e) }, kit.IconUndo, text.T("Rebobinar", "Rewind"),
			text.T("Deja la cocina como quedó tras esta llamada", "Leave the kitchen as it was after this call")))
}

func (p *panel) rewind(e *frames.Exchange) {
	p.playground.Guide.Close()
	v := p.playground.Visit
	v.StartJob("rewind", func(context.Context) error {
		if err := v.Conn.Client.Rewind(e, v.Conn.Monitor.Reread); err != nil {
			return err
		}
		p.app.Notify(text.F("La cocina está como quedó tras la llamada %d.", "The kitchen is as call %d left it.", e.N))
		p.app.Platform.Focus(logview.Head(e))
		return nil
	})
}

func (p *panel) reset() {
	p.playground.Guide.Close()
	v := p.playground.Visit
	v.StartJob("reset", func(context.Context) error {
		p.suggested = suggestions{} // the fresh board brings new ones
		if err := v.Conn.Client.Reset(v.Conn.Monitor.Reread); err != nil {
			return err
		}
		v.ListNow()
		return nil
	})
}
