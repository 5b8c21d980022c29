package playtest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

func (r *rig) shareDialog() string {
	dialog, _, _ := r.share()
	return dialog.Markup()
}

func TestShareGivesTheSameKitchenOrAWarning(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.browser.Parameters["ahora"] = "2026-03-14T20:30:00+01:00"
		menu := frames.Request{Method: "POST", Path: "api/carta/previa", Body: "nombre,precio\nTaco,30\n"}
		if _, err := r.app.Client.FetchWhole(menu); err != nil {
			r.t.Fatal(err)
		}
		if dialog := r.shareDialog(); strings.Contains(dialog, "callout warn") || !strings.Contains(dialog, "/?ahora=2026-03-14T20%3A30%3A00%2B01%3A00#repetir=1.") {
			r.t.Errorf("after a preview, on a frozen clock: %s", dialog)
		}

		menu.Method, menu.Path = "PUT", "api/carta"
		r.app.Write(restaurant.Write{Request: menu, Unlogged: true}, r.app.Fail)
		r.call("consultar_carta")
		testkit.Says(r.t, r.shareDialog(), "las respuestas pueden cambiar")

		r.click(`id="reset"`)
		r.finishJob()
		r.importLog(released(r.t, "log-v1.jsonl"))
		r.browser.Until("the import to be in view", func() bool { return slices.Contains(r.browser.Revealed, "#imported") })
		if dialog := r.shareDialog(); !strings.Contains(dialog, "no lleva lo importado") || strings.Contains(dialog, "pueden cambiar") {
			r.t.Errorf("after a reset and an import: %s", dialog)
		}
	})
}

func TestALinkWaitsForAServerThatFailedToLoad(t *testing.T) {
	run(t, func(r *rig) {
		r.browser.Serve = func(context.Context, string, frames.Request) (frames.Response, error) {
			return frames.Response{}, errors.New("server.wasm: HTTP 503")
		}
		r.app.Connect(tab)
		r.goTo(strings.TrimSpace(string(released(r.t, "link-v2.txt"))))
		r.browser.Sleep(r.t.Context(), time.Minute)
		r.browser.Serve = r.serve
		r.app.Live.Retry()
		r.finishJob()
		if ticket, _ := r.app.Live.Board.Ticket(104); ticket.Table != "11" || ticket.State != wire.Preparing {
			r.t.Errorf("#104 is %+v", ticket)
		}
	})
}
