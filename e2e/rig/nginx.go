package rig

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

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
	log_format upstreams '$upstream_addr $request_method $uri';
	access_log access.log upstreams;
	client_body_temp_path body;
	proxy_temp_path proxy;
	fastcgi_temp_path fastcgi;
	uwsgi_temp_path uwsgi;
	scgi_temp_path scgi;
	%s
}`

// Nginx is the balancer that docs/replicas.md describes.
type Nginx struct {
	URL string // known before Start, so that replicas can be told of it

	t        testing.TB
	dir      string
	reserved net.Listener
}

// NewNginx reserves a port for a balancer.
func NewNginx(t testing.TB) *Nginx {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return &Nginx{"http://" + listener.Addr().String(), t, t.TempDir(), listener}
}

// Start runs nginx in front of the replicas, and returns once it listens.
func (n *Nginx) Start(replicas ...*Server) {
	n.t.Helper()
	program, err := exec.LookPath("nginx")
	if err != nil {
		program = "/usr/sbin/nginx"
	}
	config := filepath.Join(n.dir, "nginx.conf")
	testkit.NoError(n.t, os.WriteFile(config, fmt.Appendf(nil, nginxFrame, n.documentedSite(replicas)), 0o600))
	testkit.NoError(n.t, n.reserved.Close())

	cmd := exec.Command(program, "-p", n.dir, "-c", config, "-e", "stderr")
	cmd.Stderr = n.t.Output()
	if err := cmd.Start(); err != nil {
		n.t.Fatalf("this test needs nginx: %v", err)
	}
	n.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	testkit.Eventually(n.t, func() error {
		_, err := os.Stat(filepath.Join(n.dir, "nginx.pid")) // written once it listens
		return err
	})
}

// Log returns a line for each request answered so far: its replica's address, its method and its path.
func (n *Nginx) Log() string { return testkit.ReadFile(n.t, filepath.Join(n.dir, "access.log")) }

var (
	documentedListen   = regexp.MustCompile(`listen 8080;`)
	documentedReplicas = regexp.MustCompile(`(?:server 127\.0\.0\.1:\d+;\s*)+`)
)

// documentedSite returns the configuration printed in the docs, with only its addresses replaced.
func (n *Nginx) documentedSite(replicas []*Server) string {
	n.t.Helper()
	_, rest, _ := strings.Cut(testkit.ReadFile(n.t, filepath.Join(root, "docs", "replicas.md")), "```nginx")
	site, _, _ := strings.Cut(rest, "```")
	if !documentedListen.MatchString(site) || !documentedReplicas.MatchString(site) {
		n.t.Fatalf("the documented configuration lacks %s or %s", documentedListen, documentedReplicas)
	}
	var upstreams strings.Builder
	for _, r := range replicas {
		fmt.Fprintf(&upstreams, "server %s;\n", r.Addr())
	}
	site = documentedListen.ReplaceAllString(site, "listen "+n.reserved.Addr().String()+";")
	return documentedReplicas.ReplaceAllString(site, upstreams.String())
}
