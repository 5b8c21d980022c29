//go:build e2e

package starter

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const (
	module = "github.com/tizon-mcp/tizon"
	token  = "a-long-phrase-that-nobody-guesses"
)

var lendLaptop = testkit.ToolCall("lend_item", `{"item":"laptop","person":"Sales"}`)

func mustRun(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

// copyStarter returns the folder of a new module. It starts from the checkout's
// requirements, where a person would run go mod tidy, so that it needs no network.
func copyStarter(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "My Shelf")
	testkit.NoError(t, os.Mkdir(dir, 0o755))
	sources := testkit.Must(filepath.Glob(filepath.Join(rig.Root(), "examples", "starter", "*.go")))
	for _, file := range append(sources, filepath.Join(rig.Root(), "go.mod"), filepath.Join(rig.Root(), "go.sum")) {
		testkit.NoError(t, os.WriteFile(filepath.Join(dir, filepath.Base(file)), []byte(testkit.ReadFile(t, file)), 0o644))
	}
	checkout := testkit.Must(filepath.Rel(testkit.Must(filepath.EvalSymlinks(dir)), rig.Root()))
	mustRun(t, dir, "go", "mod", "edit", "-module", "example.com/shelf", "-require", module+"@v0.0.0", "-replace", module+"="+checkout)
	return dir
}

// addTheManualsTool pastes the three pieces of Go in docs/own-server.md where that page says.
func addTheManualsTool(t *testing.T, dir string) {
	pieces := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(testkit.ReadFile(t, filepath.Join(rig.Root(), "docs", "own-server.md")), -1)
	for i, place := range []struct{ file, before string }{{"main.go", "\thost.Run(s)"}, {"shelf.go", ""}, {"main_test.go", "\t} {\n"}} {
		path := filepath.Join(dir, place.file)
		source := testkit.ReadFile(t, path)
		at := strings.LastIndex(source, place.before)
		testkit.NoError(t, os.WriteFile(path, []byte(source[:at]+pieces[i][1]+source[at:]), 0o644))
	}
}

// TestStarter builds once, for all of its subtests.
func TestStarter(t *testing.T) {
	dir, dev := copyStarter(t), filepath.Join(t.TempDir(), "dev")
	addTheManualsTool(t, dir)
	mustRun(t, rig.Root(), "go", "build", "-o", dev, "./dev")
	mustRun(t, rig.Root(), dev, "build", "--quick", "--server", dir)
	dist := filepath.Join(dir, "dist")
	binary := filepath.Join(dist, "my-shelf")

	for _, version := range []string{"2026-07-28", "2025-11-25"} {
		t.Run("stdio/"+version, func(t *testing.T) {
			useOfficialClient(t, version, &mcp.CommandTransport{Command: exec.Command(binary)})
		})
		t.Run("http/"+version, func(t *testing.T) {
			useOfficialClient(t, version, &mcp.StreamableClientTransport{Endpoint: rig.Serve(t, binary).URL + "/api/mcp"})
		})
	}
	t.Run("its own test", func(t *testing.T) { mustRun(t, dir, "go", "test") })
	t.Run("review", func(t *testing.T) { mustRun(t, dir, rig.Binary(t), "review", "--strict", "--probe", "--", binary) })
	t.Run("guard", func(t *testing.T) { guardHoldsByDefault(t, rig.Serve(t, binary).URL) })
	t.Run("site", func(t *testing.T) { siteWorksOffline(t, filepath.Join(dist, "site")) })
	t.Run("worker", func(t *testing.T) { workerAnswers(t, filepath.Join(dist, "wrangler.toml")) })
	t.Run("dev serve", func(t *testing.T) { devServes(t, dev, dir) })
}

func useOfficialClient(t *testing.T, version string, transport mcp.Transport) {
	client := mcp.NewClient(&mcp.Implementation{Name: "go-sdk", Version: "1"}, nil)
	session := testkit.Must(client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version}))
	defer session.Close()
	if got := session.InitializeResult().ProtocolVersion; got != version {
		t.Errorf("spoke %s", got)
	}
	if tools := testkit.Must(session.ListTools(t.Context(), nil)).Tools; len(tools) != 4 {
		t.Errorf("%d tools", len(tools))
	}
	testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "lend_item", Arguments: map[string]any{"item": "laptop", "person": "Sales"}}))
	listed := testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "list_items"}))
	testkit.Says(t, listed.Content[0].(*mcp.TextContent).Text, `laptop: lent to "Sales"`)
}

func guardHoldsByDefault(t *testing.T, url string) {
	for _, c := range []struct{ header, value, says string }{
		{"Origin", "https://elsewhere.example", "may not call this server"},
		{"Host", "elsewhere.example", "does not answer to the name"},
		{"X-Forwarded-For", "203.0.113.9", "TIZON_TOKEN"},
	} {
		rig.NewClient(t, url).With(c.header, c.value).Want("POST", "/api/mcp", lendLaptop, 403, c.says)
	}
}

// lendInPage submits the form of lend_item, and waits for the answer.
func lendInPage(p *rig.Page, item, answer string) {
	const form = "form[data-tool=lend_item] "
	p.Fill(form+"[name=item]", item)
	p.Fill(form+"[name=person]", "Sales")
	p.Click(form + "[type=submit]")
	p.WaitText("[data-frame=response]", answer)
}

var kitchenWords = regexp.MustCompile(`(?i)kitchen|ticket|dish|restaurant|cocina|comanda|platillo|carbón`)

func siteWorksOffline(t *testing.T, site string) {
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer server.Close()
	p := rig.Open(t, server.URL, rig.PageOptions{Offline: true, Language: "en-US"})
	p.WaitFor("html[data-offline=all]")
	if errors := p.ConsoleErrors(); len(errors) > 0 {
		t.Errorf("the console shows %q", errors)
	}
	server.CloseClientConnections()
	server.Close()
	testkit.Must(chromedp.Call(p.Ctx, network.ClearBrowserCache, cdp.Empty{}))
	p.Reload()

	lendInPage(p, "laptop", "laptop is now lent")
	shown := rig.Eval[string](p, "document.title + document.body.innerText") + testkit.ReadFile(t, filepath.Join(site, "index.html"))
	if word := kitchenWords.FindString(shown); word != "" {
		t.Errorf("the page says %q", word)
	}

	// A link starts the server afresh: otherwise its call would find the laptop lent already.
	p.Click("#share")
	p.WaitFor("#share-link")
	p.Run(`location.hash = new URL(document.getElementById("share-link").value).hash`)
	p.WaitText("#notice", "replayed")
	p.WaitText("[data-frame=response]", "laptop is now lent")
	if strings.Contains(rig.Eval[string](p, "document.body.textContent"), "already lent") {
		t.Error("the link was replayed on the old state")
	}
}

func workerAnswers(t *testing.T, config string) {
	closed := rig.Worker(t, rig.WorkerOptions{Config: config})
	rig.NewClient(t, closed.URL).Want("POST", "/api/mcp", lendLaptop, 403, "TIZON_TOKEN", "TIZON_PUBLIC")
	closed.Stop()

	stranger := rig.NewClient(t, rig.Worker(t, rig.WorkerOptions{Config: config, Vars: map[string]string{"TIZON_TOKEN": token}}).URL)
	stranger.Want("GET", "/", "", 200, "my-shelf")
	stranger.Want("GET", "/host.json", "", 200, `"worker"`)
	stranger.Want("GET", "/nothing", "", 404, "There is no such address")
	stranger.Want("GET", "/nothing?idioma=es", "", 404, "No existe esa dirección")
	stranger.Want("POST", "/api/mcp", lendLaptop, 401)
	owner := stranger.WithToken(token)
	owner.Want("POST", "/api/mcp", lendLaptop, 200, "laptop is now lent")
	owner.Want("POST", "/api/mcp", testkit.ToolCall("list_items", "{}"), 200, "laptop: lent to")
}

// devServes also asks for the tab's module, which that task compiles after the server has started.
func devServes(t *testing.T, dev, dir string) {
	cmd := exec.Command(dev, "serve", "--addr", "127.0.0.1:0", "--server", dir)
	cmd.Dir = rig.Root()
	server := rig.Start(t, cmd)
	defer func() {
		testkit.NoError(t, cmd.Process.Signal(syscall.SIGTERM)) // dev passes this one on, and leaves Ctrl+C to the terminal
		if status := server.ExitCode(); status != 0 {
			t.Errorf("it ended with status %d", status)
		}
	}()
	p := rig.Open(t, server.URL+"/?servidor=tab", rig.PageOptions{Language: "en-US"})
	lendInPage(p, "ladder", "ladder is now lent")
	p.Navigate(server.URL)
	lendInPage(p, "laptop", "laptop is now lent")
	rig.NewClient(t, server.URL).Want("POST", "/api/mcp", testkit.ToolCall("list_items", "{}"), 200, "ladder: free", "laptop: lent to")
}
