// Package apphost runs an MCP App in the page, as a host such as Claude does. It
// reads the App's HTML from the server, shows it in a sandboxed frame, answers
// its postMessage requests through the page's client, and logs them all.
//
// Call the tool first, inside [platform.Platform.Go], and then open its App:
//
//	call := c.Call("tools/call", frames.ToolParams("list_orders", nil))
//	host, err := apphost.Open(p, c, "ui://shop/orders", call)
//
// Render host.View() for as long as the App should run. Then call host.Close, and go on
// rendering it until host.IsGone. Keep the view under the same parents: a frame that is
// moved starts again.
//
// The frame has no origin, so it cannot reach the page or its tokens. Its document
// is a srcdoc, which needs no network and inherits the page's content policy. That
// policy allows one inline script and one style, by their hashes: those of this
// build's App. Any other App stays blank, and the view says why.
//
// In one thing this host departs from the specification of MCP Apps, so do not copy it to
// run other people's Apps. A host that is a web page must put a sandbox proxy, served from
// a second origin, between itself and the App. This page must work as one static folder and
// offline, where there is no second origin.
package apphost

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	mediaType = "text/html;profile=mcp-app"
	// framePolicy applies on top of the page's, and takes away the network.
	framePolicy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">`

	// The frame's height in pixels. A taller App scrolls inside it.
	minHeight, maxHeight = 120, 640
	// startPatience is how long an App may be silent before the view says so.
	startPatience = 15 * time.Second
	// teardownPatience is how long an App may take to tidy up before its frame is removed.
	teardownPatience = time.Second
)

// Capability tells a server that its client can show Apps.
var Capability = frames.Member{Name: "extensions", Value: fields{"io.modelcontextprotocol/ui": fields{"mimeTypes": []string{mediaType}}}}

// A Host is one App, running.
type Host struct {
	// Read is the resources/read that brought the App.
	Read *frames.Exchange
	// OnCall, if set, is called with each tools/call that the App has had its host make.
	OnCall func(*frames.Exchange)

	platform platform.Platform
	client   *client.Client
	call     *frames.Exchange
	id       string
	document g.Node
	running  context.Context // ends when the frame may be removed
	stop     context.CancelFunc

	greeting    *frames.Exchange // the App's ui/initialize
	waiting     context.Context  // ends with the greeting, or when it is overdue
	endWait     context.CancelFunc
	initialized bool // the App has said so; until then the host may only answer it
	closing     bool
	theme       string // the last that the App was told
	height      int
}

// Open reads the App at uri, and will hand it the arguments and result of call. It
// blocks, and fails if the server has no App there.
func Open(p platform.Platform, c *client.Client, uri string, call *frames.Exchange) (*Host, error) {
	read := c.Call("resources/read", frames.Object{{Name: "uri", Value: uri}})
	html, ok := htmlIn(read.Answer.Result)
	if !ok {
		return nil, errors.New(text.F("El servidor no dio una App en %s. %s", "The server gave no App at %s. %s", uri, read.Answer.Text))
	}
	ctx, stop := context.WithCancel(c.Context())
	host := &Host{
		Read: read, platform: p, client: c, call: call, running: ctx, stop: stop, height: minHeight,
		id: "app-frame-" + strconv.Itoa(read.N), document: g.Attr("srcdoc", framePolicy+html),
	}
	host.waiting, host.endWait = context.WithCancel(ctx)
	p.ListenToFrame(ctx, host.id, func(message string) { p.Go(func() { host.receive(message) }) })
	p.Go(func() {
		p.Sleep(host.waiting, startPatience)
		host.endWait()
		c.Redraw()
	})
	c.Redraw()
	return host, nil
}

func htmlIn(result json.RawMessage) (html string, ok bool) {
	var resource struct {
		Contents []struct{ MimeType, Text string }
	}
	if json.Unmarshal(result, &resource) != nil || len(resource.Contents) == 0 {
		return "", false
	}
	return resource.Contents[0].Text, resource.Contents[0].MimeType == mediaType
}

// Greeting blocks until the App, whose View must be in the page, has greeted its host,
// and returns that exchange. It returns nil if the App stays silent or the host is closed.
func (host *Host) Greeting() *frames.Exchange {
	host.platform.Wait(host.waiting.Done())
	return host.greeting
}

// Close tells the App that it is about to be removed. The host stops once the App has
// answered, or has had its time. Closing the client stops it at once.
func (host *Host) Close() {
	if host.closing {
		return
	}
	host.closing = true
	host.endWait()
	if !host.initialized {
		host.stop()
		return
	}
	host.requestTeardown()
	host.platform.Go(func() {
		host.platform.Sleep(host.running, teardownPatience)
		host.stop()
		host.client.Redraw()
	})
}

// IsGone reports whether the host has stopped, so that its view can leave the page.
func (host *Host) IsGone() bool { return host.running.Err() != nil }

// View is the frame. Its [data-app] is "running" once the App has greeted its host.
func (host *Host) View() g.Node {
	started := host.greeting != nil
	// The page is drawn again whenever its theme is switched.
	if host.initialized && host.theme != host.platform.Theme() {
		host.platform.Go(host.sendTheme)
	}
	return h.Div(dom.Key(host.id), h.Class("app-host"), h.Data("app", kit.When(started, "running")),
		h.IFrame(h.ID(host.id), h.Title(text.T("La MCP App del servidor", "The server's MCP App")),
			g.Attr("sandbox", "allow-scripts"), h.Height(strconv.Itoa(host.height)), host.document),
		g.If(host.waiting.Err() != nil && !started, h.P(h.Role("status"), kit.T(
			"La App no ha arrancado. Esta página solo ejecuta la que se compiló con ella.",
			"The App has not started. This page runs only the one that was built with it."))))
}
