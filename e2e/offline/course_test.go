//go:build e2e

package offline

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

func TestTheOpeningReadsFirstAndStaysPut(t *testing.T) {
	const place = `((opening) => JSON.stringify([opening.innerText.length, opening.getBoundingClientRect().top, opening.lastChild.getBoundingClientRect()]))(
		[...document.querySelectorAll(".opening")].find((e) => e.checkVisibility()))`
	for _, c := range []struct {
		width          int
		language, says string
	}{{360, "es-MX", "¿Cómo va la mesa 7?"}, {800, "en-US", "How is table 7 doing?"}, {1440, "fr-FR", "How is table 7 doing?"}} {
		t.Run(strconv.Itoa(c.width), func(t *testing.T) {
			site, page, server := files(builtSite(t)), make(chan struct{}), make(chan struct{})
			after := func(gate chan struct{}) http.HandlerFunc {
				return func(w http.ResponseWriter, r *http.Request) {
					select {
					case <-gate:
						site.ServeHTTP(w, r)
					case <-r.Context().Done():
					}
				}
			}
			h := newHost(t, except(except(site, "server.wasm", after(server)), "ui.wasm", after(page)))
			p := rig.Open(t, h.url, rig.PageOptions{Offline: true, Width: c.width, Height: 640, Language: c.language})
			p.Wait("document.body.innerText.includes(" + rig.Quote(c.says) + ")")
			p.Run("scrollTo(0, 150)")
			before := rig.Eval[string](p, place)
			for _, stage := range []struct {
				gate    chan struct{}
				reached string
			}{{page, "#banner-loading"}, {server, running}} {
				close(stage.gate)
				p.WaitFor(stage.reached)
				if now := rig.Eval[string](p, place); now != before {
					t.Errorf("with %s the opening is\n%s\nand was\n%s", stage.reached, now, before)
				}
			}
		})
	}
}

func TestTheWholeCourseRunsOffline(t *testing.T) {
	h := newHost(t, files(builtSite(t)))
	p := rig.Open(t, h.url, rig.PageOptions{Offline: true})
	p.WaitFor(storedAll)
	h.goOffline(t, p)
	p.Reload()
	p.Click("#course")
	ids := rig.Eval[[]string](p, `[...document.querySelectorAll("[data-lesson]")].map((e) => e.dataset.lesson)`)
	p.Click("[data-lesson]")
	for _, id := range ids[:len(ids)-1] {
		p.WaitFor("#lesson [data-key=" + id + "]")
		p.Click("#lesson-all")
		p.WaitFor("#lesson[data-done=" + id + "]")
		p.Click("#lesson-next")
	}
	p.WaitFor("#omissions")
}
