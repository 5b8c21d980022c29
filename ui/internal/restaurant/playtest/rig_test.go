package playtest

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/surface"
	"github.com/tizon-mcp/tizon/internal/practice"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/course"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/page"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
	"github.com/tizon-mcp/tizon/ui/internal/play"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/board"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/kitchenpage"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/lessons"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/display"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// rig is the playground in a fake browser. Every address leads to the real handler,
// over a demo kitchen.
type rig struct {
	app        *restaurant.App
	page       *page.Page
	playground *play.Playground
	course     *course.Runner
	t          *testing.T
	browser    *platformtest.Browser
	handler    http.Handler
	practice   practice.Kitchen
	writes     []string    // the URL of each request other than a GET, without its query
	opened     *rpc.Stream // the subscription that the request being served has opened
	// traffic answers GET /api/trafico, if it is set.
	traffic func(url string) protocol.Traffic
	// rewrite, if set, may change each response.
	rewrite func(*frames.Response)
}

var (
	tab    = client.Server{}
	remote = client.Server{Origin: "http://kitchen.test", Base: "http://kitchen.test/", MCP: "http://kitchen.test/api/mcp"}
)

// run opens the page of a static site, which has yet to hear from the server in its tab.
func run(t *testing.T, test func(r *rig)) {
	t.Helper()
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		a := restaurant.New(app.New(b))
		r := &rig{app: a, playground: play.New(a.App, false), t: t, browser: b}
		board.Add(a, r.playground)
		r.course = course.Add(a.App, r.playground, lessons.Course(a), false)
		lab := app.Screen{ID: "reto", Prefix: "reto=", Title: func() string { return "Lab" }, View: func() g.Node { return nil }}
		r.page = kitchenpage.New(a, page.Host{Kind: "static", Name: "Tizón", Language: text.Language()}, []app.Screen{r.playground.Screen(), lab}, []app.Screen{display.New(a)})
		r.seed(true)
		b.Serve = r.serve
		defer func() { a.Client.Close() }()
		r.page.Start()
		test(r)
	})
}

// seed starts the kitchen afresh. It calls itself a demo only if asked to.
func (r *rig) seed(isDemo bool) {
	ctx, store := r.t.Context(), journal.NewMemory()
	if err := demo.Seed(ctx, store, time.Now(), kitchen.Settings{}); err != nil {
		r.t.Error(err)
	}
	k, err := kitchen.Open(ctx, store, kitchen.Options{Now: time.Now})
	if err != nil {
		r.t.Error(err)
	}
	r.handler = api.Service(k, api.Options{Demo: isDemo}).Router(service.Host{
		Keys:          web.NoKeys(),
		Subscriptions: &rpc.Subscriptions{Watcher: surface.NewWatcher(k), Admit: func(context.Context) bool { return true }},
		Listen:        func(_ http.ResponseWriter, _ *http.Request, s *rpc.Stream) { r.opened = s },
	})
}

func (r *rig) serve(ctx context.Context, url string, request frames.Request) (frames.Response, error) {
	address, query, _ := strings.Cut(url, "?")
	if !request.Reads() {
		r.writes = append(r.writes, address)
	}
	if request.Headers.Get("Prefer") != "" {
		r.browser.Sleep(ctx, 20*time.Second)
	}
	switch {
	case address == "/tab/reiniciar":
		r.seed(true)
		return frames.Response{Status: 204}, nil
	case strings.Contains(url, "api/trafico") && r.traffic != nil:
		return frames.Response{Status: 200, Body: protocol.JSON(r.traffic(url))}, nil
	}
	path, _, _ := strings.Cut(request.Path, "?")
	in, out := httptest.NewRequest(request.Method, "/"+path+"?"+query, strings.NewReader(request.Body)), httptest.NewRecorder()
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

func (r *rig) log() []*frames.Exchange { return r.app.Client.Log.Exchanges }

// stateOf104 is the state of the ticket that the tests move. It starts as preparing.
func (r *rig) stateOf104() string {
	ticket, _ := r.app.Live.Board.Ticket(104)
	return ticket.State
}
