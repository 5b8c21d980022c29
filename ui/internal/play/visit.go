package play

import (
	"context"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/apphost"
	"github.com/tizon-mcp/tizon/ui/internal/forms"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/traffic"
)

// A Visit is the playground's state for one connection. Work in the background keeps a
// pointer to it, and so never touches the next server's.
type Visit struct {
	Conn      *app.Connection
	Selection *logview.Selection
	Forms     *forms.Panel
	Apps      *apphost.Slot
	Feed      *traffic.Feed

	app         *app.App
	log         *logview.List
	mayHaveFeed bool
	listed      func(frames.Answer)
	listing     chan struct{} // closed when the tools/list under way ends; nil if there is none
	job         *job          // the latest
}

// List lists the tools in the background, after joining the server's traffic feed if it has one.
func (v *Visit) List() {
	if v.listing != nil {
		return
	}
	listing := make(chan struct{})
	v.listing = listing
	v.app.Go(func() {
		if v.mayHaveFeed {
			v.Feed.Join()
		}
		v.ListNow()
		v.listing = nil
		v.app.Platform.Go(func() { close(listing) })
	})
}

// ListNow lists the tools, and blocks until it has.
func (v *Visit) ListNow() {
	answer := v.Conn.Client.List("tools/list")
	v.Forms.Tools.Take(answer)
	v.listed(answer)
}

// ListOnce is [Visit.List], unless the tools are listed or a job is using the log.
func (v *Visit) ListOnce() {
	if v.Forms.Tools.List == nil && v.Job() == "" {
		v.List()
	}
}

// WaitUntilLoaded waits for a new connection's state and its list of tools. The next call
// then has something to show its effect on, and is the newest exchange.
func (v *Visit) WaitUntilLoaded() {
	v.Conn.Monitor.Refresh()
	v.waitForList()
}

func (v *Visit) waitForList() {
	if v.listing != nil {
		v.app.Platform.Wait(v.listing)
	}
}

// listInNewLanguage reads the lists again, if their descriptions depend on the language.
func (v *Visit) listInNewLanguage() {
	if !v.Conn.Client.Translates || v.Forms.Tools.List == nil && v.listing == nil {
		return
	}
	v.Forms.ReadOffersAgain()
	v.app.Go(func() {
		v.waitForList() // which is in the old language
		v.List()
	})
}

// follow opens each new exchange. An App polls, which would soon push the call that it
// made out of sight, so while one is open that call stays in view.
func (v *Visit) follow(e *frames.Exchange) {
	if open := v.Selection.Current(); open != nil && v.Apps.Host() != nil && e.Method == "resources/read" {
		v.app.Platform.ScrollIdlePanel(logview.Row(open))
		return
	}
	v.Selection.Follow(e)
}

// OpenApp shows the MCP App at a URI in place of the third panel, and hands it a call that
// has been answered. It blocks.
func (v *Visit) OpenApp(uri string, call *frames.Exchange) (*apphost.Host, error) {
	v.Apps.Close()
	v.Apps.WaitForTeardown()
	host, err := apphost.Open(v.app.Platform, v.Conn.Client, uri, call)
	if err != nil {
		return nil, err
	}
	host.OnCall = func(e *frames.Exchange) {
		v.Selection.Show(e)
		v.app.Notify(text.F("La App le pidió al anfitrión llamar a %s: es la trama %d.", "The App asked its host to call %s: that is frame %d.", e.Tool, e.N))
	}
	v.Apps.Put(host)
	return host, nil
}

// switchEra lists the tools in an era. It brings into view the handshake that this took
// or, in an era that has none, the list.
func (v *Visit) switchEra(era frames.Era) {
	c := v.Conn.Client
	c.SetEra(era)
	v.Selection.Unpin()
	v.List()
	v.app.Go(func() {
		v.waitForList()
		if len(c.Log.Exchanges) == 0 || c.Closed() {
			return
		}
		shown := c.Log.Exchanges[len(c.Log.Exchanges)-1]
		for _, e := range c.Log.Exchanges {
			if e.Method == "initialize" && e.Client == "" && c.Era == frames.Legacy {
				shown = e
			}
		}
		v.Selection.Show(shown)
		v.app.Redraw()
		v.app.Platform.Reveal(logview.Head(shown))
	})
}

// A job is a series of requests, such as a lesson or a replay. A visit runs one at a time.
type job struct {
	name  string
	ctx   context.Context
	stop  context.CancelFunc
	ended chan struct{}
}

// StartJob stops the running job, and starts another in the background once that one has
// tidied up. The context of its work ends when it is stopped, or the page leaves the server.
// The error is shown unless that has happened.
func (v *Visit) StartJob(name string, work func(context.Context) error) {
	v.StopJob()
	previous, j := v.job, &job{name: name, ended: make(chan struct{})}
	j.ctx, j.stop = context.WithCancel(v.Conn.Client.Context())
	v.job = j
	v.Selection.Unpin()
	v.app.Go(func() {
		defer v.app.Platform.Go(func() { close(j.ended) })
		if previous != nil {
			v.app.Platform.Wait(previous.ended)
		}
		v.Apps.WaitForTeardown()
		if err := work(j.ctx); j.ctx.Err() == nil {
			j.stop()
			v.app.Fail(err)
			v.ListOnce()
		}
	})
}

// Job returns the name of the job that is running, or "".
func (v *Visit) Job() string {
	if v.job == nil || v.job.ctx.Err() != nil {
		return ""
	}
	return v.job.name
}

// StopJob stops it.
func (v *Visit) StopJob() {
	if v.job != nil {
		v.job.stop()
	}
}
