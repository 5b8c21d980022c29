//go:build e2e

// Package playground_test drives the built playground in Chromium.
package playground_test

import (
	"fmt"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const (
	frozen       = "2026-03-14T20:30:00Z"
	openRequest  = ".exchange.open [data-frame=request]"
	openResponse = ".exchange.open [data-frame=response]"
	// fakeClipboard keeps what the page copies in globalThis.copied.
	fakeClipboard = `navigator.clipboard.writeText = async (text) => { globalThis.copied = text; };`
)

func staticSite(t *testing.T) string {
	t.Helper()
	return rig.Static(t, rig.Site(t), "/")
}

func serve(t *testing.T, args ...string) *rig.Server {
	t.Helper()
	return rig.Serve(t, rig.Executable(rig.Dist(t)), args...)
}

// open loads the playground and waits until it has a form for each tool.
func open(t *testing.T, url string, options rig.PageOptions) *rig.Page {
	t.Helper()
	p := rig.Open(t, url, options)
	waitForTools(p)
	return p
}

func waitForTools(p *rig.Page) { p.WaitCount("form[data-tool]", 5) }

func goTo(p *rig.Page, screen string) {
	p.Run("location.hash = " + rig.Quote(screen))
	p.WaitFor(`.nav [href="#` + screen + `"][aria-current]`)
}

func value(p *rig.Page, selector string) string {
	p.WaitFor(selector)
	return rig.Eval[string](p, "document.querySelector("+rig.Quote(selector)+").value")
}

func ticket(folio any, state string) string {
	return fmt.Sprintf(`[data-folio="%v"][data-estado=%s]`, folio, state)
}

func field(tool, name string) string { return "form[data-tool=" + tool + "] [name=" + name + "]" }

// call fills in a tool's form from name and value pairs, submits it, and waits
// for the new exchange to open.
func call(p *rig.Page, tool string, fields ...string) {
	for i := 0; i < len(fields); i += 2 {
		p.Fill(field(tool, fields[i]), fields[i+1])
	}
	sending(p, func() { p.Click("form[data-tool=" + tool + "] [type=submit]") })
}

func sending(p *rig.Page, act func()) {
	newest := rig.Eval[string](p, `document.querySelector(".exchange")?.id ?? ""`)
	act()
	p.Wait(`document.querySelector(".exchange:first-child.open").id !== ` + rig.Quote(newest))
}

// resend edits the open exchange. An empty headers keeps those it has.
func resend(p *rig.Page, headers, body string) {
	p.Click("[data-action=edit]")
	if headers != "" {
		p.Fill("#editor [name=headers]", headers)
	}
	p.Fill("#editor [name=body]", body)
	sending(p, func() { p.Click("#editor [type=submit]") })
}

// copiedCurl returns the command that the open exchange puts on the fakeClipboard.
func copiedCurl(p *rig.Page) string {
	p.Run(`globalThis.copied = ""`)
	p.Click("[data-action=curl]")
	p.Wait("copied")
	return rig.Eval[string](p, "copied")
}

// send is another client's request. It fails the test unless it succeeds.
func send(t *testing.T, method, url, body string) string {
	t.Helper()
	return rig.NewClient(t, url).Succeed(method, "", body)
}

func advanceFrame(folio int) string {
	return testkit.ToolCall("avanzar_pedido", fmt.Sprintf(`{"folio":%d}`, folio))
}
