// Package replay takes a log out of the page, as a link or as a file, and brings one back.
// What is replayed goes to a fresh server in the tab, and never anywhere else.
package replay

import (
	"context"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
)

const (
	// loadCheck is how often a replay looks whether the tab's server has started.
	loadCheck = 50 * time.Millisecond
	// noticeDelay lets a subscription hear of the last request before it is closed.
	noticeDelay = 100 * time.Millisecond
)

// Buttons are Import, Export and Share, for the log of the connection in use.
func Buttons(a *app.App, selection *logview.Selection) g.Node {
	return g.Group{
		h.Label(h.Class("button quiet small"), kit.Icon(kit.IconUpload), kit.OptionalLabel("Importar", "Import"),
			kit.FileInput("import", func(file dom.File) { Import(a, selection, file) }, h.Accept(".jsonl,.ndjson,.json,.txt"))),
		kit.Button("quiet small", func() { export(a) }, h.ID("export"), kit.Icon(kit.IconDownload), kit.OptionalLabel("Exportar", "Export")),
		kit.Button("small", func() { share(a) }, h.ID("share"), kit.Icon(kit.IconLink), kit.T("Compartir", "Share")),
	}
}

// replayable returns the requests that were, or were not, imported. It leaves out
// those that never arrived or are not whole, and says whether there were any.
func replayable(log *frames.Log, imported bool) (requests []frames.Linked, partial bool) {
	var sent []*frames.Exchange
	for _, e := range log.Exchanges {
		switch {
		case e.Imported != imported, e.Transport == frames.PostMessage, e.IsWatchedEvent(), e.IsPractice():
		case e.Truncated || e.Answer.Outcome == frames.Failed:
			partial = true
		default:
			sent = append(sent, e)
		}
	}
	for i, e := range sent {
		requests = append(requests, frames.Linked{Request: e.Resendable(), StopAfter: sentWhileOpen(sent[i:])})
	}
	return requests, partial || log.Incomplete()
}

// sentWhileOpen counts the exchanges that began before the first of them was closed, if that
// is a closed subscription. Otherwise it returns 0.
func sentWhileOpen(exchanges []*frames.Exchange) int {
	first, n := exchanges[0], 1
	if first.Method != frames.Listen || first.Pending {
		return 0
	}
	closed := first.Started.Add(time.Duration(first.Millis * float64(time.Millisecond)))
	for n < len(exchanges) && !exchanges[n].Started.After(closed) {
		n++
	}
	return n
}

// Send starts the tab's server afresh and sends it requests, in order, until ctx ends. It
// leaves the client in the era that they ended in. It fails for a connection to any other server.
func Send(ctx context.Context, c *app.Connection, requests []frames.Linked) error {
	// If the server's module fails to load, a banner says so and offers to try again.
	for !c.Loaded() && ctx.Err() == nil {
		c.Client.Sleep(loadCheck)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err := c.Client.Reset(c.Monitor.Reread); err != nil {
		return err
	}
	closing := map[int][]*frames.Exchange{} // the subscriptions, by the request that they end after
	for i, r := range requests {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		c.Client.NextID()
		if e, last := c.Client.Send(r.Request), i+r.StopAfter-1; e.Pending && last >= i {
			closing[last] = append(closing[last], e)
		}
		for _, e := range closing[i] {
			c.Client.Sleep(noticeDelay)
			c.Client.Stop(e)
		}
	}
	c.Client.ResumeEra()
	return nil
}
