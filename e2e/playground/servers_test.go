//go:build e2e

package playground_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// endpoint is another MCP server, which answers everything with one reply.
type endpoint struct {
	url   string
	mu    sync.Mutex
	auths []string // the Authorization of each request
}

func newEndpoint(t *testing.T, reply string) *endpoint {
	t.Helper()
	e := &endpoint{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.auths = append(e.auths, r.Header.Get("Authorization"))
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte(reply))
	}))
	t.Cleanup(server.Close)
	e.url = server.URL + "/mcp"
	return e
}

func (e *endpoint) seen() (requests int, auths string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return len(e.auths), strings.Join(e.auths, "")
}

func connect(p *rig.Page, address string) {
	p.Click("#server")
	p.Fill("#server-address", address)
	p.Click("#server-url [type=submit]")
}

func TestTheSwitchPicksTheServer(t *testing.T) {
	s := serve(t)
	p := open(t, s.URL, rig.PageOptions{})
	call(p, "avanzar_pedido", "folio", "104")
	p.Click("#server")
	p.Click("[data-server=tab]")
	p.WaitFor(ticket(104, "preparando"))
	p.Reload()
	p.WaitText("#server", "Esta pestaña")
	p.Click("#server")
	p.Click("[data-server=origin]")
	p.WaitFor(ticket(104, "lista"))

	connect(p, "not an address")
	p.WaitText("#server-url [role=alert]", "http://")
	p.Fill("#server-address", serve(t).URL) // it does not allow this page's origin
	p.Click("#server-url [type=submit]")
	p.WaitText("#banner-unreachable", "--origins")
}

func TestEachVisitorHasAKitchenOnTheWorkerThatAnotherOriginCanDrive(t *testing.T) {
	worker := rig.Worker(t, rig.WorkerOptions{})
	kitchenOf := func(p *rig.Page) string {
		return strings.TrimPrefix(p.Text("#connect-command"), "claude mcp add --transport http tizon ")
	}
	visitor := open(t, worker.URL, rig.PageOptions{})
	kitchen := kitchenOf(visitor)
	testkit.Says(t, kitchen, worker.URL+"/cocinas/")
	visitor.CheckConsole()

	other := open(t, staticSite(t)+"?servidor="+url.QueryEscape(kitchen), rig.PageOptions{})
	other.Click("#accept-offer")
	other.WaitText("#connect-command", kitchen)
	call(other, "avanzar_pedido", "folio", "104")
	other.WaitFor(ticket(104, "lista") + "[data-changed]")
	visitor.WaitFor(ticket(104, "lista"))
	visitor.Reload()
	visitor.WaitFor(ticket(104, "lista"))

	other.Navigate(worker.URL)
	other.WaitFor(ticket(104, "preparando"))
	if kitchenOf(other) == kitchen {
		t.Error("two visitors share a kitchen")
	}
}

func TestATokenIsAskedOnceAndStaysWithItsOrigin(t *testing.T) {
	const token = "brasa-y-ceniza-42"
	cmd := exec.Command(rig.Executable(rig.Dist(t)), "serve", "--addr", "127.0.0.1:0")
	cmd.Env = append(os.Environ(), "TIZON_TOKEN="+token)
	p := rig.Open(t, rig.Start(t, cmd).URL, rig.PageOptions{Script: fakeClipboard + keepDownloads})
	p.Fill("#token input", "wrong")
	p.Click("#token [type=submit]")
	p.WaitText("#token [role=alert]", "rechazó")
	p.CheckAccessibility()
	p.Fill("#token input", token)
	p.Click("#token [type=submit]")
	waitForTools(p)
	p.Reload()
	waitForTools(p)

	call(p, "consultar_carta", "nombre", token)
	curl := copiedCurl(p)
	// The field that it was just typed in keeps its text, as any field does.
	const restOfPage = `((body) => {
		body.querySelector("form[data-tool=consultar_carta] [name=nombre]").remove();
		return location.href + body.innerHTML;
	})(document.body.cloneNode(true))`
	for _, out := range []string{curl, exportLog(p), unpackLink(t, shareLink(p)), rig.Eval[string](p, restOfPage)} {
		if before, _, found := strings.Cut(out, token); found {
			t.Errorf("the token follows %s", before[max(0, len(before)-300):])
		}
	}
	pasted := exec.CommandContext(t.Context(), "sh", "-c", curl)
	pasted.Env = cmd.Env
	out, err := pasted.Output()
	if err != nil {
		t.Fatal(err)
	}
	testkit.Says(t, string(out), `"result"`)

	other := newEndpoint(t, `{"result":{"tools":[{"name":"otra"}]}}`)
	connect(p, other.url)
	call(p, "otra")
	if _, auths := other.seen(); auths != "" {
		t.Errorf("another origin was sent %q", auths)
	}
}

func TestAFormAcceptsTheOfferAndCallsThatServer(t *testing.T) {
	site := staticSite(t)
	s := serve(t, "--origins", strings.TrimSuffix(site, "/"))
	p := open(t, site+"?servidor="+url.QueryEscape(s.URL), rig.PageOptions{})
	const button = "form[data-tool=avanzar_pedido] [type=submit]"
	p.WaitText(button, "Conectar y llamar")
	p.Fill(field("avanzar_pedido", "folio"), "104")
	testkit.Says(t, send(t, "GET", s.URL+"/api/trafico", ""), `"ultimo":0`)

	p.Click(button)
	p.WaitText("#server", s.Addr())
	p.WaitFor(ticket(104, "lista") + "[data-changed] [data-from=preparando]")
	p.WaitText(button, "Llamar")
	if folio := value(p, field("avanzar_pedido", "folio")); folio != "104" || p.Count("#accept-offer") != 0 || p.Count(".exchange") != 2 {
		t.Errorf("afterwards the folio is %s, and the page:\n%s", folio, p.Text("#main"))
	}
}

func TestTheTabIsMarkedAsASampleBesideARealKitchen(t *testing.T) {
	s := serve(t, "--db", t.TempDir()+"/kitchen.db")
	send(t, "PUT", s.URL+"/api/carta", "nombre,precio\nTaco,30\n")
	p := open(t, s.URL, rig.PageOptions{Width: 360, Height: 740})
	p.WaitCount("#banner-sample", 0)
	takeLesson(p, "discovery")
	link := shareLink(p)
	for _, screen := range []string{"mcp", "cocina", "turno", "carta", "ajustes", "ordenar"} {
		goTo(p, screen)
		p.WaitText("#banner-sample", "cocina de muestra")
	}
	p.CheckOverflow()
	p.Click("#leave-sample")
	p.WaitFor(".order-picker [data-dish=taco]")
	p.WaitCount("#banner-sample", 0)

	p.Navigate("about:blank")
	p.Navigate(link)
	p.WaitText("#notice", "repetidas")
	p.Click("#leave-sample")
	p.WaitText("#server", s.Addr())

	for _, demo := range []string{staticSite(t), serve(t).URL + "/?servidor=tab"} {
		p.Navigate(demo)
		waitForTools(p)
		p.WaitCount("#banner-sample", 0)
	}
}
