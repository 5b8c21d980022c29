//go:build e2e

package access

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const (
	token = "mezquite-7Qx4-encino-2Lp9-huizache"
	menu  = "nombre,categoria,precio\nArrachera,Cortes,385\n"
)

// A host is one kitchen, running.
type host struct {
	url        string // what its owner gives out
	one, other string // two ways in, which are different processes if it has several
	servers    []*rig.Server
	nginx      *rig.Nginx // nil unless it has replicas
	hasFeed    bool
}

// serve is rig.Serve with the owner's token.
func serve(t *testing.T, args ...string) *rig.Server {
	t.Helper()
	cmd := exec.Command(rig.Binary(t), append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)
	cmd.Env = append(cmd.Environ(), "TIZON_TOKEN="+token)
	return rig.Start(t, cmd)
}

func TestNative(t *testing.T) {
	t.Parallel()
	s := serve(t, "--db", t.TempDir()+"/cocina.db")
	testHost(t, host{url: s.URL, one: s.URL, other: s.URL, servers: []*rig.Server{s}, hasFeed: true})
}

func TestReplicasBehindNginx(t *testing.T) {
	t.Parallel()
	db, nginx := postgres.New(t).Database(t), rig.NewNginx(t)
	one, other := serve(t, "--db", db, "--public-url", nginx.URL), serve(t, "--db", db, "--public-url", nginx.URL)
	nginx.Start(one, other)
	testHost(t, host{url: nginx.URL, one: one.URL, other: other.URL, servers: []*rig.Server{one, other}, nginx: nginx, hasFeed: true})
}

func TestWorker(t *testing.T) {
	t.Parallel()
	s := rig.Worker(t, rig.WorkerOptions{Vars: map[string]string{"TIZON_TOKEN": token}})
	url := s.URL + "/cocinas/terraza"
	testHost(t, host{url: url, one: url, other: url, servers: []*rig.Server{s}})
}

// testHost runs what must hold on every host.
func testHost(t *testing.T, h host) {
	owner(t, h.url).Want("PUT", "/api/carta", menu, 200)
	chromium := rig.Open(t, "", rig.PageOptions{Width: 360, Height: 740})
	visit := func(t *testing.T) *visitor { return newVisitor(t, chromium) }

	for _, client := range officialClients {
		t.Run(client.name, func(t *testing.T) {
			logged := h.balanced()
			testClient(t, h, client, visit(t))
			if h.nginx != nil {
				wantBothReplicas(t, h, strings.TrimPrefix(h.balanced(), logged))
			} else if h.hasFeed { // stepping up is the client's doing, so one host shows it
				testNarrowedClient(t, h, client, visit(t))
			}
		})
	}
	if h.nginx == nil {
		for _, client := range officialClients {
			t.Run(client.name+", in English", func(t *testing.T) { testEnglishClient(t, h, client, visit(t)) })
		}
	}
	t.Run("consent needs no JavaScript", func(t *testing.T) { consentWithoutScripts(t, h, visit(t)) })
	t.Run("consent is accessible, and fits a phone", func(t *testing.T) { consentOnAPhone(t, h, visit(t)) })
	t.Run("consent cannot be framed", func(t *testing.T) { consentInAFrame(t, h, visit(t)) })
	t.Run("a link and a code work once", func(t *testing.T) { singleUse(t, h) })
	t.Run("revoking a key ends all that it has open", func(t *testing.T) { revokedKey(t, h) })
	t.Run("revoking a grant ends all that it has open", func(t *testing.T) { revokedGrant(t, h) })
	t.Run("no secret is kept or shown", func(t *testing.T) { noSecrets(t, h) })
}

func (h host) balanced() string {
	if h.nginx == nil {
		return ""
	}
	return h.nginx.Log()
}

// wantBothReplicas reads nginx's log of one client's flow.
func wantBothReplicas(t *testing.T, h host, log string) {
	t.Helper()
	for _, s := range h.servers {
		testkit.Says(t, log, fmt.Sprintln(s.Addr(), "POST /api/mcp"))
	}
	consentedAt := ""
	for line := range strings.Lines(log) {
		switch replica, request, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case request == "POST /oauth/autorizar":
			consentedAt = replica
		case request == "POST /oauth/token" && consentedAt != replica:
			return
		}
	}
	t.Errorf("no grant of one replica was redeemed at the other:\n%s", log)
}
