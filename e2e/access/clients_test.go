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
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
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

func testClient(t *testing.T, h host, client officialClient, v *visitor) {
	admin := owner(t, h.url)
	admin.Want("POST", "/api/mcp", testkit.ToolCall("marcar_disponibilidad", `{"platillo":"arrachera","disponible":true}`), 200)
	before := len(admin.keys())
	wantGrants := func(scopes []string, roles ...wire.Role) {
		t.Helper()
		var granted []wire.Role
		for _, key := range admin.keys()[before:] {
			granted = append(granted, key.Role)
		}
		if !slices.Equal(v.asked, scopes) || !slices.Equal(granted, roles) {
			t.Fatalf("the owner was asked for %v and granted %v, want %v and %v", v.asked, granted, scopes, roles)
		}
	}
	take := client.start(t, h.url+"/api/mcp", v)

	first := take(step{Call: reading})
	testkit.Says(t, first.Text, "Arrachera")
	renewed := take(step{Call: reading, Spoil: true})
	testkit.Says(t, renewed.Text, "Arrachera")
	if renewed.Refresh == first.Refresh {
		t.Error("the client did not refresh")
	}
	wantGrants([]string{"cocina:leer"}, wire.Reader)

	written := take(step{Call: writing})
	if !client.stepsUp {
		testkit.Says(t, written.Text, "403 after trying upscoping")
		return
	}
	testkit.Says(t, written.Text, "ahora está agotado")
	wantGrants([]string{"cocina:leer", "cocina:operar"}, wire.Reader, wire.Service)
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
