package client

import (
	"context"
	"encoding/json"
	"io"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// Access is what a server's replies have said of this device's credential.
type Access struct {
	// NeedsToken holds while the server answers 401. TokenRefused adds that it
	// was sent a token.
	NeedsToken, TokenRefused bool
	// ShutOut holds from a 401 until a request succeeds, so also while another token
	// is being tried. Meanwhile the page shows nothing of what the server holds.
	ShutOut bool
	// Role is the owner's until the server names another.
	Role protocol.Role
}

// noteAccess updates Access from a reply. It is not for requests with a token typed by
// hand. A failure that names no role may come from a proxy, so it changes nothing.
func (t *Transport) noteAccess(response frames.Response, hadToken bool) {
	before, role := t.Access, protocol.Role(response.Headers.Get(protocol.RoleHeader))
	switch {
	case response.Status == 401:
		t.NeedsToken, t.TokenRefused, t.ShutOut = true, hadToken, true
	case role != protocol.Anyone:
		t.Access = Access{Role: role}
	case response.Status < 300:
		t.Access = Access{Role: protocol.Owner}
	case !t.Server.HasRoutes():
		t.Access = Access{Role: t.Role} // someone else's server, which got past the token to refuse something else
	}
	if t.Access != before {
		t.Redraw()
	}
}

func (t *Transport) tokenKey() string { return "token:" + t.Server.Origin }

// HasToken reports whether a token is kept for this server's origin.
func (t *Transport) HasToken() bool {
	return !t.Server.InTab() && t.platform.Load(t.tokenKey()) != ""
}

// SetToken keeps a token, or a key, for this server's origin alone; "" forgets it.
func (t *Transport) SetToken(token string) {
	t.platform.Store(t.tokenKey(), token)
	t.NeedsToken, t.TokenRefused = false, false
}

// Pair trades a pairing link's code for a key, outside the log, and keeps that key as
// the token. It sends no credential, and a failure leaves the kept one as it was.
func (t *Transport) Pair(code string) (protocol.Key, error) {
	ctx, cancel := context.WithTimeout(t.requests, requestTimeout)
	defer cancel()
	request := frames.JSONRequest("POST", "api/emparejar", protocol.Pairing{Code: code})
	head, body, err := t.platform.Fetch(ctx, t.URL(request.Path), request)
	if err != nil {
		return protocol.Key{}, t.unreachable(err)
	}
	response, err := t.readWhole(&reply{Response: head, body: io.LimitReader(body, maxResponseBytes+1), close: cancel})
	if err != nil {
		return protocol.Key{}, err
	}
	var key protocol.Key
	if err := decode(response, &key); err != nil {
		return protocol.Key{}, err
	}
	if key.Secret == "" {
		return protocol.Key{}, NotOurs()
	}
	t.SetToken(key.Secret)
	t.Role = key.Role
	return key, nil
}

// redactNewKey hides the secrets in a reply that made a key. The page's own buttons never
// log such a reply, but an imported request can be sent again, and may be for any route.
func redactNewKey(e *frames.Exchange) {
	var key protocol.Key
	if !e.IsMCP() && strings.Contains(e.Response.Body, `"rol"`) && json.Unmarshal([]byte(e.Response.Body), &key) == nil {
		e.Redact(key.Secret)
		e.Redact(key.Code)
	}
}
