//go:build e2e

package app

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A session is a demo kitchen, and the App on it under ext-apps' bridge.
type session struct {
	t         *testing.T
	kitchen   rig.Client
	hostURL   string
	mcpQuery  string
	host, app *rig.Page
}

func newSession(t *testing.T) *session {
	t.Helper()
	dir := t.TempDir()
	bundle := exec.CommandContext(t.Context(), filepath.Join(rig.Root(), "node_modules", ".bin", "esbuild"), "host.js", "--bundle", "--format=esm", "--outdir="+dir)
	if out := rig.Run(t, bundle, ""); out.Status != 0 {
		t.Fatalf("bundling the host; run npm ci: %s", out.Stderr)
	}
	testkit.NoError(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte(testkit.ReadFile(t, "host.html")), 0o600))
	hostURL := rig.Static(t, dir, "")
	server := rig.Serve(t, rig.Binary(t), "--now", "2026-03-14T20:30:00Z", "--origins", strings.TrimSuffix(hostURL, "/"))
	return &session{t: t, kitchen: rig.NewClient(t, server.URL), hostURL: hostURL}
}

// open shows the App. The query is host.js's.
func (s *session) open(query url.Values, options rig.PageOptions) {
	s.t.Helper()
	query.Set("server", s.kitchen.URL+"/api/mcp"+s.mcpQuery)
	s.host = rig.Open(s.t, s.hostURL+"?"+query.Encode(), options)
	s.host.Wait(`host["resources/read"].length > 0`)
	s.app = s.host.Frame()
}

// order takes a ticket with a part at the grill, which holds a line, and one at the bar.
func (s *session) order(table string) (folio int, card string) {
	s.t.Helper()
	folio = testkit.Decode[wire.Ticket](s.t, s.kitchen.Succeed(http.MethodPost, "/api/comandas", `{"mesa":`+rig.Quote(table)+`,"lineas":[
		{"platillo":"arrachera","cantidad":2,"nota":"<img src=x> bien cocida","alergia":"nuez"},
		{"platillo":"arrachera","cantidad":1,"en_espera":true},
		{"platillo":"michelada","cantidad":3}]}`)).Folio
	return folio, fmt.Sprintf(`[data-folio="%d"] `, folio)
}

// openOnOneTicket orders, and shows the App as a question about that table would.
func (s *session) openOnOneTicket() (folio int, card string) {
	s.t.Helper()
	folio, card = s.order("<b>7</b>")
	s.open(url.Values{"arguments": {`{"mesa":"<b>7</b>"}`}}, rig.PageOptions{})
	s.app.WaitCount("[data-folio]", 1)
	return folio, card
}

// wantGrill checks the grill's part in the kitchen, and that the bar's has not moved.
func (s *session) wantGrill(folio int, state string) {
	s.t.Helper()
	board := testkit.Decode[wire.Board](s.t, s.kitchen.Succeed(http.MethodGet, "/api/tablero", ""))
	ticket, _ := board.Ticket(folio)
	for station, want := range map[string]string{"parrilla": state, "barra": wire.Received} {
		if part, _ := ticket.Part(station); part.State != want {
			s.t.Errorf("the kitchen has %s as %q, want %q", station, part.State, want)
		}
	}
}

// Selectors within the App. Taps count only inside ready.
const (
	ready = `[aria-busy="false"] `
	grill = `[data-station="parrilla"]`
)

func TestTheAppShowsATicketAndAdvancesOnePart(t *testing.T) {
	s := newSession(t)
	folio, card := s.openOnOneTicket()
	testkit.Says(t, s.app.Text(card), "<b>7</b>", "<img src=x> bien cocida")
	testkit.Says(t, s.app.Text(card+".allergy"), "nuez")
	testkit.Says(t, s.app.Text(card+`li[data-state="en_espera"]`), "1 Arrachera", "en espera")

	s.app.Click(ready + card + grill + ` button[data-state="recibida"]`)
	s.app.WaitFor(card + grill + `[data-state="preparando"]`)
	s.wantGrill(folio, wire.Preparing)
	sent := rig.Eval[string](s.host, `JSON.stringify(host["tools/call"].map((call) => call.arguments))`)
	if want := fmt.Sprintf(`[{"folio":%d,"estacion":"parrilla","lineas":[1],"desde":"recibida"}]`, folio); sent != want {
		t.Errorf("the App sent %s, want %s", sent, want)
	}

	s.app.Click(ready + card + `button[data-state="en_espera"]`)
	s.app.WaitCount(card+`[data-state="en_espera"]`, 0)

	// The allergy is on a line of the grill, and the bar must see it too.
	s.app.Click(`[data-filter*="barra"]`)
	s.app.WaitCount(grill, 0)
	testkit.Says(t, s.app.Text(card+".allergy"), "nuez")
	s.app.CheckConsole()
}

func TestRepeatedTapsTakeOneStep(t *testing.T) {
	s := newSession(t)
	folio, card := s.openOnOneTicket()
	s.app.WaitFor(ready)
	// Two taps at once, and a third at the moment when the next step's button takes that place.
	s.app.Run(`new Promise((done) => {
		const tap = () => document.querySelector(` + rig.Quote(card+grill+" button") + `).click();
		tap();
		tap();
		new MutationObserver((_, observer) => {
			observer.disconnect();
			done(tap());
		}).observe(document.getElementById("tickets"), { childList: true });
	})`)
	s.app.WaitFor(ready + card + grill + `[data-state="preparando"]`)
	s.host.Wait(`host["tools/call"].length === 1`)
	s.wantGrill(folio, wire.Preparing)
}

func TestAStepThatSomeoneElseTookIsRefused(t *testing.T) {
	s := newSession(t)
	folio, card := s.openOnOneTicket()
	holdPolls(s.app)
	s.kitchen.Succeed(http.MethodPost, "/api/mcp", testkit.ToolCall("avanzar_pedido", fmt.Sprintf(`{"folio":%d,"estacion":"parrilla"}`, folio)))
	s.app.Click(ready + card + grill + ` button[data-state="recibida"]`)
	if said := s.app.Text(card + ".problem"); said != fmt.Sprintf("La comanda #%d ya no está como se veía. Revísala antes de volver a tocar.", folio) {
		t.Errorf("the App says %q", said)
	}
	s.wantGrill(folio, wire.Preparing)
}

func TestAnyOtherRefusalIsShownWhole(t *testing.T) {
	s := newSession(t)
	folio, card := s.openOnOneTicket()
	const refusal = "El almacén no está disponible. Nada cambió. Reintenta en unos segundos."
	s.host.Run(`host.bridge.oncalltool = async () => ({ isError: true, content: [{ type: "text", text: "` + refusal + `" }] })`)
	s.app.Click(ready + card + grill + " button")
	testkit.Says(t, s.app.Text(card+".problem"), refusal)
	s.wantGrill(folio, wire.Received)
}

func TestTheAppSpeaksEnglishAndHasAButtonForEachStateOfAPart(t *testing.T) {
	s := newSession(t)
	s.mcpQuery = "?idioma=en"
	for _, arguments := range []string{`{"folio":107,"lineas":[1,2]}`, `{"folio":107,"lineas":[1]}`} {
		s.kitchen.Succeed(http.MethodPost, "/api/mcp", testkit.ToolCall("avanzar_pedido", arguments))
	}
	s.open(url.Values{}, rig.PageOptions{})
	const card = `[data-folio="107"] `
	testkit.Says(t, s.app.Text(card), "Table 1", "cooking", "Rib eye ready", "Arrachera received", "Deliver", "Finish", "Start")
	testkit.Says(t, s.app.Text("main"), "Tickets", "7 open, 2 late", "All 7")
	s.app.CheckAccessibility()

	s.app.Click(ready + card + `button[data-state="preparando"]`)
	s.app.WaitText("#spoken", `Now lista: 1 × "Tuétanos" (line 2, parrilla).`)
	s.app.WaitCount(card+"button", 2)
	s.app.CheckConsole()
}

func TestTheAppSaysThatTheHostRefusedACall(t *testing.T) {
	s := newSession(t)
	folio, card := s.openOnOneTicket()
	s.host.Run(`host.refuse = "tools/call"`)
	s.app.Click(ready + card + grill + " button")
	testkit.Says(t, s.app.Text(card+".problem"), "no permitió o no confirmó el avance", "denied by the user")
	s.wantGrill(folio, wire.Received)

	s.host.Run(`host.refuse = null`)
	s.app.Click(ready + card + grill + " button")
	s.app.WaitCount(".problem", 0)
	s.wantGrill(folio, wire.Preparing)
}

func TestTheAppShowsTheToolsAnswerWhenTheHostRefusesToRead(t *testing.T) {
	s := newSession(t)
	s.open(url.Values{"refuse": {"resources/read"}}, rig.PageOptions{})
	testkit.Says(t, s.app.Text(".problem"), "no dejó leer el tablero", "denied by the user")
	s.app.WaitText("#answer:not([hidden])", "comandas abiertas")

	s.host.Run(`host.refuse = null`)
	s.app.Click("#retry")
	s.app.WaitFor("[data-folio]")
	s.app.WaitCount(".problem, #answer:not([hidden])", 0)

	s.host.Run(`host.refuse = "resources/read"`)
	s.app.WaitText(".problem", "Lo que ves es de las")
}

// holdPolls lets the poll that is due happen, and keeps later ones in `polls` instead of running them.
func holdPolls(app *rig.Page) {
	app.Run(`{
		const { setTimeout: set, clearTimeout: clear } = globalThis;
		let id = 0;
		globalThis.polls = new Map();
		globalThis.setTimeout = (run, ms, ...rest) => (ms === 5000 ? (polls.set(--id, run), id) : set(run, ms, ...rest));
		globalThis.clearTimeout = (timer) => polls.delete(timer) || clear(timer);
	}`)
	app.Wait("polls.size === 1")
}

func TestTheAppPollsOnlyWhileInView(t *testing.T) {
	s := newSession(t)
	_, card := s.openOnOneTicket()
	holdPolls(s.app)
	s.host.Run("scrollTo(0, document.documentElement.scrollHeight)")
	s.app.Wait("polls.size === 0")

	_, second := s.order("<b>7</b>")
	s.host.Run("scrollTo(0, 0)")
	s.app.WaitFor(second)
	s.app.WaitFor(card)
	s.app.Wait("polls.size === 1")

	s.host.Run("host.bridge.teardownResource({})")
	s.app.Wait("polls.size === 0")
}

func TestAFullBoardFitsAPhoneInTheHostsTheme(t *testing.T) {
	s := newSession(t)
	for i := range 60 {
		s.order(fmt.Sprint(strings.Repeat("W", 14), i))
	}
	s.open(url.Values{}, rig.PageOptions{Width: 360})
	s.app.WaitCount("[data-folio]", 8)
	s.app.Run(`document.getElementById("more").click()`)
	s.app.WaitCount("[data-folio]", 16)
	s.app.Wait("Math.ceil(document.body.getBoundingClientRect().height) === innerHeight")

	for _, theme := range []string{"dark", "light"} {
		s.host.Run(`host.bridge.setHostContext({ theme: "` + theme + `" })`)
		s.app.Wait(`getComputedStyle(document.body).colorScheme === "` + theme + `"`)
		s.app.CheckOverflow()
		s.app.CheckAccessibility()
	}
	s.host.Run(`host.bridge.setHostContext({ styles: { variables: { "--color-background-primary": "rgb(1, 2, 3)" } } })`)
	s.app.Wait(`getComputedStyle(document.body).backgroundColor === "rgb(1, 2, 3)"`)
}
