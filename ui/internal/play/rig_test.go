package play

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/surface"
	"github.com/tizon-mcp/tizon/internal/practice"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

// rig is the playground in a fake browser. Every address leads to the real handler,
// over a demo kitchen.
type rig struct {
	*Playground
	t        *testing.T
	browser  *platformtest.Browser
	handler  http.Handler
	practice practice.Kitchen
	writes   []string    // the URL of each request other than a GET
	opened   *rpc.Stream // the subscription that the request being served has opened
	// traffic answers GET /api/trafico, if it is set.
	traffic func(url string) protocol.Traffic
	// rewrite, if set, may change each response.
	rewrite func(*frames.Response)
}

var (
	tab    = client.Server{}
	remote = client.Server{Origin: "http://kitchen.test", Base: "http://kitchen.test/", MCP: "http://kitchen.test/api/mcp"}
)

func run(t *testing.T, test func(r *rig)) {
	t.Helper()
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		a := app.New(b)
		a.Screen = screenID
		r := &rig{Playground: New(a, false), t: t, browser: b}
		r.seed(true)
		b.Serve = r.serve
		defer func() { a.Client.Close() }()
		test(r)
	})
}

// seed starts the kitchen afresh. It calls itself a demo only if asked to.
func (r *rig) seed(isDemo bool) {
	ctx, journal := r.t.Context(), kitchen.NewMemoryJournal()
	if err := demo.Seed(ctx, journal, time.Now(), kitchen.Settings{}); err != nil {
		r.t.Error(err)
	}
	k, err := kitchen.Open(ctx, journal, kitchen.Options{Now: time.Now})
	if err != nil {
		r.t.Error(err)
	}
	r.handler = api.New(k, api.Options{
		Demo:          isDemo,
		Subscriptions: &rpc.Subscriptions{Watcher: surface.NewWatcher(k), Admit: func(context.Context) bool { return true }},
		Listen:        func(_ http.ResponseWriter, _ *http.Request, s *rpc.Stream) { r.opened = s },
	})
}

func (r *rig) serve(ctx context.Context, url string, request frames.Request) (frames.Response, error) {
	if !request.Reads() {
		r.writes = append(r.writes, url)
	}
	if request.Headers.Get("Prefer") != "" {
		r.browser.Sleep(ctx, 20*time.Second)
	}
	switch {
	case url == "/tab/reiniciar":
		r.seed(true)
		return frames.Response{Status: 204}, nil
	case strings.Contains(url, "api/trafico") && r.traffic != nil:
		return frames.Response{Status: 200, Body: frames.JSON(r.traffic(url))}, nil
	}
	in, out := httptest.NewRequest(request.Method, "/"+request.Path, strings.NewReader(request.Body)), httptest.NewRecorder()
	for _, header := range request.Headers {
		if header.Name != "Prefer" {
			in.Header.Set(header.Name, header.Value)
		}
	}
	r.opened = nil
	if !practice.Owns(in) {
		r.handler.ServeHTTP(out, in)
	} else if err := r.practice.Serve(out, in, time.Now); err != nil {
		r.t.Error(err)
	}
	if r.opened != nil {
		return r.stream(ctx, out.Body.String(), r.opened), nil
	}
	response := frames.Response{Status: out.Code, Body: out.Body.String()}
	for name := range out.Header() {
		response.Headers = response.Headers.With(name, out.Header().Get(name))
	}
	if r.rewrite != nil {
		r.rewrite(&response)
	}
	return response, nil
}

// stream holds a subscription open, as a host does, until the page closes it.
func (r *rig) stream(ctx context.Context, acknowledgment string, s *rpc.Stream) frames.Response {
	return r.browser.EventStream(ctx, func(w io.Writer) {
		_, _ = io.WriteString(w, acknowledgment)
		for ctx.Err() == nil {
			due, _ := s.Due(ctx) // it fails only once ctx has ended
			for _, notification := range due {
				_, _ = fmt.Fprintf(w, "data: %s\n\n", notification)
			}
			r.browser.Sleep(ctx, time.Second)
		}
	})
}

func (r *rig) connect(s client.Server) {
	r.app.Connect(s)
	r.browser.Until("the tools", func() bool { return r.tools != nil })
}

func (r *rig) finishJob() { r.browser.Until("the job to end", func() bool { return r.job == nil }) }

// call submits a tool's form, with fields given as names and values in turn.
func (r *rig) call(name string, fields ...string) *frames.Exchange {
	values := map[string]string{}
	for pair := range slices.Chunk(fields, 2) {
		values[pair[0]] = pair[1]
	}
	previous := r.lastCall
	r.callTool(r.tool(name), values)
	r.browser.Until("the answer", func() bool { return r.lastCall != previous })
	return r.lastCall
}

func (r *rig) log() []*frames.Exchange { return r.conn.Client.Log.Exchanges }

// stateOf104 is the state of the ticket that the tests move. It starts as preparing.
func (r *rig) stateOf104() string {
	ticket, _ := r.conn.Live.Board.Ticket(104)
	return ticket.State
}

func (r *rig) markup(view g.Node) string {
	var b strings.Builder
	if err := (g.Group{view}).Render(&b); err != nil {
		r.t.Fatal(err)
	}
	return b.String()
}

func (r *rig) mustShow(view g.Node, want string) {
	r.t.Helper()
	if got := r.markup(view); !strings.Contains(got, want) {
		r.t.Errorf("%q is missing from %s", want, got)
	}
}
