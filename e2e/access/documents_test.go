//go:build e2e

package access

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// An internet answers, on loopback, for every https URL that a probed Worker fetches.
type internet struct {
	URL string
	mux *http.ServeMux
}

func newInternet(t *testing.T) *internet {
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return &internet{server.URL, mux}
}

func (i *internet) serve(url string, handler http.HandlerFunc) {
	i.mux.Handle(strings.TrimPrefix(url, "https:/"), handler)
}

// publish serves a client's metadata with these members beside its id, which it returns.
func (i *internet) publish(url, members string) string {
	i.serve(url, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, document(url, members)) })
	return url
}

func document(url, members string) string { return fmt.Sprintf(`{"client_id":%q,%s}`, url, members) }

const codeAndRefresh = `"response_types":["code"],"grant_types":["authorization_code","refresh_token"`

// assistants have the shapes that public reports give for each one's metadata. None was tried itself.
var assistants = []struct {
	name, document, members string
	redirects               []string // those that it asks for
}{
	{
		"Claude", "https://claude.ai/oauth/mcp-oauth-client-metadata",
		`"redirect_uris":["https://claude.ai/api/mcp/auth_callback"],"token_endpoint_auth_method":"none",` + codeAndRefresh + `]`,
		[]string{"https://claude.ai/api/mcp/auth_callback"},
	},
	{
		"Claude Code", "https://claude.ai/oauth/claude-code-client-metadata",
		`"redirect_uris":["http://localhost/callback","http://127.0.0.1/callback"],"token_endpoint_auth_method":"none",` + codeAndRefresh + `]`,
		[]string{"http://localhost:50123/callback", "http://127.0.0.1:50124/callback"},
	},
	{
		"ChatGPT", "https://chatgpt.com/oauth/client.json",
		`"redirect_uris":["https://chatgpt.com/connector_platform_oauth_redirect"],"jwks_uri":"https://chatgpt.com/oauth/jwks.json",` +
			`"token_endpoint_auth_method":"private_key_jwt","token_endpoint_auth_methods_supported":["none","private_key_jwt"],` + codeAndRefresh + `]`,
		[]string{"https://chatgpt.com/connector_platform_oauth_redirect"},
	},
	{
		"Visual Studio Code", "https://vscode.dev/oauth/client-metadata.json",
		`"redirect_uris":["http://127.0.0.1:33418/","https://vscode.dev/redirect"],"application_type":"native","token_endpoint_auth_method":"none",` +
			codeAndRefresh + `,"urn:ietf:params:oauth:grant-type:device_code"]`,
		[]string{"http://127.0.0.1:33418/", "http://127.0.0.1:50125/", "https://vscode.dev/redirect"},
	},
}

func knownAssistants(t *testing.T, w worker) {
	c := stranger(t, w.kitchen("conocida"))
	for _, assistant := range assistants {
		members := fmt.Sprintf(`"client_name":%q,%s`, assistant.name, assistant.members)
		registered := post[application](c, "/oauth/registro", "{"+members+"}", 201)
		for _, id := range []string{registered.ID, w.internet.publish(assistant.document, members)} {
			for _, redirect := range assistant.redirects {
				a := application{id, redirect}
				c.Want("GET", "/oauth/autorizar?"+a.request(), "", 200, assistant.name)
				sent := c.approve(a)
				if sent.Get("iss") != c.URL {
					t.Errorf("%s is sent the iss %q, want %q", assistant.name, sent.Get("iss"), c.URL)
				}
				renewed := c.trade(a.renewal(c.trade(a.exchange(sent.Get("code"))).Refresh))
				c.bearing(renewed.Access).Want("POST", "/api/mcp", readMenu, 200)
			}
		}
	}
}

func carefulFetch(t *testing.T, w worker) {
	const site, members = "https://asistente.example/", `"client_name":"Cocinero ñ","redirect_uris":["` + unvisited + `"]`
	c := stranger(t, w.kitchen("cuidadosa"))
	ask := func(c caller, name string, status int, phrase string) {
		t.Helper()
		wantNoInnerHeaders(t, c.Want("GET", "/oauth/autorizar?"+application{site + name, unvisited}.request(), "", status, phrase))
	}
	// Each document would be accepted, but for how it is served.
	refused := func(name string, serve func(w http.ResponseWriter, r *http.Request, document string)) {
		t.Helper()
		var asked atomic.Bool
		w.internet.serve(site+name, func(w http.ResponseWriter, r *http.Request) {
			asked.Store(true)
			serve(w, r, document(site+name, members))
		})
		ask(c, name, 400, "No se pudo leer el documento")
		if !asked.Load() {
			t.Errorf("%s was not fetched", name)
		}
	}

	w.internet.serve(site+"justo", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the caller's credential went to the client's site")
		}
		fmt.Fprint(w, testkit.Padded(document(site+"justo", members), protocol.MaxAccessBytes))
	})
	for _, c := range []caller{c, c.bearing(token)} {
		ask(c, "justo", 200, "Cocinero ñ")
		testkit.Says(t, c.approve(application{site + "justo", unvisited}).Get("code"), "tzc_")
	}

	refused("grande", func(w http.ResponseWriter, _ *http.Request, document string) {
		fmt.Fprint(w, testkit.Padded(document, protocol.MaxAccessBytes+1))
	})
	refused("fallido", func(w http.ResponseWriter, _ *http.Request, document string) {
		w.WriteHeader(http.StatusInternalServerError)
		fmt.Fprint(w, document)
	})
	refused("movido", func(w http.ResponseWriter, r *http.Request, document string) {
		if r.URL.RawQuery == "" {
			w.Header().Set("Location", "?aqui")
			w.WriteHeader(http.StatusFound)
		} else {
			t.Error("a redirect was followed")
		}
		fmt.Fprint(w, document)
	})
	refused("mudo", func(_ http.ResponseWriter, r *http.Request, _ string) { waitForHangUp(t, r) })
	refused("sin-fin", func(w http.ResponseWriter, r *http.Request, document string) {
		fmt.Fprint(w, document)
		_ = http.NewResponseController(w).Flush()
		waitForHangUp(t, r)
	})
}

func waitForHangUp(t *testing.T, r *http.Request) {
	select {
	case <-r.Context().Done():
	case <-t.Context().Done():
	}
}
