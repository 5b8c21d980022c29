//go:build e2e

package browsers

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

var shots = flag.String("shots", "", "save a picture of each screen in this folder")

func TestWebKit(t *testing.T)  { smoke(webKit(t)) }
func TestFirefox(t *testing.T) { smoke(firefox(t)) }

func smoke(s session) {
	s.t.Helper()
	dist := rig.Dist(s.t)
	server := rig.Serve(s.t, rig.Executable(dist))
	s.open(server.URL)
	s.wait(query("[data-folio]"))
	eval[any](s, `window.errors = [], ["error", "unhandledrejection", "securitypolicyviolation"].forEach((type) =>
		addEventListener(type, (e) => window.errors.push(String(e.message ?? e.reason ?? e.violatedDirective))))`)

	s.resize(1024, 768)
	s.orderAndBump(rig.NewClient(s.t, server.URL))
	s.visitEveryScreen("tablet")
	s.resize(360, 700)
	s.visitEveryScreen("phone")
	if errors := eval[[]string](s, "window.errors"); len(errors) > 0 {
		s.t.Errorf("the page reported %q", errors)
	}

	// The static site runs the server too, in a Web Worker.
	s.open(rig.Static(s.t, filepath.Join(dist, "site"), "/"))
	s.wait(query("[data-folio]"))
	s.click("form[data-tool=pedidos_activos] [type=submit]")
	s.wait(query("form[data-tool=pedidos_activos] .callout.good"))
}

// goTo follows the navigation. On a demo that has two forms: #cocina leads to the one with the
// restaurant's screens, and #mcp back to the other.
func (s session) goTo(fragment string) {
	s.t.Helper()
	link := `nav a[href="` + fragment + `"]`
	for _, way := range []string{"#cocina", "#mcp"} {
		if fragment != way && eval[bool](s, "!"+query(link)) {
			s.goTo(way)
		}
	}
	s.click(link)
	s.wait(query(link + "[aria-current]"))
}

func (s session) orderAndBump(kitchen rig.Client) {
	s.t.Helper()
	const table, note = "Terraza 9", "alergia a la nuez"
	s.goTo("#ordenar")
	s.click(".order-dish:not([disabled], [aria-disabled])")
	s.typeInto(".order-note input", note)
	s.typeInto("#order-table", table)
	s.click(".order-send")
	s.wait("!" + query(".order-line"))

	board := testkit.Decode[wire.Board](s.t, kitchen.Succeed("GET", "/api/tablero", ""))
	at := slices.IndexFunc(board.Open, func(t wire.Ticket) bool { return t.Table == table })
	if at < 0 || board.Open[at].Lines[0].Note != note {
		s.t.Fatalf("the kitchen did not get the order as it was typed: %+v", board.Open)
	}
	card := fmt.Sprintf(`[data-folio="%d"]`, board.Open[at].Folio)
	s.goTo("#cocina")
	s.click(card + " .kds-bump")
	s.wait(query(card + `[data-estado="preparando"]`))

	band := eval[string](s, "getComputedStyle("+query(card+" .kds-allergy")+").backgroundColor")
	if lightAndDark := []string{"rgb(106, 31, 176)", "rgb(218, 184, 255)"}; !slices.Contains(lightAndDark, band) {
		s.t.Errorf("the allergy band is %s, not violet", band)
	}
}

// visitEveryScreen follows each link of the navigation, so a new screen is covered too.
func (s session) visitEveryScreen(device string) {
	s.t.Helper()
	var fragments []string
	for _, way := range []string{"#cocina", "#mcp"} {
		s.goTo(way)
		fragments = append(fragments, eval[[]string](s, `[...document.querySelectorAll("nav a[href^='#']")].map((a) => a.hash)`)...)
	}
	slices.Sort(fragments)
	fragments = slices.Compact(fragments)
	if len(fragments) < 6 {
		s.t.Fatalf("the navigation has only %q", fragments)
	}
	for _, fragment := range fragments {
		s.goTo(fragment)
		s.wait(`document.querySelector("main h2") && document.querySelector("main").innerText.length > 100`)
		if extra := eval[int](s, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); extra > 0 {
			s.t.Errorf("%s is %d px too wide on a %s", fragment, extra, device)
		}
		s.saveShot(device + "-" + strings.TrimPrefix(fragment, "#"))
	}
}

func (s session) saveShot(name string) {
	s.t.Helper()
	if *shots == "" {
		return
	}
	var png []byte
	s.do("GET", "/screenshot", nil, &png)
	if err := os.WriteFile(filepath.Join(*shots, s.t.Name()+"-"+name+".png"), png, 0o644); err != nil {
		s.t.Fatal(err)
	}
}
