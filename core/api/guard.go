package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/core/internal/access"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// Access says who may reach a server.
type Access struct {
	Token   string   // when set, every /api route needs it as a bearer token
	Origins []string // other origins whose pages may call; "*" is any
	Hosts   []string // names by which it may be called, besides localhost and addresses
	AnyHost bool     // skips the Host check
}

// Guard checks a request's Host, Origin and credential, in that order, and
// lets next see it only if the caller has the role that its route needs. The
// caller's principal is then in the request's context.
//
// It answers preflights itself, since they carry no token, and its refusals to
// an allowed origin carry CORS headers, so that a page can read them.
func Guard(a Access, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !a.allowsHost(r.Host) {
			WriteProblem(w, http.StatusForbidden, "host_no_permitido",
				"Este servidor no responde al nombre "+prose.Echo(r.Host)+". Si es suyo, agrégalo a --hosts (TIZON_HOSTS).")
			return
		}
		w.Header().Add("Vary", "Origin")
		if origin := r.Header.Get("Origin"); origin != "" {
			if !a.allowsOrigin(origin, r.Host) {
				WriteProblem(w, http.StatusForbidden, "origen_no_permitido",
					"Las páginas de "+prose.Echo(origin)+" no pueden llamar a este servidor. Para permitirlo, agrégalo a --origins (TIZON_ORIGINS).")
				return
			}
			w.Header().Set("Access-Control-Allow-Origin", origin)
			w.Header().Set("Access-Control-Expose-Headers", "*")
		}
		principal := a.verify(r)
		switch {
		case r.Method == http.MethodOptions:
			answerPreflight(w, r)
		case principal.Role < roleFor(r):
			w.Header().Set("WWW-Authenticate", `Bearer realm="tizon"`)
			WriteProblem(w, http.StatusUnauthorized, "token_requerido",
				"Falta el token de esta cocina, o no es el correcto. Envíalo en la cabecera Authorization: Bearer TOKEN.")
		default:
			next.ServeHTTP(w, r.WithContext(access.WithPrincipal(r.Context(), principal)))
		}
	})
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

// allowsOrigin ignores the scheme of the server's own origin, which a proxy
// that ends TLS hides.
func (a Access) allowsOrigin(origin, host string) bool {
	if _, originHost, _ := strings.Cut(origin, "://"); originHost != "" && strings.EqualFold(originHost, host) {
		return true
	}
	return slices.ContainsFunc(a.Origins, func(allowed string) bool {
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

// roleFor reads the path both as sent and cleaned, so that the role holds
// however the next handler reads it.
func roleFor(r *http.Request) access.Role {
	return max(Match(r.Method, r.URL.Path).role, Match(r.Method, path.Clean(r.URL.Path)).role)
}

// verify returns who the request's credential proves its caller to be. It
// compares digests, so that timing tells nothing of the token's length either.
func (a Access) verify(r *http.Request) access.Principal {
	if a.Token == "" {
		return access.Principal{Role: access.Owner}
	}
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	got, want := sha256.Sum256([]byte(strings.TrimSpace(given))), sha256.Sum256([]byte(a.Token))
	if subtle.ConstantTimeCompare(got[:], want[:]) == 1 && strings.EqualFold(scheme, "Bearer") {
		return access.Principal{Role: access.Owner}
	}
	return access.Principal{Role: access.Anyone}
}
