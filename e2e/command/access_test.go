package command

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const strongToken = "brasa-de-mezquite-y-encino"

func TestABadPublicURLIsRefusedAndCreatesNothing(t *testing.T) {
	const notAnAddress = "write a scheme and a host"
	for _, c := range []struct{ token, url, words string }{
		{"", "https://cocina.example", "without a token"},
		{"cocina", "https://cocina.example", "openssl rand"},
		{strongToken, "cocina.example", notAnAddress},
		{strongToken, "ftp://cocina.example", notAnAddress},
		{strongToken, "https://", notAnAddress},
		{strongToken, "https://cocina.example:", notAnAddress},
		{strongToken, "https://cocina.example/api/mcp", notAnAddress},
		{strongToken, "https://cocina.example?a=b", notAnAddress},
		{strongToken, "https://cocina.example#a", notAnAddress},
		{strongToken, "https://a@cocina.example", notAnAddress},
		{strongToken, "https://tizón.example", "Punycode"},
	} {
		t.Setenv("TIZON_TOKEN", c.token)
		dir := t.TempDir()
		out := run(t, dir, "", rig.Binary(t), "serve", "--db", "c.db", "--addr", "127.0.0.1:0", "--public-url", c.url)
		testkit.Says(t, out.Stderr, "--public-url", c.words)
		if files := testkit.Must(os.ReadDir(dir)); out.Status == 0 || len(files) > 0 {
			t.Errorf("%s: status %d, files %v", c.url, out.Status, files)
		}
	}
}

func TestOnlyAStrongTokenOpensAKeptKitchenBeyondLoopback(t *testing.T) {
	for token, code := range map[string]string{"": protocol.NoTokenCode, "cocina": protocol.WeakTokenCode} {
		t.Setenv("TIZON_TOKEN", token)
		dir := t.TempDir()
		for _, command := range []string{"serve --addr", "stdio --watch"} {
			out := run(t, dir, "", rig.Binary(t), strings.Fields(command+" 0.0.0.0:0 --db c.db")...)
			testkit.Says(t, out.Stderr, "refusing", "set TIZON_TOKEN", protocol.TokenRecipe)
			if files := testkit.Must(os.ReadDir(dir)); out.Status == 0 || len(files) > 0 {
				t.Errorf("%s, with the token %q: status %d, files %v", command, token, out.Status, files)
			}
		}

		client := rig.NewClient(t, rig.Serve(t, rig.Binary(t), "--db", filepath.Join(dir, "c.db")).URL).WithToken(token)
		client.Want("GET", "/api/diario", "", http.StatusOK)
		client.With("X-Forwarded-For", "192.0.2.7").Want("GET", "/api/diario", "", http.StatusForbidden, code, "TIZON_TOKEN")
	}
}

func TestAPublicURLIsSpeltAsABrowserWouldAndMayBeCalled(t *testing.T) {
	t.Setenv("TIZON_TOKEN", strongToken)
	client := rig.NewClient(t, rig.Serve(t, rig.Binary(t), "--public-url", "HTTPS://Cocina.Example:443/").URL)
	client.Want("GET", "/.well-known/oauth-authorization-server", "", http.StatusOK, `"issuer":"https://cocina.example"`)
	client.WithToken(strongToken).With("Host", "cocina.example").With("Origin", "https://cocina.example").
		Want("POST", "/api/enlaces", `{"nombre":"Parrilla","rol":"servicio"}`, http.StatusCreated, `"https://cocina.example/#emparejar=`)
	client.With("Host", "otra.example").Want("GET", "/salud", "", http.StatusForbidden)
}

func TestStartingWarnsOfWhatWeakensAccess(t *testing.T) {
	for _, c := range []struct{ token, args, warning string }{
		{"", "", "TIZON_TOKEN is blank"},
		{"  ", "", "TIZON_TOKEN is blank"},
		{"a", "", "easy to guess"},
		{strings.Repeat("abc", 20), "", "easy to guess"},
		{strongToken, "--public-url http://cocina.example", "OAuth is off"},
		{strongToken, "--now 2026-03-14T20:30:00Z", "never expire"},
		{strongToken, "--public-url https://cocina.example", ""},
	} {
		t.Setenv("TIZON_TOKEN", c.token)
		server := rig.Serve(t, rig.Binary(t), append(strings.Fields(c.args), "--log-format", "json")...)
		server.Stop()
		testkit.Says(t, server.Stderr(), c.warning)
		if warned := strings.Contains(server.Stderr(), `"level":"WARN"`); warned != (c.warning != "") {
			t.Errorf("with the token %q and %q, the log is:\n%s", c.token, c.args, server.Stderr())
		}
	}
}
