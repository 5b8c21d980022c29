//go:build e2e

package screens_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

const token = "una-clave-solo-para-esta-prueba"

func signIn(t *testing.T, url string, options rig.PageOptions) screen {
	t.Helper()
	s := open(t, url, options)
	s.Fill("dialog input[type=password]", token)
	s.Click("dialog [type=submit]")
	return s
}

// An owner at a desk and a cook at a tablet, in two browsers, run an evening on
// a kitchen that starts empty.
func TestAWholeService(t *testing.T) {
	t.Parallel()
	k := newKitchen(t, token)
	desk := signIn(t, k.URL+"/#ordenar", rig.PageOptions{})
	desk.Click(".work-empty a")
	importMenu(t, k, desk)
	desk.setCategory("Tacos", "Parrilla", "12")
	desk.waitExactly(`[data-category="Tacos"] [name=estacion]`, "Parrilla")
	desk.WaitText(`.stock-dish[data-dish="tacos-de-costilla"]`, "Parrilla · 12\u00a0min")

	tablet := signIn(t, k.URL+"/#cocina", rig.PageOptions{Width: 1024, Height: 768, Theme: "dark"})
	tablet.Click(`[data-station="parrilla"]`)
	first, second := takeOrders(t, k, desk)

	tablet.WaitText(card(first)+" .kds-allergy", "ALERGIA: cacahuate")
	tablet.WaitText(card(first)+" .kds-others", "Cocina")
	tablet.waitExactly(`.kds-all-day [data-dish="tacos-de-costilla"]`, "3 Tacos de costilla")
	tablet.WaitCount(".kds-all-day li", 2)

	desk.goTo("cocina")
	tablet.tap(card(first) + " .kds-bump")
	desk.waitState(first, "preparando")
	desk.tap(card(first) + ` .kds-bump[data-state="recibida"]`) // the guacamole, which is not the tablet's
	desk.WaitText(card(first)+" .kds-bump", "Terminar todo")
	desk.tap(card(first) + " .kds-bump")
	tablet.WaitCount(card(first), 0)
	tablet.waitExactly(`.kds-all-day [data-dish="tacos-de-costilla"]`, "1 Tacos de costilla")
	desk.tap(card(first) + " .kds-bump")
	desk.WaitCount(card(first), 0)

	desk.tap(".kds-open-closed")
	desk.tap("dialog [data-closed] button")
	desk.waitState(first, "lista")
	desk.tap(card(first) + " .kds-recall")
	tablet.waitState(first, "preparando")
	tablet.tap(card(first) + " .kds-bump")
	tablet.WaitCount(card(first), 0)
	desk.WaitFor(card(first) + ` [data-part="parrilla"][data-part-state="lista"]`)
	for _, verb := range []string{"Terminar", "Entregar"} {
		desk.WaitText(card(first)+" .kds-bump", verb)
		desk.tap(card(first) + " .kds-bump")
	}
	desk.WaitCount(card(first), 0)

	tablet.tap(".kds-open-stock")
	tablet.tap(`dialog [data-dish="tacos-de-camaron"] button`)
	tablet.WaitText(".stock-outcome", "Sigue en 1 comanda")
	tablet.press(kb.Escape)

	desk.tap(card(second) + " .kds-cancel")
	desk.Click("dialog [type=submit]")
	desk.WaitText("dialog [role=alert]", "motivo")
	desk.Fill("dialog [name=motivo]", "Ya no hay camarón")
	desk.Click("dialog [type=submit]")
	tablet.WaitText(".kds-stopped", "Ya no hay camarón")
	desk.WaitCount("dialog, .kds-stopped, .kds-ticket", 0)

	desk.goTo("ordenar")
	desk.WaitText(`[data-dish="tacos-de-camaron"][aria-disabled]`, "Agotado")

	desk.goTo("turno")
	for figure, want := range map[string]string{"delivered": "1", "cancelled": "1", "open": "0", "late": "0"} {
		desk.waitExactly(`[data-figure="`+figure+`"]`, want)
	}
	desk.WaitCount(`.shift-chart [data-tickets="1"] rect`, 1)
	desk.WaitText(".shift-cancelled", "Tacos de camarón2 porciones")
	desk.WaitText(".shift-sold-out", "Tacos de camarón")

	tablet.Reload()
	tablet.WaitFor(`[data-station="parrilla"][aria-pressed="true"]`)
}

func importMenu(t *testing.T, k *kitchen, s screen) {
	t.Helper()
	s.WaitFor("#carte-file")
	s.Do(chromedp.SetUploadFiles("#carte-file", []string{menuPath()}))
	s.WaitCount(".carte-listed tbody tr", 5)
	s.Click(`[data-tab="merged"]`)
	s.waitExactly(".carte-notes td", "6")
	s.Click(`[data-tab="skipped"]`)
	s.waitExactly(".carte-notes td", "7")
	if n := len(k.board().Menu); n != 0 {
		t.Fatalf("the preview put %d dishes on the menu", n)
	}
	s.Click(".carte-confirm")
	s.WaitCount(".stock-dish", 5)
}

func takeOrders(t *testing.T, k *kitchen, s screen) (first, second int) {
	t.Helper()
	s.goTo("ordenar")
	s.addDish("tacos-de-costilla")
	s.addDish("tacos-de-costilla")
	s.addDish("guacamole")
	s.Click(".order-line:last-child .order-allergy")
	s.Wait(`document.activeElement.matches(".order-allergen input")`)
	s.press("cacahuate")
	s.waitExactly(".order-total strong", "$375.00")
	s.send("7")

	s.Click("#order-search")
	s.press("CAMARON" + kb.Enter)
	s.Click(".order-more")
	s.addDish("tacos-de-costilla")
	s.send("Terraza")

	tickets := k.board().Open
	slices.SortFunc(tickets, func(a, b ticket) int { return a.Folio - b.Folio })
	if len(tickets) != 2 || tickets[0].Table != "7" ||
		!slices.Equal(tickets[0].Lines, []line{{"tacos-de-costilla", 2, ""}, {"guacamole", 1, ""}}) ||
		!slices.Equal(tickets[1].Lines, []line{{"tacos-de-camaron", 2, ""}, {"tacos-de-costilla", 1, ""}}) {
		t.Fatalf("the kitchen holds %+v", tickets)
	}
	return tickets[0].Folio, tickets[1].Folio
}

// keepDownloads records each file that the page saves.
const keepDownloads = `{
	const create = URL.createObjectURL;
	URL.createObjectURL = (blob) => { blob.text().then((text) => { globalThis.downloaded = text; }); return create(blob); };
	addEventListener("click", (e) => { if (e.target.download) e.preventDefault(); });
	HTMLAnchorElement.prototype.click = () => {};
}`

func TestSettingsTravelInABackupThatRestores(t *testing.T) {
	t.Parallel()
	k := newKitchen(t, token, "--menu", menuPath())
	k.order("4", line{"guacamole", 1, "sin cebolla"})
	s := signIn(t, k.URL+"/#ajustes", rig.PageOptions{Script: keepDownloads, TimeZone: "Europe/Madrid"})

	s.Fill("#setup-zona", "Marte/Olimpo")
	s.Click(".setup [type=submit]")
	s.WaitText(".setup [role=alert]", "Marte/Olimpo")
	s.Click(".setup-own button")
	s.Fill("#setup-corte", "05:30")
	s.Fill("#setup-moneda", "eur")
	s.Click(".setup [type=submit]")
	s.waitExactly("#setup-moneda", "EUR")
	s.WaitText("#setup-moneda-help", "€")

	s.Click(".setup-download")
	s.Wait("globalThis.downloaded")
	db := filepath.Join(t.TempDir(), "restaurada.db")
	restore := exec.Command(rig.Executable(rig.Dist(t)), "import", "--db", db)
	restore.Stdin = strings.NewReader(rig.Eval[string](s.Page, "downloaded"))
	if out, err := restore.CombinedOutput(); err != nil {
		t.Fatalf("tizon import: %v\n%s", err, out)
	}
	restored := newKitchen(t, "", "--db", db).board()
	want := map[string]string{"zona": "Europe/Madrid", "corte": "05:30", "moneda": "EUR"}
	if !maps.Equal(restored.Settings, want) || len(restored.Menu) != 5 || len(restored.Open) != 1 {
		t.Errorf("the restored kitchen is %+v", restored)
	}
}

func TestTheScreensWorkOnTheServerInTheTab(t *testing.T) {
	t.Parallel()
	s := openInTab(t, "cocina", rig.PageOptions{Language: "en-US", Width: 360, Height: 740})
	s.WaitText(`[data-age="late"] .kds-age`, "Late")
	s.WaitText(`[data-age="on-time"] .kds-age`, "On time")
	before := s.Count(".kds-ticket")

	s.drop("h1", "carta.csv", menuFile(t))
	s.WaitText(".carte-preview .callout", "Open tickets do not change")
	s.Click(".carte-confirm")
	s.WaitCount(".stock-dish", 5)
	s.setCategory("Bebidas", "aguas", "3")

	s.goTo("ordenar")
	s.addDish("agua-de-jamaica")
	s.Click(".order-bar")
	s.send("12")

	s.goTo("cocina")
	s.WaitCount(".kds-ticket", before+1)
	s.Click(`[data-station="aguas"]`)
	s.WaitCount(".kds-ticket", 1)
	s.WaitText(".kds-ticket h3", "Table 12")
	for _, verb := range []string{"Start", "Finish"} {
		s.WaitText(".kds-bump", verb)
		s.tap(".kds-bump")
	}
	s.WaitText(".work-empty", "All caught up")

	s.goTo("pase")
	s.Fill("#kds-find", "12")
	s.WaitCount(".pass-deliver", 2)
	s.tap(`.kds-ticket:has([data-part="aguas"]) .pass-deliver`)
	s.WaitCount(".pass-deliver", 1)

	s.goTo("turno")
	s.WaitText(".closed-list li:first-child", "1\u00a0Agua de jamaica")
	s.CheckConsole()
}

func TestARefusedFileChangesNothing(t *testing.T) {
	t.Parallel()
	k := stockedKitchen(t)
	s := open(t, k.URL+"/#turno", rig.PageOptions{})
	s.drop(".shift", "rota.csv", "Platillo,Precio\nFlan,60\nCafé,regalado\n")
	s.WaitText(".carte-refused", "rota.csv")
	s.WaitText(".carte-refused [role=alert]", "regalado")
	s.drop(".carte", "enorme.csv", strings.Repeat("a", 5<<20+1))
	s.WaitText(".carte-refused [role=alert]", "5 MiB")

	s.drop(".carte", "otra.csv", "Platillo,Precio\nFlan,60\n")
	s.Click(`[data-tab="removed"]`)
	s.WaitCount(".carte-listed tbody tr", 5)
	s.Click(".carte-discard")
	s.WaitCount(".stock-dish", 5)
	if n := len(k.board().Menu); n != 5 {
		t.Errorf("the menu has %d dishes, want 5", n)
	}
}

func TestABackupDroppedOnThePlaygroundIsRestored(t *testing.T) {
	t.Parallel()
	backup, err := os.ReadFile(filepath.Join(rig.Root(), "e2e", "storage", "testdata", "v1-checked.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	k := newKitchen(t, token, "--tz", "Asia/Tokyo")
	s := signIn(t, k.URL+"/#ajustes", rig.PageOptions{})
	s.WaitFor("#setup-restore")
	s.Click(".nav a")
	s.drop("#tools", "respaldo.jsonl", string(backup))
	s.Click(".setup-restore")
	s.WaitText("#notice", "Respaldo restaurado")
	if restored := k.board(); restored.Settings["zona"] != "Europe/Madrid" || len(restored.Open) != 1 {
		t.Errorf("the restored kitchen is %+v", restored)
	}
}
