package play

import (
	"context"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/apphost"
	"github.com/tizon-mcp/tizon/ui/internal/forms"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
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
func (v *Visit) ListNow() { v.Forms.Tools.Take(v.Conn.Client.List("tools/list")) }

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

func (v *Visit) follow(e *frames.Exchange) {
	polled := v.Apps.Host() != nil && e.Method == "resources/read" // it would soon hide the call that the App made
	if !polled {
		v.Selection.Follow(e)
	}
}

// switchEra lists the tools in an era, and brings that exchange into view.
func (v *Visit) switchEra(era frames.Era) {
	v.Conn.Client.SetEra(era)
	v.Selection.Unpin()
	v.List()
	v.app.Go(func() {
		v.waitForList()
		if log := v.Conn.Client.Log.Exchanges; len(log) > 0 && !v.Conn.Client.Closed() {
			newest := log[len(log)-1]
			v.Selection.Show(newest)
			v.app.Redraw()
			v.app.Platform.Reveal(logview.Head(newest))
		}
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
