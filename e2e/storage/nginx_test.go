//go:build e2e

package storage

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/anishathalye/porcupine"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// nginxFrame is what a distribution's nginx.conf puts around a site, kept inside one folder.
const nginxFrame = `
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {}
http {
	log_format upstreams '$upstream_addr';
	access_log access.log upstreams;
	client_body_temp_path body;
	proxy_temp_path proxy;
	fastcgi_temp_path fastcgi;
	uwsgi_temp_path uwsgi;
	scgi_temp_path scgi;
	%s
}`

// documentedSite returns the configuration printed in the docs, with only its addresses replaced.
func documentedSite(t *testing.T, listen string, replicas []replica) string {
	t.Helper()
	_, rest, _ := strings.Cut(testkit.ReadFile(t, filepath.Join(rig.Root(), "docs", "replicas.md")), "```nginx")
	site, _, _ := strings.Cut(rest, "```")
	changes := []string{"listen 8080;", "listen " + listen + ";"}
	for i, r := range replicas {
		changes = append(changes, fmt.Sprintf("server 127.0.0.1:%d;", 3001+i), "server "+r.Addr()+";")
	}
	for i := 0; i < len(changes); i += 2 {
		if !strings.Contains(site, changes[i]) {
			t.Fatalf("the documented configuration has no %q", changes[i])
		}
	}
	return strings.NewReplacer(changes...).Replace(site)
}

// startNginx returns the balancer's URL and the path of a log that names the replica of each request.
func startNginx(t *testing.T, replicas []replica) (url, accessLog string) {
	t.Helper()
	program, err := exec.LookPath("nginx")
	if err != nil {
		program = "/usr/sbin/nginx"
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.NoError(t, err)
	addr, dir := listener.Addr().String(), t.TempDir()
	testkit.NoError(t, listener.Close())
	config := filepath.Join(dir, "nginx.conf")
	testkit.NoError(t, os.WriteFile(config, fmt.Appendf(nil, nginxFrame, documentedSite(t, addr, replicas)), 0o600))

	cmd := exec.Command(program, "-p", dir, "-c", config, "-e", "stderr")
	cmd.Stderr = t.Output()
	if err := cmd.Start(); err != nil {
		t.Fatalf("this test needs nginx: %v", err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	testkit.Eventually(t, func() error {
		_, err := os.Stat(filepath.Join(dir, "nginx.pid")) // written once it listens
		return err
	})
	return "http://" + addr, filepath.Join(dir, "access.log")
}

func TestReplicasBehindNginx(t *testing.T) {
	const host, token = "cocina.example.com", "a-token-that-only-this-test-knows"
	t.Setenv("TIZON_TOKEN", token)
	t.Setenv("TIZON_PUBLIC_URL", "http://"+host+":8080")
	db := postgres.New(t).Database(t)
	replicas := serveEach(t, db, db, db)
	url, accessLog := startNginx(t, replicas)
	stranger := client{rig.NewClient(t, url)}.with("Host", host+":8080")
	cook := stranger.with("Authorization", "Bearer "+token)

	t.Run("is linearizable across all three", func(t *testing.T) {
		if result := judge(recordHistory(t, []replica{{client: cook}}, 60)); result != porcupine.Ok {
			t.Errorf("porcupine finds the history %s", result)
		}
		for _, r := range replicas {
			if !strings.Contains(testkit.ReadFile(t, accessLog), r.Addr()) {
				t.Errorf("%s got no request", r.Addr())
			}
		}
		// The history may leave the dish counted. Selling it out and restocking it ends the count.
		testkit.NoError(t, cook.setAvailable(false))
		testkit.NoError(t, cook.setAvailable(true))
	})
	t.Run("keeps the guards", func(t *testing.T) {
		testkit.NoError(t, stranger.health())
		_, err := stranger.board()
		testkit.WantError(t, err, "status 401")
		_, err = cook.with("Origin", "http://elsewhere.example").order("7")
		testkit.WantError(t, err, "origen_no_permitido")
		cook.with("Origin", "http://"+host+":8080").mustOrder(t, "from the page")
	})
	t.Run("hides each replica's own feed", func(t *testing.T) {
		_, err := cook.do(http.MethodGet, "/api/trafico?tras=0", "", nil)
		testkit.WantError(t, err, "status 404")
	})
	t.Run("passes a body of many megabytes", func(t *testing.T) {
		menu := testkit.ReadFile(t, menuFile) + strings.Repeat(strings.Repeat(" ", 1<<10)+"\n", 4<<10)
		_, err := cook.do(http.MethodPost, "/api/carta/previa", menu, nil)
		testkit.NoError(t, err)
	})
	t.Run("holds a board", func(t *testing.T) {
		// The board's ETag also changes with the minutes that open tickets show.
		for _, open := range cook.mustBoard(t).Open {
			testkit.NoError(t, cook.cancel(open.Folio))
		}
		if after := wantHeldBoardToSee(t, cook, func() { cook.mustOrder(t, "held") }); len(after.Open) != 1 {
			t.Errorf("the held board shows %v", after.Open)
		}
	})
	t.Run("outlives two replicas", func(t *testing.T) {
		replicas[0].Kill()
		replicas[1].Stop()
		for range 6 {
			testkit.NoError(t, cook.advance(cook.mustOrder(t, "7").Folio, "recibida"))
		}
	})
}
