// Package screentest runs a screen in the fake browser, against a kitchen whose board
// and answers a test sets.
package screentest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	g "maragu.dev/gomponents"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

// Now is the kitchen's time.
var Now = time.Date(2026, 3, 14, 20, 30, 0, 0, time.UTC)

var errLost = errors.New("the answer was lost")

// Kitchen is a browser and the server that it reaches. It holds no rule of a kitchen.
type Kitchen struct {
	*platformtest.Browser

	Board  wire.Board
	Closed []wire.Ticket // answers GET /api/comandas, or one of them its own path; nil makes both fail
	// LostReads is how many of the next requests for one ticket get no answer.
	LostReads int
	// Answers go to the next writes, in order. With none left, a write's answer is lost.
	Answers []frames.Response

	Writes    []frames.Request
	Clipboard *string // nil for a browser that has none

	tabs []*restaurant.App
}

// Run runs a test, and then closes its tabs.
func Run(t *testing.T, test func(t *testing.T, k *Kitchen)) {
	t.Helper()
	platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
		k := &Kitchen{Browser: b, Board: wire.Board{Now: Now, Frozen: true, Shift: wire.Shift{Start: Now.Add(-12 * time.Hour)}}, Closed: []wire.Ticket{}}
		b.Serve = k.serve
		defer k.CloseTabs()
		test(t, k)
	})
}

func (k *Kitchen) serve(_ context.Context, _ string, r frames.Request) (frames.Response, error) {
	closed := slices.IndexFunc(k.Closed, func(t wire.Ticket) bool { return r.Reads() && r.Path == fmt.Sprint("api/comandas/", t.Folio) })
	switch {
	case r.Path == "api/tablero":
		return Reply(200, k.Board), nil
	case closed >= 0 && k.LostReads > 0:
		k.LostReads--
		return frames.Response{}, errLost
	case closed >= 0:
		return Reply(200, k.Closed[closed]), nil
	case r.Reads() && k.Closed != nil:
		return Reply(200, wire.Tickets{Tickets: k.Closed}), nil
	case r.Reads():
		return frames.Response{Status: 503}, nil
	}
	k.Writes = append(k.Writes, r)
	if len(k.Answers) == 0 {
		return frames.Response{}, errLost
	}
	answer := k.Answers[0]
	k.Answers = slices.Delete(k.Answers, 0, 1)
	return answer, nil
}

// Open makes a screen in a new tab, and returns it once the board has arrived. All
// tabs share the browser's storage.
func Open[Screen any](k *Kitchen, newScreen func(*restaurant.App) Screen) Screen {
	a := restaurant.New(app.New(k))
	screen := newScreen(a)
	server, _ := client.ParseServer("http://127.0.0.1:38417") // it is well formed
	a.Connect(server)
	k.tabs = append(k.tabs, a)
	k.Until("the board", func() bool { return a.Live.Board != nil })
	return screen
}

// CloseTabs closes every tab. What they stored stays.
func (k *Kitchen) CloseTabs() {
	for _, a := range k.tabs {
		a.Client.Close()
	}
	k.tabs = nil
}

// Publish has every tab read the board as it now is.
func (k *Kitchen) Publish() {
	k.Board.Version++
	for _, a := range k.tabs {
		a.Live.Refresh()
	}
}

// Reply is a JSON response.
func Reply(status int, body any) frames.Response {
	return frames.Response{Status: status, Body: protocol.JSON(body)}
}

// Replay is the response to a request whose key the kitchen had seen.
func Replay(t wire.Ticket) frames.Response {
	r := Reply(200, t)
	r.Headers = r.Headers.With("Idempotent-Replayed", "true")
	return r
}

// Markup renders a view.
func Markup(view g.Node) string {
	var markup strings.Builder
	_ = view.Render(&markup) // a strings.Builder never fails
	return markup.String()
}

// Copy writes Clipboard.
func (k *Kitchen) Copy(text string) error {
	if k.Clipboard == nil {
		return errors.New("no clipboard")
	}
	*k.Clipboard = text
	return nil
}

// ScrollToTop does nothing.
func (*Kitchen) ScrollToTop(string) {}
