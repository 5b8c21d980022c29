package playtest

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// feedServer is a native server's list of its clients' exchanges.
type feedServer struct {
	epoch     string
	exchanges []protocol.TrafficExchange
}

func (f *feedServer) answer(url string) protocol.Traffic {
	_, query, _ := strings.Cut(url, "tras=")
	query, _, _ = strings.Cut(query, "&")
	after, _ := strconv.Atoi(query)
	return protocol.Traffic{Epoch: f.epoch, Last: int64(len(f.exchanges)), Exchanges: f.exchanges[min(after, len(f.exchanges)):]}
}

func (r *rig) watchFeed() *feedServer {
	f := &feedServer{epoch: "first"}
	r.traffic = f.answer
	r.connect(remote)
	return f
}

func (r *rig) waitForClient(name string) *frames.Exchange {
	r.browser.Until(name+"'s exchange", func() bool { return r.open() != nil && r.open().Client == name })
	return r.open()
}

func TestWatchingShowsOtherClientsAndTheirEffects(t *testing.T) {
	run(t, func(r *rig) {
		f := r.watchFeed()
		f.exchanges = []protocol.TrafficExchange{
			{Client: "this page", Probe: r.app.Client.Probe},
			{Client: "claude-code", Transport: "stdio", Request: "{}", Reply: `{"result":{"_meta":{"tizon/efecto":{"folio":104,"de":"preparando","a":"lista"}}}}`},
		}
		e := r.waitForClient("claude-code")
		r.browser.Until("the board to scroll", func() bool { return slices.Contains(r.browser.ScrolledTo, "#board [data-changed]") })
		if len(r.log()) != 2 || e.Transport != frames.Stdio || !r.has(`data-folio="104" data-estado="preparando" data-state="preparando" data-changed`) {
			r.t.Errorf("the log holds %d exchanges, the last %+v", len(r.log()), e)
		}
	})
}

func TestWatchingSurvivesARestartButNotAlternatingReplicas(t *testing.T) {
	run(t, func(r *rig) {
		f := r.watchFeed()
		f.exchanges = []protocol.TrafficExchange{{Client: "before", Request: "{}", Reply: `{"result":{"_meta":{"tizon/efecto":{"folio":104,"de":"preparando","a":"lista"}}}}`}}
		before := r.waitForClient("before")
		*f = feedServer{"second", []protocol.TrafficExchange{{Client: "after"}}} // the same count as before
		if after := r.waitForClient("after"); after.Restarted || !before.Restarted {
			r.t.Error("the restart was not put between the two")
		}
		r.mustShow(r.effectLine(before), `data-from="preparando" data-to="lista"`)
		r.mustShow(r.effectLine(before), "antes de que el servidor se reiniciara")
		if r.has("data-changed") {
			r.t.Error("the board marks what an earlier process changed")
		}
		f.epoch = "first"
		r.browser.Until("the watching to stop", func() bool { return !r.has(`id="watching"`) })
	})
}

func TestAHiddenPageHoldsNothingAndCatchesUpWhenShown(t *testing.T) {
	run(t, func(r *rig) {
		underWay, requests := 0, 0
		r.browser.Serve = func(ctx context.Context, url string, request frames.Request) (frames.Response, error) {
			underWay, requests = underWay+1, requests+1
			defer func() { underWay-- }()
			response, err := r.serve(ctx, url, request)
			return response, cmp.Or(ctx.Err(), err)
		}
		// hide shows or hides the page, and lets a second pass.
		hide := func(hidden bool) {
			r.browser.OutOfSight = hidden
			r.app.Go(r.app.Live.VisibilityChanged)
			r.browser.Sleep(r.t.Context(), time.Second)
		}
		f := r.watchFeed()
		r.browser.Until("the board and the feed to be held", func() bool { return underWay == 2 })

		requests = 0
		hide(true)
		if underWay != 0 || r.app.Live.Trouble != nil {
			r.t.Errorf("hidden, it holds %d requests, with trouble %v", underWay, r.app.Live.Trouble)
		}
		r.browser.Sleep(r.t.Context(), 10*time.Minute)
		if requests != 0 {
			r.t.Errorf("hidden, it asked %d times", requests)
		}

		r.handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/api/comandas/104/regresar", nil))
		f.exchanges = []protocol.TrafficExchange{{Client: "meanwhile"}}
		hide(false)
		if last := r.log()[len(r.log())-1]; r.stateOf104() != wire.Received || last.Client != "meanwhile" || underWay != 2 {
			r.t.Errorf("shown, 104 is %s, the last caller %q, and %d requests are held", r.stateOf104(), last.Client, underWay)
		}
	})
}

func TestAWatchedSubscriptionsEventsAreListedByName(t *testing.T) {
	run(t, func(r *rig) {
		const updated = `{"method":"notifications/resources/updated","params":{"uri":"tizon://tablero"}}`
		f, stream := r.watchFeed(), map[string]string{"Content-Type": "text/event-stream"}
		f.exchanges = []protocol.TrafficExchange{
			{Client: "c", Transport: "http", Status: 200, Request: `{"id":1,"method":"subscriptions/listen"}`, Reply: "data: {}\n\n", ReplyHeaders: stream},
			{Client: "c", Transport: "http", Status: 200, Stream: 1, Reply: "data: " + updated + "\n\n", ReplyHeaders: stream},
			{Client: "c", Transport: "stdio", Stream: 1, Reply: updated},
		}
		if opening := r.waitForClient("c"); opening.Method != frames.Listen || opening.Answer.Outcome != frames.Succeeded {
			r.t.Errorf("it opened as %+v", opening)
		}
		for _, e := range r.log()[len(r.log())-2:] {
			if e.Name != "tizon://tablero" || e.Answer.Outcome != frames.Accepted || e.CanResend() {
				r.t.Errorf("an event is %+v", e)
			}
			r.mustShow(dom.Inspect(callview.Preview(e)), "notifications/resources/updated")
		}
	})
}
