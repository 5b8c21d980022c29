//go:build e2e

package screens_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// reachableKitchen has a token and the test menu, and gives its own address in pairing links.
func reachableKitchen(t testing.TB) *kitchen {
	t.Helper()
	k := newKitchen(t, token, "--menu", menuPath())
	k.restart(token, "--public-url", k.URL)
	return k
}

func (k *kitchen) pairingLink(request protocol.KeyRequest) string {
	k.t.Helper()
	body, err := json.Marshal(request)
	if err != nil {
		k.t.Fatal(err)
	}
	return testkit.Decode[protocol.Key](k.t, k.call("POST", "/api/enlaces", string(body))).Links[0]
}

func (s screen) audit() {
	s.t.Helper()
	s.CheckAccessibility()
	s.checkWidths()
}

// offers wants the navigation to hold exactly those screens.
func (s screen) offers(ids string) {
	s.t.Helper()
	s.Wait(`[...document.querySelectorAll("nav a")].map((a) => a.hash.slice(1)).join(" ") === ` + rig.Quote(ids))
}

func (s screen) lacks(selectors string) {
	s.t.Helper()
	if found := rig.Eval[[]string](s.Page, `[...document.querySelectorAll(`+rig.Quote(selectors)+`)].map((e) => e.outerHTML.slice(0, 120))`); len(found) > 0 {
		s.t.Errorf("%s has %q", rig.Eval[string](s.Page, "location.hash"), found)
	}
}

func (s screen) enterToken(token string) {
	s.t.Helper()
	s.Fill("#token input", token)
	s.Click("#token [type=submit]")
}

func TestAnOwnerPairsADisplayAndRevokesIt(t *testing.T) {
	t.Parallel()
	k := reachableKitchen(t)
	k.call("PUT", "/api/categorias", `{"categoria":"Bebidas","estacion":"barra"}`)
	folio := k.order("4", line{"tacos-de-costilla", 1, ""}, line{"agua-de-jamaica", 1, ""})
	owner := signIn(t, k.URL+"/#ajustes", rig.PageOptions{Theme: "dark"})
	owner.Click(".keys-pair")
	owner.Fill("dialog [name=nombre]", "Tableta <b>de la barra</b>")
	owner.Click(`dialog [data-role="lectura"]`)
	owner.lacks(`dialog option[value="ordenar"]`)
	owner.Fill("dialog [name=pantalla]", "cocina/barra")
	owner.audit()
	owner.Click("dialog [type=submit]")
	link := owner.Text("#keys-link")
	owner.WaitText(".keys-list", "Pendiente")
	owner.audit()

	tablet := open(t, link, rig.PageOptions{Width: 1024, Height: 768})
	tablet.WaitFor(`[data-station="barra"][aria-pressed="true"]`)
	tablet.WaitFor(card(folio))
	tablet.offers("mcp mesas cocina pase turno")
	tablet.lacks(".kds-ticket button, .kds-opener")
	if history := rig.Eval[[]string](tablet.Page, "navigation.entries().map((e) => e.url)"); !slices.Equal(history, []string{k.URL + "/#cocina"}) {
		t.Errorf("the tablet's history is %q", history)
	}
	tablet.audit()
	owner.WaitText("#keys-paired", "Tableta <b>de la barra</b>")
	owner.Click(".keys-close")

	_, code, _ := strings.Cut(link, protocol.PairingFragment)
	owner.goTo("mcp")
	tablet.goTo("mcp")
	for _, s := range []screen{owner, tablet} {
		s.WaitFor("form[data-tool=pedidos_activos]")
		if markup := rig.Eval[string](s.Page, "document.body.innerHTML"); strings.Contains(markup, code) || strings.Contains(markup, "api/enlaces") || strings.Contains(markup, "api/emparejar") {
			t.Error("the pairing is among the frames")
		}
	}
	tablet.lacks("form[data-tool=avanzar_pedido], [data-action=bump]")
	k.call("POST", fmt.Sprintf("/api/comandas/%d/lineas/2/mover", folio), `{"a":"lista"}`)
	tablet.goTo("pase")
	tablet.WaitFor(`[data-line-state="lista"]`)
	tablet.lacks(".kds-ticket button, .kds-opener")
	tablet.goTo("mesas")
	tablet.WaitFor(".tables-tile")
	tablet.lacks(".tables-order")
	tablet.tap(".tables-tile")
	tablet.WaitFor(".tables-line")
	tablet.lacks(".tables-ticket button, .tables-add")
	tablet.Run(`location.hash = "ordenar"`)
	tablet.WaitText("#not-allowed", "Lectura")

	// The owner's own browser opens the spent link, and stays the owner's.
	owner.Navigate("about:blank")
	owner.Navigate(link)
	owner.WaitText("#pairing-offer", "Dueño")
	owner.audit()
	owner.Click(".pairing-accept")
	owner.WaitText("#pairing-failed", "ya se usó")
	owner.Click("#pairing-failed .button")
	owner.goTo("ajustes")

	tablet.goTo("pase")
	tablet.Reload()
	tablet.WaitFor(card(folio))
	owner.Click(".keys-revoke")
	owner.WaitText("dialog", "¿Revocar «Tableta")
	owner.audit()
	owner.Click(".keys-confirm")
	owner.WaitCount(".keys-list", 0)
	tablet.WaitText("dialog", "Este equipo ya no tiene acceso")
	tablet.lacks("[data-folio]")
	tablet.audit()
	tablet.press(kb.Escape)
	tablet.WaitCount("dialog", 0)
	tablet.audit()

	// A new link lets it in again, with no reload.
	tablet.Run("location.href = " + rig.Quote(k.pairingLink(protocol.KeyRequest{Name: "Pase", Role: protocol.Service, Screen: "pase"})))
	tablet.WaitFor(card(folio) + " .pass-deliver")
}

func TestARestoredKitchensDevicesWaitUntilTheOwnerAdmitsThem(t *testing.T) {
	t.Parallel()
	k := reachableKitchen(t)
	folio := k.order("4", line{"guacamole", 1, ""})
	tablet := open(t, k.pairingLink(protocol.KeyRequest{Name: "Parrilla", Role: protocol.Service, Screen: "cocina"}), rig.PageOptions{Width: 1024, Height: 768})
	tablet.WaitFor(card(folio))
	k.call("POST", "/api/llaves", `{"nombre":"La tableta que se perdió en la terraza","rol":"dueno"}`)
	backup := k.call("GET", "/api/diario", "")

	k.db = filepath.Join(t.TempDir(), "restaurada.db")
	if out := rig.Run(t, exec.Command(rig.Executable(rig.Dist(t)), "import", "--db", k.db), backup); out.Status != 0 {
		t.Fatal(out.Stderr)
	}
	k.restart(token)
	tablet.WaitText("dialog", "se restauró de un respaldo")
	tablet.lacks("[data-folio]")
	tablet.audit()

	owner := signIn(t, k.URL+"/#ajustes", rig.PageOptions{})
	owner.WaitCount(".keys-admit", 2)
	owner.audit()
	owner.tap(".keys-admit")
	owner.WaitText("#notice", "«Parrilla» vuelve a tener acceso")
	owner.WaitCount(".keys-admit", 1)
	tablet.Reload() // or it would take 20 s to ask again
	tablet.WaitFor(card(folio))
}

func TestAWaitersPhoneVoidsUnderItsOwnName(t *testing.T) {
	t.Parallel()
	k := reachableKitchen(t)
	phone := open(t, k.pairingLink(protocol.KeyRequest{Name: "Terraza", Role: protocol.Service, Screen: "ordenar"}), rig.PageOptions{Language: "en-US"})
	phone.addDish("guacamole")
	phone.offers("mcp ordenar mesas cocina pase turno carta")
	phone.send("7")
	phone.goTo("mesas")
	phone.tap(".tables-tile")
	phone.tap(".tables-line-open")
	phone.WaitFor(".tables-void")
	phone.lacks(".tables-remake") // nobody has started it
	phone.tap(".tables-void")
	phone.Click("dialog .work-chips button")
	phone.submitDialog()
	phone.WaitText(".tables-closed", "Changed their mind")

	phone.goTo("carta")
	phone.Click(`[data-dish="guacamole"] .stock-mark`)
	phone.WaitText(".stock-outcome", "Sold out")
	phone.lacks(".carte-add, .carte-drop, .carte-categories, .stock-edit")
	phone.drop(".carte", "carta.csv", menuFile(t))
	phone.WaitText("#notice", "does not allow this")
	phone.audit()

	owner := signIn(t, k.URL+"/#turno", rig.PageOptions{})
	owner.WaitText(".shift-by-key th", "Terraza")
	owner.WaitText(".shift-by-key td", "Guacamole · Cambió de idea")
	owner.audit()
}

func TestSettingsMakeAProgramsKeyAndSayWhatTheyCannotDo(t *testing.T) {
	t.Parallel()
	k := newKitchen(t, token)
	s := signIn(t, k.URL+"/#ajustes", rig.PageOptions{})
	s.waitExactly("#keys-oauth", k.URL+"/api/mcp")
	s.Click(".keys-create")
	s.Fill("dialog [name=nombre]", strings.Repeat("W", protocol.MaxKeyNameLength))
	s.Click("dialog [type=submit]")
	program := rig.NewClient(t, k.URL).WithToken(s.Text("#keys-secret"))
	program.Want("GET", "/api/tablero", "", 200)
	program.Want("GET", "/api/llaves", "", 403)
	s.audit()
	s.Click(".keys-close")
	s.WaitText(".keys-list", "Servicio")
	s.audit()

	s.Click(".keys-pair")
	s.Fill("dialog [name=nombre]", "Barra")
	s.Click("dialog [type=submit]")
	s.WaitText("dialog [role=alert]", "--addr 0.0.0.0:3000")
	s.Click(".keys-close")

	k.restart("corto")
	s.enterToken("corto")
	s.Reload()
	s.WaitText(".keys-unavailable", "demasiado débil")
	s.WaitText(".keys-list", "Ya no sirve")
	s.WaitCount(".keys-list li", 1)
	s.lacks(".keys-pair, #keys-oauth")
}

func TestATokenThatChangesTakesNothingThatWasTyped(t *testing.T) {
	t.Parallel()
	k := newKitchen(t, token, "--menu", menuPath())
	folio := k.order("4", line{"guacamole", 1, ""})
	s := signIn(t, k.URL+"/#ordenar", rig.PageOptions{})
	changes := 0
	interrupt := func(field string) {
		t.Helper()
		s.Click(field)
		s.press("sin ceb")
		before := rig.Eval[string](s.Page, "document.activeElement.value")
		testkit.Says(t, before, "sin ceb")
		changes++
		k.restart(fmt.Sprint(token, changes), "--public-url", k.URL)
		s.WaitText("dialog:modal:has(#token)", "ya no tiene acceso")
		s.press("olla ni sal" + kb.Enter)
		s.waitExactly("#token input", "")
		s.lacks("[data-folio], [data-dish], #banner-stale")
		if shown := rig.Eval[string](s.Page, `document.querySelector("#banners").innerText + document.querySelector("dialog:has(#token)").innerText`); strings.Contains(shown, "Authorization") {
			t.Errorf("the page says %s", shown)
		}
		s.enterToken("una errata")
		s.WaitText("#token [role=alert]", "rechazó")
		s.enterToken(k.token)
		s.Wait(fmt.Sprintf(`!document.querySelector("#token, .banner") && document.querySelector(%s)?.value === %s`, rig.Quote(field), rig.Quote(before)))
	}

	s.addDish("guacamole")
	interrupt(".order-note input")
	s.Run("location.href = " + rig.Quote(k.pairingLink(protocol.KeyRequest{Name: "Oficina", Role: protocol.Owner, Screen: "ordenar"})))
	s.Click(".pairing-accept")
	s.WaitText("#notice", "emparejado")
	s.send("9")
	testkit.Says(t, k.call("GET", "/api/tablero", ""), `"nota":"sin ceb"`)

	s.goTo("cocina")
	s.tap(card(folio) + " .kds-cancel")
	interrupt("dialog [name=motivo]")
	s.submitDialog()
	testkit.Says(t, k.call("GET", fmt.Sprint("/api/comandas/", folio), ""), `"motivo":"sin ceb"`)

	s.goTo("carta")
	s.Click(`[data-dish="guacamole"] .stock-count`)
	interrupt("#stock-left")

	s.goTo("mcp")
	s.Click("form[data-tool=consultar_carta] [type=submit]")
	s.WaitFor("form[data-tool=consultar_carta] .callout")
	s.Click(`[data-action="edit"]`)
	interrupt("#editor [name=body]")
}

func TestTheOfflineCopyNeverAnswersForOAuth(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	s := open(t, k.URL+"/#cocina", rig.PageOptions{Offline: true})
	s.WaitFor("html[data-offline]")
	k.Stop()
	answered := rig.Eval[[]string](s.Page, `Promise.all(
		["/", "/oauth/autorizar?state=/", "/.well-known/oauth-authorization-server", "/cocinas/a/oauth/autorizar", "/cocinas/a/.well-known/oauth-protected-resource"]
			.map((path) => fetch(path).then(() => [path], () => []))).then((paths) => paths.flat())`)
	if !slices.Equal(answered, []string{"/"}) {
		t.Errorf("with the server down, %q were answered", answered)
	}
}
