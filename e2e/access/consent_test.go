//go:build e2e

package access

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A visitor is the owner at a browser, beside the site to which consent leads back.
type visitor struct {
	*rig.Page
	t        *testing.T
	site     string
	callback string
	asked    []string // the scope that each consent page had chosen
	language string   // of the last consent page
	narrows  bool     // they allow only reading, whatever is asked
}

func newVisitor(t *testing.T, chromium *rig.Page) *visitor {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/marco" {
			fmt.Fprintf(w, `<iframe src="%s"></iframe>`, html.EscapeString(r.FormValue("de")))
			return
		}
		fmt.Fprint(w, `<p id="vuelta"></p><script>document.title = "scripts ran"</script>`)
	}))
	t.Cleanup(site.Close)
	return &visitor{Page: chromium.NewTabFor(t, ""), t: t, site: site.URL, callback: site.URL + "/callback"}
}

func (v *visitor) submit(secret string) {
	v.t.Helper()
	v.Fill("form[data-consent] [name=llave]", secret)
	v.Do(chromedp.Click("form[data-consent] [name=decision][value=permitir]")) // rig's Click needs scripts
}

// consent allows what a consent page asks, and returns what the client is sent.
func (v *visitor) consent(address string) url.Values {
	v.t.Helper()
	v.Navigate(address)
	v.asked = append(v.asked, rig.Eval[string](v.Page, `document.querySelector("form[data-consent] :checked").value`))
	v.language = rig.Eval[string](v.Page, "document.documentElement.lang")
	if v.narrows {
		v.Do(chromedp.Click(`[name=alcance][value="cocina:leer"]`))
	}
	v.submit(token)
	v.WaitFor("#vuelta")
	return testkit.Must(url.Parse(rig.Eval[string](v.Page, "location.href"))).Query()
}

func (h host) consentPage(a application) string { return h.url + "/oauth/autorizar?" + a.request() }

func consentWithoutScripts(t *testing.T, h host, v *visitor) {
	testkit.Must(chromedp.Call(v.Ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	c := stranger(t, h.url)
	a := c.register("Sin scripts", v.callback)
	granted := c.trade(a.exchange(v.consent(h.consentPage(a)).Get("code")))
	c.bearing(granted.Access).Want("POST", "/api/mcp", readMenu, 200, "Arrachera")
	if title := rig.Eval[string](v.Page, "document.title"); title != "" {
		t.Errorf("the page that consent led to has the title %q", title)
	}
}

func consentOnAPhone(t *testing.T, h host, v *visitor) {
	name, redirect := "<b>"+strings.Repeat("W", 70), v.callback+"/"+strings.Repeat("x", 300)
	a := stranger(t, h.url).register(name, redirect)
	check := func() {
		for _, theme := range []string{"light", "dark"} {
			v.SetTheme(theme)
			v.CheckAccessibility()
			v.CheckOverflow()
		}
	}
	v.Navigate(h.consentPage(a))
	testkit.Says(t, v.Text("main"), name, redirect, h.url+"/api/mcp", "cocina:leer")
	v.CheckConsole()
	check()

	v.submit("no es el token")
	v.WaitText("[role=alert]", "no es el token de esta cocina")
	check()

	v.Click("[name=decision][value=negar]")
	v.WaitFor("#vuelta")
	testkit.Says(t, rig.Eval[string](v.Page, "location.search"), "error=access_denied")

	a.redirect = unvisited
	v.Navigate(h.consentPage(a))
	v.WaitText("main", "redirect_uri")
	check()
}

func consentInAFrame(t *testing.T, h host, v *visitor) {
	// frame returns the address of the document that a frame of an address ends up with.
	frame := func(address string) string {
		v.Navigate(v.site + "/marco?de=" + url.QueryEscape(address))
		return testkit.Must(chromedp.Call(v.Ctx, page.GetFrameTree, struct{}{})).FrameTree.ChildFrames[0].Frame.URL
	}
	if got := frame(v.callback); got != v.callback {
		t.Fatalf("an ordinary page's frame shows %s", got)
	}
	testkit.Says(t, frame(h.consentPage(stranger(t, h.url).register("Enmarcado", v.callback))), "chrome-error:")
	testkit.WaitUntil(t, "Chromium blames the page's policy", func() bool {
		return slices.ContainsFunc(v.ConsoleErrors(), func(message string) bool { return strings.Contains(message, "frame-ancestors") })
	})
}
