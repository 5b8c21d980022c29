package app

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

const requestTimeout = 60 * time.Second

// Connection is the page's dealings with one server. Work that outlives it
// touches only its state, never its successor's.
type Connection struct {
	Server Server
	Era    wire.Era
	Log    *wire.Log
	// Board is the latest reading, or nil before the first.
	Board *board.Board
	// Trouble says why the board may be stale; it is nil while the board is live.
	Trouble error
	// NeedsToken holds while the server answers 401. TokenRefused adds that it
	// was sent a token.
	NeedsToken, TokenRefused bool
	// Probe, when set, marks this page's calls in the server's traffic feed.
	Probe string

	app  *App
	ctx  context.Context
	stop context.CancelFunc

	etag     string
	readAt   time.Duration // the uptime at which Board.Now was true
	epoch    int           // counts the times that the journal was cut back
	readings int           // counts the boards taken
	retry    context.CancelFunc

	changing       map[int]int     // this page's requests under way, by folio
	unsettledUntil map[int]float64 // by folio, on the clock of a click's Millis

	lastID  int
	greeted bool
	session string
	queue   []chan struct{} // the first has the turn
}

// Connect leaves the current server and starts following another's board. Each
// server's log is kept for when the page returns to it.
func (a *App) Connect(s Server) {
	if a.stop != nil {
		a.stop()
	}
	if a.logs[s] == nil {
		a.logs[s] = &wire.Log{}
	}
	c := &Connection{Server: s, Era: a.Era, Log: a.logs[s], app: a, changing: map[int]int{}, unsettledUntil: map[int]float64{}}
	c.ctx, c.stop = context.WithCancel(context.Background())
	a.Connection = c
	if s.HasBoard() {
		a.Go(c.follow)
		a.Go(c.tick)
	}
	a.OnConnect()
}

// Closed reports whether the page has left this server.
func (c *Connection) Closed() bool { return c.ctx.Err() != nil }

// Sleep blocks for d, or until the page leaves this server.
func (c *Connection) Sleep(d time.Duration) { c.app.Platform.Sleep(c.ctx, d) }

func (c *Connection) tokenKey() string { return "token:" + c.Server.Origin }

// HasToken reports whether a token is kept for this server's origin.
func (c *Connection) HasToken() bool {
	return !c.Server.InTab() && c.app.Platform.Load(c.tokenKey()) != ""
}

// SetToken keeps a token for this server's origin alone; "" forgets it.
func (c *Connection) SetToken(token string) {
	c.app.Platform.Store(c.tokenKey(), token)
	c.NeedsToken, c.TokenRefused = false, false
	c.Retry()
	c.app.OnConnect()
}

// Fetch sends a request without logging it, with the token if there is one. Its
// error says what happened and what to do.
func (c *Connection) Fetch(r wire.Request) (wire.Response, error) {
	return c.fetch(r, requestTimeout)
}

// FetchWhole sends a request that is too large for the log, or whose answer is,
// and returns the body. A refusal is a [*Problem].
func (c *Connection) FetchWhole(r wire.Request) (string, error) {
	response, err := c.Fetch(r)
	if err == nil && response.Status != 200 {
		err = problemOf(response)
	}
	return response.Body, err
}

func (c *Connection) fetch(r wire.Request, timeout time.Duration) (wire.Response, error) {
	ctx := c.ctx
	if !c.Server.InTab() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	token := c.app.Platform.Load(c.tokenKey())
	byHand := r.Headers.Get("Authorization") != ""
	if token != "" && !byHand {
		r.Headers = r.Headers.With("Authorization", "Bearer "+token)
	}
	response, err := c.app.Platform.Fetch(ctx, c.Server.URL(r.Path), r)
	if err != nil {
		return response, c.unreachable(err)
	}
	if refused := response.Status == 401; !byHand && refused != c.NeedsToken && token == c.app.Platform.Load(c.tokenKey()) {
		c.NeedsToken, c.TokenRefused = refused, refused && token != ""
		c.app.Redraw()
	}
	return response, nil
}

func (c *Connection) unreachable(cause error) error {
	if c.Server.InTab() {
		return errors.New(text.F(
			"El servidor de esta pestaña no respondió (%v). Revisa la conexión y reintenta.",
			"The server in this tab did not answer (%v). Check the connection and retry.", cause))
	}
	if strings.HasPrefix(c.app.Platform.Address(), c.Server.Origin+"/") {
		return errors.New(text.F(
			"%s no responde. Revisa que el servidor esté en marcha y que este equipo tenga red.",
			"%s does not answer. Check that the server is running and that this device is on the network.", c.Server.Origin))
	}
	return errors.New(text.F(
		"%s no responde. Revisa que el servidor esté en marcha y que --origins incluya el origen de esta página.",
		"%s does not answer. Check that the server is running and that --origins lists this page's origin.", c.Server.Origin))
}

// Hold is [Connection.Fetch] for a request that the server may keep waiting for
// up to wait, until it has news.
func (c *Connection) Hold(r wire.Request, wait time.Duration) (wire.Response, error) {
	if wait == 0 {
		return c.Fetch(r)
	}
	r.Headers = r.Headers.With("Prefer", "wait="+strconv.Itoa(int(wait.Seconds())))
	return c.fetch(r, wait+holdGrace)
}
