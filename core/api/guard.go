package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Access says who may reach a server.
type Access struct {
	Token   string       // when set, every /api route needs it as a bearer token
	Origins []string     // other origins whose pages may call; "*" is any
	Hosts   []string     // names by which it may be called, besides localhost and addresses
	AnyHost bool         // skips the Host check
	Log     *slog.Logger // nothing is logged when nil

	// Loopback says that the server listens only there. A weak Token opens nothing unless
	// it does, and neither does a kitchen that is Kept, in a store, and has no Token.
	Loopback bool
	Kept     bool

	// Keys and OAuth need Kitchen, which is called only for a caller that has shown
	// the token or a valid signature. Each credential is signed for the Name.
	Name    string
	Kitchen func() (*kitchen.Kitchen, error)
	Now     func() time.Time // the kitchen's clock; time.Now when nil

	// Elsewhere is for a host that must know a caller before it reaches the
	// kitchen. Such a caller gets 421, and the host then repeats the request there.
	Elsewhere bool

	// OAuth needs the server's address: PublicURL, with no slash at the end, or else
	// Loopback. Without the first, a pairing link uses the owner's own address, or Addresses.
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

// Guard checks a request's Host, its Origin, how far it came and its credential, and
// lets next see it only if the caller has the role that its route needs. The
// caller's principal is then in the request's context. The routes of keys,
// pairing and OAuth are answered here.
//
// It answers preflights itself, since they carry no token, and its refusals to
// an allowed origin carry CORS headers, so that a page can read them.
func Guard(a Access, next http.Handler) http.Handler {
	a.Log, a.Throttle = cmp.Or(a.Log, discardLog), cmp.Or(a.Throttle, new(Throttle))
	if a.Now == nil {
		a.Now = time.Now
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		refusal := a.checkHost(r)
		if refusal == nil {
			refusal = a.checkOrigin(w, r)
		}
		if refusal == nil && r.Method == http.MethodOptions {
			answerPreflight(w, r)
			return
		}
		// Behind a proxy, allowing its name or its origin would not help, so this is said first.
		if refusal == nil || isProxied(r) {
			refusal = cmp.Or(a.checkReach(r), refusal)
		}
		if refusal != nil {
			writeProblem(w, *refusal)
		} else if err := (&door{Access: &a, w: w, r: r}).admit(next); err != nil {
			writeError(w, err, a.Log)
		}
	})
}

func (a Access) checkHost(r *http.Request) *protocol.Problem {
	if a.allowsHost(r.Host) {
		return nil
	}
	return newProblem(http.StatusForbidden, "host_no_permitido",
		"Este servidor no responde al nombre %s. Si es suyo, agrégalo a --hosts (TIZON_HOSTS).", prose.Echo(r.Host))
}

// checkOrigin also sets the CORS headers for an origin that it allows.
func (a Access) checkOrigin(w http.ResponseWriter, r *http.Request) *protocol.Problem {
	w.Header().Add("Vary", "Origin")
	switch origin := r.Header.Get("Origin"); {
	case origin == "":
	case isForConsent(r.URL.Path):
		if !isOwnOrigin(origin, r.Host) && origin != a.PublicURL {
			return newProblem(http.StatusForbidden, "origen_no_permitido", "El permiso solo se da en la página de esta cocina: ábrela en el navegador.")
		}
	case a.allowsOrigin(origin, r.Host) || isForAnyOrigin(r.URL.Path):
		w.Header().Set("Access-Control-Allow-Origin", origin)
		w.Header().Set("Access-Control-Expose-Headers", "*")
	default:
		return newProblem(http.StatusForbidden, "origen_no_permitido",
			"Las páginas de %s no pueden llamar a este servidor. Para permitirlo, agrégalo a --origins (TIZON_ORIGINS).", prose.Echo(origin))
	}
	return nil
}

// allowsHost stops DNS rebinding, which needs a name that the attacker owns:
// an address is never one.
func (a Access) allowsHost(host string) bool {
	name := hostname(host)
	if a.AnyHost || name == "localhost" || strings.HasSuffix(name, ".localhost") {
		return true
	}
	if _, err := netip.ParseAddr(name); err == nil {
		return true
	}
	return slices.ContainsFunc(a.Hosts, func(allowed string) bool { return allowed == "*" || hostname(allowed) == name })
}

func hostname(host string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}

// isOwnOrigin ignores the scheme, which a proxy that ends TLS hides.
func isOwnOrigin(origin, host string) bool {
	_, originHost, _ := strings.Cut(origin, "://")
	return originHost != "" && strings.EqualFold(originHost, host)
}

func (a Access) allowsOrigin(origin, host string) bool {
	return isOwnOrigin(origin, host) || slices.ContainsFunc(a.Origins, func(allowed string) bool {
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
