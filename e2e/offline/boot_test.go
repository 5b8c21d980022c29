//go:build e2e

package offline

import (
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

func uiModule(t *testing.T) []byte {
	t.Helper()
	module, err := os.ReadFile(asset(t, builtSite(t), "ui.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestTheShellIsPaintedFirstAndProgressIsReal(t *testing.T) {
	module := uiModule(t)
	half := (len(module) + 1) / 2
	firstHalf, secondHalf := make(chan struct{}), make(chan struct{})
	after := func(gate chan struct{}, r *http.Request) {
		select {
		case <-gate:
		case <-r.Context().Done():
			panic(http.ErrAbortHandler)
		}
	}
	site := files(builtSite(t))
	slowServer := except(site, "server.wasm", func(w http.ResponseWriter, r *http.Request) {
		after(secondHalf, r)
		site.ServeHTTP(w, r)
	})
	// This host gives neither the module's length nor its media type.
	h := newHost(t, except(slowServer, "ui.wasm", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		after(firstHalf, r)
		_, _ = w.Write(module[:half])
		_ = http.NewResponseController(w).Flush()
		after(secondHalf, r)
		_, _ = w.Write(module[half:])
	}))

	p := rig.Open(t, h.url, rig.PageOptions{Offline: true, Width: 360, Height: 640})
	p.Wait(`performance.getEntriesByName("first-contentful-paint").length`)
	if shown := rig.Eval[string](p, "document.body.innerText"); !strings.Contains(shown, "Tizón") {
		t.Errorf("the shell shows %q", shown)
	}
	close(firstHalf)
	p.Wait(fmt.Sprintf(`((bar) => bar.value === %d && bar.max === %d)(document.querySelector("#boot-progress"))`, half, len(module)))
	p.WaitText("#boot-status", "50 %")
	p.CheckOverflow()
	p.CheckAccessibility()
	close(secondHalf)
	p.WaitFor(running)
}

func TestAFailedLoadSaysWhatToDo(t *testing.T) {
	module := uiModule(t)
	cutShort := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/wasm")
		w.Header().Set("Content-Length", strconv.Itoa(len(module)))
		_, _ = w.Write(module[:len(module)/2])
		hangUp(w, r)
	}
	tooManyRequests := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) }
	fallbackPage := func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<!doctype html><h1>Inicio</h1>")) }
	for _, c := range []struct {
		name, file string
		answer     http.HandlerFunc
		language   string
		want       string
	}{
		{"missing module", "ui.wasm", http.NotFound, "es-MX", "publicar de nuevo el sitio completo"},
		{"a page in the module's place", "ui.wasm", fallbackPage, "en-US", "the whole site must be published again"},
		{"connection lost halfway", "ui.wasm", cutShort, "es-MX", "Revisa tu conexión"},
		{"a host past its quota, which may have a real kitchen", "host.json", tooManyRequests, "en-US", "over its limits"},
		{"unreachable script", "wasm_exec.js", hangUp, "fr-FR", "Check your connection"},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := files(builtSite(t))
			h := newHost(t, except(site, c.file, c.answer))
			p := rig.Open(t, h.url, rig.PageOptions{Offline: true, Language: c.language, Width: 360, Height: 640})
			if shown := p.Text("#boot-error:not([hidden])"); !strings.Contains(shown, c.want) {
				t.Errorf("the page says %q, want %q", shown, c.want)
			}
			if rig.Eval[bool](p, `document.querySelector("#boot-progress").checkVisibility()`) {
				t.Error("the progress bar still shows")
			}
			p.CheckOverflow()
			p.CheckAccessibility()
			h.serve(site)
			p.Click("#boot-error button")
			p.WaitFor(running)
		})
	}
}

func TestABrowserWithoutWebAssemblyIsTold(t *testing.T) {
	p := rig.Open(t, rig.Static(t, builtSite(t), "/"), rig.PageOptions{Offline: true, Script: "delete globalThis.WebAssembly"})
	p.WaitText("#boot-error:not([hidden])", "no ejecuta WebAssembly")
}

func TestABrowserTooOldForTheStylesIsTold(t *testing.T) {
	const withoutColorMix = `CSS.supports = (test) => !test.includes("color-mix")`
	p := rig.Open(t, rig.Static(t, builtSite(t), "/"), rig.PageOptions{Offline: true, Script: withoutColorMix})
	p.WaitText("#boot-error:not([hidden])", "Safari (iOS o iPadOS) 16.4")
}

func TestThePageWorksWithoutAServiceWorker(t *testing.T) {
	p := rig.Open(t, rig.Static(t, builtSite(t), "/"), rig.PageOptions{Offline: true, Script: "delete Navigator.prototype.serviceWorker"})
	p.CallEveryTool()
	p.CheckConsole()
}

func TestThePolicyStopsInlineScriptOnAHostWithoutHeaders(t *testing.T) {
	p := rig.Open(t, rig.Static(t, builtSite(t), "/"), rig.PageOptions{Offline: true})
	ran := rig.Eval[bool](p, `document.head.append(Object.assign(document.createElement("script"), { text: "globalThis.ran = true" }));
		"ran" in globalThis`)
	if ran {
		t.Error("an inline script ran")
	}
}
