// Package access decides who may call a server over HTTP. Guard checks each request's Host,
// its Origin and its credential. A server needs only a token. One that also has a
// keystore.Store gets keys for devices, pairing links and OAuth, at Routes.
package access

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// Config says who may reach a server.
type Config struct {
	Token   string   // when set, every route that has a role needs it, or a key, as a bearer token
	Origins []string // other origins whose pages may call; "*" is any
	Hosts   []string // names by which it may be called, besides localhost and addresses
	AnyHost bool     // skips the Host check

	// Loopback says that the server listens only on its own machine, and Kept that its
	// data outlives it. Beyond loopback, a weak Token opens nothing, and a Kept server
	// must have a Token.
	Loopback bool
	Kept     bool

	// Keys opens the store of keys, and is nil for a server that has only a token. It is
	// called only for a caller that has shown the token or a valid signature, so a
	// stranger cannot make the server read its store.
	Keys    func() (keystore.Store, error)
	Consent keystore.Consent
	Name    string           // tells apart servers that share a Token: a key works only at its own
	Now     func() time.Time // the clock of that store; time.Now when nil

	// Elsewhere is for a host that checks a caller in one place before it makes or opens
	// a store in another, as the Worker does. A good caller gets 421, and the host then
	// repeats the request in the right place.
	Elsewhere bool

	// PublicURL is the server's address, with no slash at the end. OAuth needs it, except
	// on Loopback. Without it, a pairing link uses the address that the owner called, or
	// Addresses if the owner is on the server's own machine.
	PublicURL string
	Addresses func() []string

	// FetchDocument returns an OAuth client's metadata document, and the headers that say
	// how long it may be cached. A stranger names the URL, so it must reach no private
	// address and follow no redirect. Without it, clients register themselves.
	FetchDocument func(ctx context.Context, url string) ([]byte, http.Header, error)

	// Delay holds back the reply to a wrong credential. A host that may not block notes the time.
	Delay func(http.ResponseWriter, *http.Request, time.Duration)

	// Throttle is for a host that makes a Guard for each request. Others leave it nil.
	Throttle *Throttle
}

// Guard lets next see a request only if its Host and Origin are allowed, and its caller
// has the role that the router gives its route. The caller is then in the request's
// context, for package caller. Usually next is that router, or leads to it. A request for
// one of Routes goes straight to the router, and never to next.
//
// Guard answers preflights itself, since they carry no token. Its refusals to an allowed
// origin carry CORS headers, so that a page can read them.
func Guard(c Config, router *web.Router, next http.Handler) http.Handler {
	c.Throttle = cmp.Or(c.Throttle, new(Throttle))
	if c.Now == nil {
		c.Now = time.Now
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = router.InLanguage(r)
		refusal := c.checkHost(r)
		if refusal == nil {
			refusal = c.checkOrigin(w, r)
		}
		if refusal == nil && r.Method == http.MethodOptions {
			answerPreflight(w, r)
			return
		}
		// A proxied request may fail both checks. Allowing the proxy's name would not be
		// enough to let it in, so the caller is told about the token first.
		if refusal == nil || isProxied(r) {
			refusal = cmp.Or(c.checkReach(r), refusal)
		}
		if refusal != nil {
			web.WriteProblem(w, r, refusal)
		} else if err := (&visit{Config: &c, router: router, w: w, r: r}).admit(next); err != nil {
			router.WriteError(w, r, err)
		}
	})
}

func (c *Config) checkHost(r *http.Request) *web.Problem {
	if c.allowsHost(r.Host) {
		return nil
	}
	return web.Errorf(http.StatusForbidden, "host_no_permitido",
		"Este servidor no responde al nombre %s. Si es suyo, agrégalo a --hosts (TIZON_HOSTS).",
		"This server does not answer to the name %s. If that is its name, add it to --hosts (TIZON_HOSTS).", prose.Echo(r.Host))
}

// checkOrigin also sets the CORS headers for an origin that it allows.
func (c *Config) checkOrigin(w http.ResponseWriter, r *http.Request) *web.Problem {
	w.Header().Add("Vary", "Origin")
	switch origin := r.Header.Get("Origin"); {
	case origin == "":
	case isForConsent(r.URL.Path):
		if !isOwnOrigin(origin, r.Host) && origin != c.PublicURL {
			return web.Errorf(http.StatusForbidden, "origen_no_permitido",
				"El permiso solo se da en la página de este servidor: ábrela en el navegador.",
				"Consent is given only on this server's own page: open it in the browser.")
		}
	case c.allowsOrigin(origin, r.Host) || isForAnyOrigin(r.URL.Path):
		w.Header().Set("Access-Control-Allow-Origin", origin)
		w.Header().Set("Access-Control-Expose-Headers", "*")
	default:
		return web.Errorf(http.StatusForbidden, "origen_no_permitido",
			"Las páginas de %s no pueden llamar a este servidor. Para permitirlo, agrégalo a --origins (TIZON_ORIGINS).",
			"Pages at %s may not call this server. To allow them, add it to --origins (TIZON_ORIGINS).", prose.Echo(origin))
	}
	return nil
}

// allowsHost stops DNS rebinding, in which a page points its own site's name at this
// server. That takes a name, so an IP address is always allowed.
func (c *Config) allowsHost(host string) bool {
	name := hostname(host)
	if c.AnyHost || name == "localhost" || strings.HasSuffix(name, ".localhost") {
		return true
	}
	if _, err := netip.ParseAddr(name); err == nil {
		return true
	}
	return slices.ContainsFunc(c.Hosts, func(allowed string) bool { return allowed == "*" || hostname(allowed) == name })
}

func hostname(host string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}

// isOwnOrigin ignores the scheme, which a proxy that ends TLS hides.
func isOwnOrigin(origin, host string) bool {
	_, originHost, _ := strings.Cut(origin, "://")
	return originHost != "" && strings.EqualFold(originHost, host)
}

func (c *Config) allowsOrigin(origin, host string) bool {
	return isOwnOrigin(origin, host) || slices.ContainsFunc(c.Origins, func(allowed string) bool {
		return allowed == "*" || strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin)
	})
}

// answerPreflight allows whichever headers are asked for: the origin has been
// checked, and the playground lets people send any header they like.
func answerPreflight(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE")
	h.Set("Access-Control-Max-Age", "7200")
	if asked := r.Header.Get("Access-Control-Request-Headers"); asked != "" {
		h.Set("Access-Control-Allow-Headers", asked)
		h.Add("Vary", "Access-Control-Request-Headers")
	}
	w.WriteHeader(http.StatusNoContent)
}
