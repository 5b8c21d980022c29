// Package client sends the page's requests to one server: it adds the token,
// speaks MCP in either era, and logs each exchange.
//
// Methods that reach the server block, so they run inside [platform.Platform.Go].
package client

import (
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	requestTimeout = 60 * time.Second
	// holdGrace is how long the page waits for a held request, beyond the wait that it asked for.
	holdGrace        = 10 * time.Second
	maxResponseBytes = 64 << 20
)

// Client is the page's client of one server.
type Client struct {
	Server Server
	Era    frames.Era
	Log    *frames.Log
	Access
	// Translates says that the server is known to be one that answers in the language it is
	// asked in. Every request then names the visitor's. Never set it for someone else's server.
	Translates bool
	// Understood says that the server has understood an MCP request, so the era is right.
	// Trouble says why the latest got no answer, or why the server has understood none.
	Understood bool
	Trouble    error
	// Probe, when set, marks this page's calls in the server's traffic feed.
	Probe string

	// Redraw is called when the log or Access changes, and OnExchange with each
	// logged exchange that completes or whose reply begins as a stream.
	Redraw     func()
	OnExchange func(*frames.Exchange)
	// OnWrite is called as a logged request that may change the server is sent.
	// What it returns is called when that request has ended.
	OnWrite func() (ended func())
	// Version returns the version of the server's state as last read, or 0. Refresh reads it
	// again, after a request that may have changed it, and reports whether it could.
	Version func() int64
	Refresh func() bool

	platform platform.Platform
	ctx      context.Context
	stop     context.CancelFunc
	requests context.Context // of those under way; it ends with ctx, or on Abandon
	abandon  context.CancelFunc
	holds    map[context.Context]context.CancelCauseFunc // the requests that the server is holding

	lastID  int
	session *session               // nil until a legacy handshake has ended
	leftEra frames.Era             // the one chosen, while the server has made the client use the other
	tools   map[string]frames.Tool // as listed, for the headers that their calls need
	streams []*stream              // the open ones, oldest first
	queue   []chan struct{}        // of those who want the lock; the first holds it
}

// New returns a client with an empty log, whose callbacks do nothing.
func New(p platform.Platform, s Server) *Client {
	ctx, stop := context.WithCancel(context.Background())
	requests, abandon := context.WithCancel(ctx)
	return &Client{
		Server: s, Access: Access{Role: protocol.Owner}, Era: frames.Modern, Log: &frames.Log{}, platform: p, ctx: ctx, stop: stop, tools: map[string]frames.Tool{},
		requests: requests, abandon: abandon, holds: map[context.Context]context.CancelCauseFunc{},
		Redraw: func() {}, OnExchange: func(*frames.Exchange) {},
		OnWrite: func() func() { return func() {} },
		Version: func() int64 { return 0 }, Refresh: func() bool { return false },
	}
}

// URL returns the address to which a request for a path is sent.
func (c *Client) URL(path string) string {
	address, separator := c.Server.URL(path), "?"
	if !c.Translates {
		return address
	}
	if strings.Contains(address, "?") {
		separator = "&"
	}
	return address + separator + protocol.LanguageParameter + "=" + text.Language()
}

// Close ends the client's requests, streams, sleeps and session.
func (c *Client) Close() {
	c.endSession()
	c.stop()
}

// Abandon ends the requests under way, as if the network had failed.
func (c *Client) Abandon() {
	c.abandon()
	c.requests, c.abandon = context.WithCancel(c.ctx)
}

// Context ends when the client is closed.
func (c *Client) Context() context.Context { return c.ctx }

// Closed reports whether the page has left this server.
func (c *Client) Closed() bool { return c.ctx.Err() != nil }

// Sleep blocks for d, or until the page leaves this server.
func (c *Client) Sleep(d time.Duration) { c.platform.Sleep(c.ctx, d) }

// Fetch sends a request without logging it, with the token if there is one. Its
// error says what happened and what to do.
func (c *Client) Fetch(r frames.Request) (frames.Response, error) {
	return c.fetch(c.requests, r, requestTimeout)
}

// FetchWhole sends a request that is too large for the log, or whose answer is,
// and returns the body. A refusal is a [*protocol.Problem].
func (c *Client) FetchWhole(r frames.Request) (string, error) {
	response, err := c.Fetch(r)
	if err != nil {
		return "", err
	}
	if response.Status != 200 {
		return "", response.Problem()
	}
	return response.Body, nil
}

func (c *Client) fetch(ctx context.Context, r frames.Request, timeout time.Duration) (frames.Response, error) {
	reply, err := c.open(ctx, r, timeout)
	if err != nil {
		return frames.Response{}, err
	}
	return c.readWhole(reply)
}

// reply is a response whose body has yet to be read. Its reader must close it.
type reply struct {
	frames.Response
	body     io.Reader
	deadline *time.Timer // closes it, unless it is stopped
	close    func()
}

func (c *Client) readWhole(r *reply) (frames.Response, error) {
	defer r.close()
	var body strings.Builder
	if _, err := io.Copy(&body, r.body); err != nil {
		return frames.Response{}, c.unreachable(err)
	}
	if body.Len() > maxResponseBytes {
		return frames.Response{}, errors.New(text.F("La respuesta pasa de %d MiB.", "The response is over %d MiB.", maxResponseBytes>>20))
	}
	r.Body = body.String()
	return r.Response, nil
}

// authorize adds the token, unless the request has a credential of its own.
func (c *Client) authorize(r frames.Request) frames.Request {
	if token := c.platform.Load(c.tokenKey()); token != "" && r.Headers.Get("Authorization") == "" {
		r.Headers = r.Headers.With("Authorization", "Bearer "+token)
	}
	return r
}

// open sends a request, and returns once its status and headers have arrived.
func (c *Client) open(ctx context.Context, r frames.Request, timeout time.Duration) (*reply, error) {
	ctx, cancel := context.WithCancel(ctx)
	deadline := time.AfterFunc(timeout, cancel)
	if c.Server.InTab() {
		deadline.Stop() // its module may still be downloading
	}
	closeReply := func() {
		deadline.Stop()
		cancel()
	}
	token := c.platform.Load(c.tokenKey())
	byHand := r.Headers.Get("Authorization") != ""
	response, body, err := c.platform.Fetch(ctx, c.URL(r.Path), c.authorize(r))
	if err != nil {
		closeReply()
		return nil, c.unreachable(err)
	}
	// If the token changed while the request was on its way, this answer is about the old one.
	if !byHand && token == c.platform.Load(c.tokenKey()) {
		c.noteAccess(response, token != "")
	}
	return &reply{response, io.LimitReader(body, maxResponseBytes+1), deadline, closeReply}, nil
}

func (c *Client) unreachable(cause error) error {
	if c.Server.InTab() {
		return errors.New(text.F(
			"El servidor de esta pestaña no respondió (%v). Revisa la conexión y reintenta.",
			"The server in this tab did not answer (%v). Check the connection and retry.", cause))
	}
	if strings.HasPrefix(c.platform.Address(), c.Server.Origin+"/") {
		return errors.New(text.F(
			"%s no responde. Revisa que el servidor esté en marcha y que este equipo tenga red.",
			"%s does not answer. Check that the server is running and that this device is on the network.", c.Server.Origin))
	}
	// A browser does not tell a page whether a server is down or refused it by CORS.
	advice := text.T("Si es un servidor como el de esta página, añade ese origen a --origins.", "If it is a server like this page's, add that origin to --origins.")
	if !c.Server.HasRoutes() {
		advice = text.T(
			"Debe permitir ese origen y las cabeceras Content-Type, Authorization y Mcp-*, y exponer Mcp-Session-Id.",
			"It must allow that origin and the headers Content-Type, Authorization and Mcp-*, and expose Mcp-Session-Id.")
	}
	page, _ := ParseServer(strings.SplitN(c.platform.Address(), "?", 2)[0])
	return errors.New(text.F(
		"%s no responde, o sus reglas de CORS no admiten a esta página (%s): el navegador no dice cuál de las dos. %s",
		"%s does not answer, or its CORS rules do not admit this page (%s): the browser does not say which. %s",
		c.Server.Origin, page.Origin, advice))
}

// Hold is [Client.Fetch] for a request that the server may keep waiting for
// up to wait, until it has news.
func (c *Client) Hold(r frames.Request, wait time.Duration) (frames.Response, error) {
	if wait == 0 {
		return c.Fetch(r)
	}
	r.Headers = r.Headers.With("Prefer", "wait="+strconv.Itoa(int(wait.Seconds())))
	ctx, release := context.WithCancelCause(c.requests)
	defer release(nil)
	c.holds[ctx] = release
	defer delete(c.holds, ctx)
	response, err := c.fetch(ctx, r, wait+holdGrace)
	if err != nil && errors.Is(context.Cause(ctx), ErrReleased) {
		return frames.Response{}, ErrReleased
	}
	return response, err
}

// ErrReleased is how a held request ends on [Client.ReleaseHolds]. It says nothing
// of the server or the network.
var ErrReleased = errors.New("the page released the held request")

// ReleaseHolds ends the held requests, and no others, to free their connections.
func (c *Client) ReleaseHolds() {
	for _, release := range c.holds {
		release(ErrReleased)
	}
}
