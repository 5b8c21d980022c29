//go:build e2e

package access

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A step is a call to a tool. With Spoil, the client's access token first stops
// being any good, as it does after fifteen minutes.
type step struct {
	Call  *mcp.CallToolParams `json:"call"`
	Spoil bool                `json:"spoil"`
}

// An outcome is a tool's text or the client's error, and the refresh token that the client then has.
type outcome struct{ Text, Refresh string }

var (
	reading = &mcp.CallToolParams{Name: "consultar_carta", Arguments: map[string]any{}}
	writing = &mcp.CallToolParams{Name: "marcar_disponibilidad", Arguments: map[string]any{"platillo": "arrachera", "disponible": false}}
)

type officialClient struct {
	name    string
	start   func(t *testing.T, url string, v *visitor) func(step) outcome
	stepsUp bool
}

var officialClients = []officialClient{
	{"TypeScript v2, 2026-07-28", typeScriptClient("v2", "2026-07-28"), true},
	{"TypeScript v2, 2025-11-25", typeScriptClient("v2", "2025-11-25"), true},
	// To insufficient_scope, v1 answers by refreshing, which can never widen a grant.
	{"TypeScript v1", typeScriptClient("v1", "2025-11-25"), false},
	{"Go", goClient, true},
}

// testClient gives a client only the URL. It must write after one consent, and go on after a refresh.
func testClient(t *testing.T, h host, client officialClient, v *visitor) {
	admin := owner(t, h.url)
	admin.Want("POST", "/api/mcp", testkit.ToolCall("marcar_disponibilidad", `{"platillo":"arrachera","disponible":true}`), 200)
	before := len(admin.keys())
	take := client.start(t, h.url+"/api/mcp", v)

	first := take(step{Call: writing})
	testkit.Says(t, first.Text, "ahora está agotado")
	renewed := take(step{Call: reading, Spoil: true})
	testkit.Says(t, renewed.Text, "Arrachera")
	if renewed.Refresh == first.Refresh {
		t.Error("the client did not refresh")
	}
	if grants := admin.keys()[before:]; !slices.Equal(v.asked, []string{"cocina:operar"}) || len(grants) != 1 || grants[0].Role != protocol.Service {
		t.Errorf("the owner was asked for %v and granted %+v, want one consent to operate", v.asked, grants)
	}
}

// testEnglishClient gives a client a URL that asks for English, which it must carry through
// discovery to the consent page.
func testEnglishClient(t *testing.T, h host, client officialClient, v *visitor) {
	take := client.start(t, h.url+"/api/mcp?idioma=en", v)
	testkit.Says(t, take(step{Call: writing}).Text, "sold out")
	if v.language != "en" || len(v.asked) != 1 {
		t.Errorf("the owner was asked for %v in %q, want once in English", v.asked, v.language)
	}
}

// testNarrowedClient has the owner allow only reading at first.
func testNarrowedClient(t *testing.T, h host, client officialClient, v *visitor) {
	admin := owner(t, h.url)
	before := len(admin.keys())
	v.narrows = true
	take := client.start(t, h.url+"/api/mcp", v)
	testkit.Says(t, take(step{Call: reading}).Text, "Arrachera")

	v.narrows = false
	written := take(step{Call: writing})
	words, role := "agotado", protocol.Service
	if !client.stepsUp {
		words, role = "403 after trying upscoping", protocol.Reader
	}
	testkit.Says(t, written.Text, words)
	if grants := admin.keys()[before:]; len(grants) != 1 || grants[0].Role != role {
		t.Errorf("the grants are %+v, want only the last, with the role %s", grants, role)
	}
}

// Elsewhere a client's token is spoilt for it. Here the server's clock moves on.
func TestAClientOutlivesItsAccessToken(t *testing.T) {
	t.Parallel()
	db := t.TempDir() + "/cocina.db"
	s := serve(t, "--db", db, "--now", "2026-03-14T20:30:00Z")
	owner(t, s.URL).Want("PUT", "/api/carta", menu, 200)
	v := newVisitor(t, rig.Open(t, "", rig.PageOptions{}))
	take := officialClients[0].start(t, s.URL+"/api/mcp", v)
	first := take(step{Call: reading})

	s.Stop()
	serve(t, "--db", db, "--now", "2026-03-14T20:46:00Z", "--addr", s.Addr())
	later := take(step{Call: reading})
	testkit.Says(t, later.Text, "Arrachera")
	if later.Refresh == first.Refresh || len(v.asked) != 1 {
		t.Errorf("the client did not refresh; the owner was asked for %v", v.asked)
	}
}

func TestAClientOfARestoredKitchenIsToldWhyAndNeedsNoNewConsent(t *testing.T) {
	t.Parallel()
	s := serve(t, "--db", t.TempDir()+"/cocina.db")
	admin := owner(t, s.URL)
	admin.Want("PUT", "/api/carta", menu, 200)
	v := newVisitor(t, rig.Open(t, "", rig.PageOptions{}))
	var clients []func(step) outcome
	for _, client := range officialClients {
		take := client.start(t, s.URL+"/api/mcp", v)
		testkit.Says(t, take(step{Call: reading}).Text, "Arrachera")
		clients = append(clients, take)
	}

	backup := admin.Want("GET", "/api/diario", "", 200).Body
	s.Stop()
	serve(t, "--db", t.TempDir()+"/restaurada.db", "--addr", s.Addr())
	admin.Want("PUT", "/api/diario", backup, 200)
	for i, grant := range admin.keys() {
		testkit.Says(t, clients[i](step{Call: reading, Spoil: true}).Text, "lo admita en Ajustes")
		admin.Want("POST", "/api/llaves/"+grant.ID+"/reactivar", "", 200)
		testkit.Says(t, clients[i](step{Call: reading}).Text, "Arrachera")
	}
	if grants := admin.keys(); len(v.asked) != len(clients) || len(grants) != len(clients) {
		t.Errorf("the owner was asked for %v, and the grants are %+v", v.asked, grants)
	}
}

// typeScriptClient refreshes when it gets a 401.
func typeScriptClient(sdk, version string) func(*testing.T, string, *visitor) func(step) outcome {
	return func(t *testing.T, url string, v *visitor) func(step) outcome {
		ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
		cmd := exec.CommandContext(ctx, "node", "client.js", sdk, version, url, v.callback)
		cmd.Env, cmd.Stderr = []string{"PATH=" + os.Getenv("PATH")}, t.Output()
		input, output := json.NewEncoder(testkit.Must(cmd.StdinPipe())), json.NewDecoder(testkit.Must(cmd.StdoutPipe()))
		testkit.NoError(t, cmd.Start())
		t.Cleanup(func() {
			cancel()
			_ = cmd.Wait() // it was killed
		})
		return func(s step) outcome {
			testkit.NoError(t, input.Encode(s))
			for {
				var printed struct {
					outcome
					Consent string
				}
				testkit.NoError(t, output.Decode(&printed))
				if printed.Consent == "" {
					return printed.outcome
				}
				testkit.NoError(t, input.Encode(v.consent(printed.Consent).Encode()))
			}
		}
	}
}

// goClient refreshes when its own record says that the token has expired.
func goClient(t *testing.T, url string, v *visitor) func(step) outcome {
	handler := testkit.Must(auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{
			Metadata: &oauthex.ClientRegistrationMetadata{ClientName: "go-sdk", RedirectURIs: []string{v.callback}},
		},
		AuthorizationCodeFetcher: func(_ context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
			sent := v.consent(args.URL)
			return &auth.AuthorizationResult{Code: sent.Get("code"), State: sent.Get("state"), Iss: sent.Get("iss")}, nil
		},
	}))
	client := mcp.NewClient(&mcp.Implementation{Name: "go-sdk", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: url, OAuthHandler: handler}, nil)
	testkit.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })

	return func(s step) outcome {
		if s.Spoil {
			held := testkit.Must(testkit.Must(handler.TokenSource(t.Context())).Token())
			held.AccessToken, held.Expiry = "spoilt", time.Now().Add(-time.Second)
		}
		result, err := session.CallTool(t.Context(), s.Call)
		if err != nil {
			return outcome{Text: fmt.Sprint(err)}
		}
		held := testkit.Must(testkit.Must(handler.TokenSource(t.Context())).Token())
		return outcome{result.Content[0].(*mcp.TextContent).Text, held.RefreshToken}
	}
}
