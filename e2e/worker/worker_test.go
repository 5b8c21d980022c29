//go:build e2e

// Package worker tests the built Worker on local workerd.
package worker

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

const (
	token  = "brasa-de-mezquite"
	frozen = "2026-03-14T20:30:00Z"
	menu   = "nombre,categoria,precio\nArrachera,Cortes,385\nElote,Entradas,60\n"
)

// client makes requests under a base URL, and fails its test on a transport error.
type client struct {
	t      *testing.T
	base   string
	header http.Header
}

type reply struct {
	status int
	header http.Header
	body   string
}

var httpClient = &http.Client{
	Timeout:       rig.Patience,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

func root(t *testing.T, s *rig.Server) client { return client{t, s.URL, http.Header{}} }

func kitchen(t *testing.T, s *rig.Server, id string) client {
	return client{t, s.URL + "/cocinas/" + id, http.Header{}}
}

func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

func (c client) withToken() client { return c.with("Authorization", "Bearer "+token) }

func (c client) try(method, path, body string) (reply, error) {
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.base+path, strings.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	request.Header = c.header.Clone()
	request.Host = c.header.Get("Host")
	if method == http.MethodPost {
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Accept", "application/json, text/event-stream")
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, string(content)}, err
}

func (c client) do(method, path, body string) reply {
	c.t.Helper()
	r, err := c.try(method, path, body)
	if err != nil {
		c.t.Fatalf("%s %s: %v", method, path, err)
	}
	return r
}

// must makes a request, and wants a status and a body that holds each of the texts.
func (c client) must(method, path, body string, status int, texts ...string) reply {
	c.t.Helper()
	r := c.do(method, path, body)
	if r.status != status {
		c.t.Fatalf("%s %s: status %d, want %d: %.400s", method, path, r.status, status, r.body)
	}
	for _, text := range texts {
		if !strings.Contains(r.body, text) {
			c.t.Fatalf("%s %s: no %q in %.400s", method, path, text, r.body)
		}
	}
	return r
}

type ticket struct {
	Folio int    `json:"folio"`
	Table string `json:"mesa"`
	State string `json:"estado"`
}

type board struct {
	Version  int64             `json:"version"`
	Demo     bool              `json:"demo"`
	Settings map[string]string `json:"ajustes"`
	Tickets  []ticket          `json:"comandas"`
	Dishes   []struct {
		ID string `json:"id"`
	} `json:"carta"`
}

func (b board) has(table string) bool {
	for _, t := range b.Tickets {
		if t.Table == table {
			return true
		}
	}
	return false
}

func decode[T any](t *testing.T, r reply) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(r.body), &value); err != nil {
		t.Fatalf("%v in %.400s", err, r.body)
	}
	return value
}

func (c client) board() board {
	c.t.Helper()
	return decode[board](c.t, c.must("GET", "/api/tablero", "", 200))
}

func (c client) backup() string {
	c.t.Helper()
	return c.must("GET", "/api/diario", "", 200).body
}

func (c client) order(table string) ticket {
	c.t.Helper()
	return decode[ticket](c.t, c.must("POST", "/api/comandas", orderOf(table, 1, 1, ""), 201))
}

func orderOf(table string, lines, quantity int, note string) string {
	line := fmt.Sprintf(`{"platillo":"arrachera","cantidad":%d,"nota":%q}`, quantity, note)
	return fmt.Sprintf(`{"mesa":%q,"lineas":[%s%s]}`, table, line, strings.Repeat(","+line, lines-1))
}

// heavyOrder takes some 120 KB of journal.
var heavyOrder = orderOf("banquete", 200, 1, strings.Repeat("x", 500))

func toolCall(name, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, name, arguments)
}

// eventually waits until a condition holds.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(rig.Patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// probe reaches the routes that worker/internal/probe adds for a kitchen.
func probe(t *testing.T, s *rig.Server, id string) client {
	return client{t, s.URL + "/probe/" + id, http.Header{}}
}

// sql runs statements in a probed kitchen's storage, and returns the last one's rows as JSON.
func (c client) sql(statements string) string {
	c.t.Helper()
	return c.must("POST", "/sql", statements, 200).body
}

var importFromElsewhere = regexp.MustCompile(`from "(?:\.\./)+(?:[\w-]+/)*`)

// probeEntry adds worker/internal/probe to a copy of the built Worker, and returns its entry point.
func probeEntry(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(rig.Dist(t), "worker"))); err != nil {
		t.Fatal(err)
	}
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-tags=e2e", "-o", filepath.Join(dir, "probe.wasm"), ".")
	build.Dir = filepath.Join(rig.Root(), "worker", "internal", "probe")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	entry := filepath.Join(dir, "probe.js")
	source := importFromElsewhere.ReplaceAllString(readFile(t, filepath.Join(build.Dir, "probe.js")), `from "./`)
	if err := os.WriteFile(entry, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return entry
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// subtests runs checks that share one Worker, since each takes seconds to start.
type subtests []struct {
	name string
	run  func(*testing.T, *rig.Server)
}

func (list subtests) on(t *testing.T, s *rig.Server) {
	for _, test := range list {
		t.Run(test.name, func(t *testing.T) { test.run(t, s) })
	}
}
