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

// Transport sends HTTP requests to one server, with its token. It logs nothing.
type Transport struct {
	Server Server
	Access
	// Translates says that the server is known to be one that answers in the language it is
	// asked in. Every request then names the visitor's. Never set it for someone else's server.
	Translates bool
	// Redraw is called when Access or the log changes.
	Redraw func()

	platform platform.Platform
	ctx      context.Context
	stop     context.CancelFunc
	requests context.Context // of those under way; it ends with ctx, or on Abandon
	abandon  context.CancelFunc
	holds    map[context.Context]context.CancelCauseFunc // the requests that the server is holding
}

func newTransport(p platform.Platform, s Server) *Transport {
	t := &Transport{Server: s, Access: Access{Role: protocol.Owner}, Redraw: func() {}, platform: p, holds: map[context.Context]context.CancelCauseFunc{}}
	t.ctx, t.stop = context.WithCancel(context.Background())
	t.requests, t.abandon = context.WithCancel(t.ctx)
	return t
}

// URL returns the address to which a request for a path is sent.
func (t *Transport) URL(path string) string {
	address, separator := t.Server.URL(path), "?"
	if !t.Translates {
		return address
	}
	if strings.Contains(address, "?") {
		separator = "&"
	}
	return address + separator + protocol.LanguageParameter + "=" + text.Language()
}

// Abandon ends the requests under way, as if the network had failed.
func (t *Transport) Abandon() {
	t.abandon()
	t.requests, t.abandon = context.WithCancel(t.ctx)
}

// Context ends when the client is closed.
func (t *Transport) Context() context.Context { return t.ctx }

// Closed reports whether the page has left this server.
func (t *Transport) Closed() bool { return t.ctx.Err() != nil }

// Sleep blocks for d, or until the page leaves this server.
func (t *Transport) Sleep(d time.Duration) { t.platform.Sleep(t.ctx, d) }

// Fetch sends a request without logging it, with the token if there is one. Its
// error says what happened and what to do.
func (t *Transport) Fetch(r frames.Request) (frames.Response, error) {
	return t.fetch(t.requests, r, requestTimeout)
}

// FetchWhole sends a request that is too large for the log, or whose answer is,
// and returns the body. A refusal is a [*protocol.Problem].
func (t *Transport) FetchWhole(r frames.Request) (string, error) {
	response, err := t.Fetch(r)
	if err != nil {
		return "", err
	}
	if response.Status != 200 {
		return "", response.Problem()
	}
	return response.Body, nil
}

func (t *Transport) fetch(ctx context.Context, r frames.Request, timeout time.Duration) (frames.Response, error) {
	reply, err := t.open(ctx, r, timeout)
	if err != nil {
		return frames.Response{}, err
	}
	return t.readWhole(reply)
}

// reply is a response whose body has yet to be read. Its reader must close it.
type reply struct {
	frames.Response
	body     io.Reader
	deadline *time.Timer // closes it, unless it is stopped
	close    func()
}

func (t *Transport) readWhole(r *reply) (frames.Response, error) {
	defer r.close()
	var body strings.Builder
	if _, err := io.Copy(&body, r.body); err != nil {
		return frames.Response{}, t.unreachable(err)
	}
	if body.Len() > maxResponseBytes {
		return frames.Response{}, errors.New(text.F("La respuesta pasa de %d MiB.", "The response is over %d MiB.", maxResponseBytes>>20))
	}
	r.Body = body.String()
	return r.Response, nil
}

// authorize adds the token, unless the request has a credential of its own.
func (t *Transport) authorize(r frames.Request) frames.Request {
	if token := t.platform.Load(t.tokenKey()); token != "" && r.Headers.Get("Authorization") == "" {
		r.Headers = r.Headers.With("Authorization", "Bearer "+token)
	}
	return r
}

// open sends a request, and returns once its status and headers have arrived.
func (t *Transport) open(ctx context.Context, r frames.Request, timeout time.Duration) (*reply, error) {
	ctx, cancel := context.WithCancel(ctx)
	deadline := time.AfterFunc(timeout, cancel)
	if t.Server.InTab() {
		deadline.Stop() // its module may still be downloading
	}
	closeReply := func() {
		deadline.Stop()
		cancel()
	}
	token := t.platform.Load(t.tokenKey())
	byHand := r.Headers.Get("Authorization") != ""
	response, body, err := t.platform.Fetch(ctx, t.URL(r.Path), t.authorize(r))
	if err != nil {
		closeReply()
		return nil, t.unreachable(err)
	}
	// If the token changed while the request was on its way, this answer is about the old one.
	if !byHand && token == t.platform.Load(t.tokenKey()) {
		t.noteAccess(response, token != "")
	}
	return &reply{response, io.LimitReader(body, maxResponseBytes+1), deadline, closeReply}, nil
}

func (t *Transport) unreachable(cause error) error {
	if t.Server.InTab() {
		return errors.New(text.F(
			"El servidor de esta pestaña no respondió (%v). Revisa la conexión y reintenta.",
			"The server in this tab did not answer (%v). Check the connection and retry.", cause))
	}
	if strings.HasPrefix(t.platform.Address(), t.Server.Origin+"/") {
		return errors.New(text.F(
			"%s no responde. Revisa que el servidor esté en marcha y que este equipo tenga red.",
			"%s does not answer. Check that the server is running and that this device is on the network.", t.Server.Origin))
	}
	// A browser does not tell a page whether a server is down or refused it by CORS.
	advice := text.T("Si es un servidor como el de esta página, añade ese origen a --origins.", "If it is a server like this page's, add that origin to --origins.")
	if !t.Server.HasRoutes() {
		advice = text.T(
			"Debe permitir ese origen y las cabeceras Content-Type, Authorization y Mcp-*, y exponer Mcp-Session-Id.",
			"It must allow that origin and the headers Content-Type, Authorization and Mcp-*, and expose Mcp-Session-Id.")
	}
	page, _ := ParseServer(strings.SplitN(t.platform.Address(), "?", 2)[0])
	return errors.New(text.F(
		"%s no responde, o sus reglas de CORS no admiten a esta página (%s): el navegador no dice cuál de las dos. %s",
		"%s does not answer, or its CORS rules do not admit this page (%s): the browser does not say which. %s",
		t.Server.Origin, page.Origin, advice))
}

// Hold is [Transport.Fetch] for a request that the server may keep waiting for
// up to wait, until it has news.
func (t *Transport) Hold(r frames.Request, wait time.Duration) (frames.Response, error) {
	if wait == 0 {
		return t.Fetch(r)
	}
	r.Headers = r.Headers.With("Prefer", "wait="+strconv.Itoa(int(wait.Seconds())))
	ctx, release := context.WithCancelCause(t.requests)
	defer release(nil)
	t.holds[ctx] = release
	defer delete(t.holds, ctx)
	response, err := t.fetch(ctx, r, wait+holdGrace)
	if err != nil && errors.Is(context.Cause(ctx), ErrReleased) {
		return frames.Response{}, ErrReleased
	}
	return response, err
}

// ErrReleased is how a held request ends on [Transport.ReleaseHolds]. It says nothing
// of the server or the network.
var ErrReleased = errors.New("the page released the held request")

// ReleaseHolds ends the held requests, and no others, to free their connections.
func (t *Transport) ReleaseHolds() {
	for _, release := range t.holds {
		release(ErrReleased)
	}
}
