//go:build e2e

package playground_test

import (
	"compress/flate"
	"encoding/base64"
	"io"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

// keepDownloads keeps the file that the page would save in globalThis.saved.
const keepDownloads = `URL.createObjectURL = (blob) => { globalThis.saved = blob; return "#"; };
	HTMLAnchorElement.prototype.click = () => {};`

func shareLink(p *rig.Page) string {
	p.Click("#share")
	link := value(p, "#share-link")
	p.Do(chromedp.KeyEvent(kb.Escape))
	p.WaitFor("body:not(:has(dialog)) #share:focus")
	return link
}

func unpackLink(t *testing.T, link string) string {
	t.Helper()
	_, payload, _ := strings.Cut(link, "#repetir=1.")
	plain, err := io.ReadAll(flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(payload))))
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return string(plain)
}

func exportLog(p *rig.Page) string {
	p.Click("#export")
	p.Wait("globalThis.saved")
	return rig.Eval[string](p, "saved.text()")
}

func importLog(p *rig.Page, content string) {
	p.Run(`{
		const files = new DataTransfer(), input = document.getElementById("import");
		files.items.add(new File([` + rig.Quote(content) + `], "log.jsonl"));
		input.files = files.files;
		input.dispatchEvent(new Event("change", { bubbles: true }));
	}`)
}

func TestALinkRebuildsItsCallsInTheTabAndNowhereElse(t *testing.T) {
	s := serve(t)
	author := open(t, s.URL+"/?servidor=tab", rig.PageOptions{})
	call(author, "avanzar_pedido", "folio", "104")
	call(author, "marcar_disponibilidad")
	link := shareLink(author)
	_, fragment, _ := strings.Cut(link, "#")
	journal := send(t, "GET", s.URL+"/api/diario", "")
	remote := newEndpoint(t, "{}")

	rebuilt := func(p *rig.Page) {
		p.WaitText("#notice", "repetidas")
		p.WaitFor(ticket(104, "lista"))
		p.WaitFor("[data-dish=arrachera].bad")
		waitForTools(p)
		if n := p.Count(".exchange"); n != 3 {
			t.Errorf("a link of 3 calls made %d", n)
		}
	}
	reader := rig.Open(t, s.URL+"/?servidor="+url.QueryEscape(remote.url)+"#"+fragment, rig.PageOptions{Offline: true})
	rebuilt(reader)

	reader.Navigate(s.URL)
	waitForTools(reader)
	reader.Run("location.href = " + rig.Quote(link)) // pasted into a page that is on the native kitchen
	rebuilt(reader)
	if requests, _ := remote.seen(); requests != 0 || send(t, "GET", s.URL+"/api/diario", "") != journal {
		t.Errorf("the link reached a server: %d requests to the remote one", requests)
	}

	reader.WaitFor("html[data-offline=all]")
	s.Stop()
	reader.Navigate("about:blank")
	reader.Navigate(link)
	rebuilt(reader)

	reader.Navigate("about:blank")
	reader.Navigate(link[:len(link)-20])
	reader.WaitText("#notice", "incompleto")
	reader.WaitFor(ticket(104, "preparando"))
}

func TestAnExportedLogIsShownAndReplayedOnlyWhenAsked(t *testing.T) {
	s := serve(t)
	p := open(t, s.URL+"/?servidor=tab", rig.PageOptions{Script: keepDownloads})
	call(p, "avanzar_pedido", "folio", "104")
	log := exportLog(p)
	journal := send(t, "GET", s.URL+"/api/diario", "")

	p.Navigate(s.URL)
	waitForTools(p)
	importLog(p, log+"{broken")
	p.WaitText("#notice", "Línea 3")
	p.WaitCount(".exchange", 1)
	importLog(p, log)
	p.WaitCount(".exchange", 3)
	p.WaitText(openResponse, "preparando → lista")
	p.WaitFor(ticket(104, "preparando"))

	p.Click("#imported button")
	p.WaitFor(ticket(104, "lista"))
	p.WaitText("#server", "Esta pestaña")
	if send(t, "GET", s.URL+"/api/diario", "") != journal {
		t.Error("the imported log wrote to the server")
	}
}

func TestGoingBackToALinkKeepsTheWorkDoneSince(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{})
	link := shareLink(p)
	p.Navigate("about:blank")
	p.Navigate(link)
	p.WaitText("#notice", "repetidas")
	call(p, "avanzar_pedido", "folio", "104")
	goTo(p, "cocina")
	p.Run("history.back()")
	waitForTools(p)
	call(p, "resumen_del_turno")
	if n := p.Count(".exchange"); n != 3 || p.Count(ticket(104, "lista")) != 1 {
		t.Errorf("after Back there are %d exchanges, and the board:\n%s", n, p.Text("#board"))
	}
	p.Reload()
	p.WaitText("#notice", "repetidas")
}

func TestADroppedLogIsImportedAndADroppedMenuIsNot(t *testing.T) {
	p := open(t, staticSite(t), rig.PageOptions{Script: keepDownloads})
	drop := func(name, content string) {
		p.Run(`{
			const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File([` + rig.Quote(content) + `], ` + rig.Quote(name) + `));
			document.getElementById("tools").dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }));
		}`)
	}
	drop("tizon-tramas.jsonl", exportLog(p))
	p.WaitFor("#imported")
	drop("carta.csv", "nombre,precio\nTaco,30\n")
	p.WaitFor(`.nav [href="#carta"][aria-current]`)
}
