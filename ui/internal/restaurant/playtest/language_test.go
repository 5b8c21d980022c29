package playtest

import (
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func TestSwitchingLanguageReadsTheListsAgainAndAsksInIt(t *testing.T) {
	t.Cleanup(func() { text.Use("es") })
	for _, server := range []client.Server{tab, remote} {
		text.Use("es")
		run(t, func(r *rig) {
			r.connect(server)
			r.click(`data-kind="prompts"`)
			spanish := r.find(`data-prompt="repaso_de_estacion"`, "tool-about").Text()
			r.click(`id="language"`)
			r.pause(time.Second)
			if english := r.find(`data-prompt="repaso_de_estacion"`, "tool-about").All("<p")[0].Text(); strings.Contains(spanish, english) {
				r.t.Errorf("the prompt is still described as %q", english)
			}
			r.click(`data-kind="tools"`)
			r.mustShow(r.find(toolForm("pedidos_activos")), "Lists the open tickets")
			r.mustShow(r.detail(r.call("avanzar_pedido", "folio", "9999")), "POST /api/mcp?idioma=en", "Nothing changed.")
			testkit.Says(r.t, r.find(`id="connect-command"`).Text(), map[client.Server]string{tab: "--lang en", remote: "/api/mcp?idioma=en'"}[server])

			// A screen of the restaurant shows a route's refusal as it comes.
			r.app.Write(restaurant.Write{Request: frames.JSONRequest("POST", "api/comandas/9999/cancelar", wire.Cancellation{Reason: "x"})}, r.app.Fail)
			testkit.Says(r.t, r.find(`class="toast`).Text(), "ticket #9999")
		})
	}
}

func TestALinkEndsTheSameWayInEitherLanguage(t *testing.T) {
	inEnglish(t)
	for _, file := range []string{"link-v1.txt", "link-v2.txt"} {
		var ends []string
		for _, language := range []string{"es", "en"} {
			text.Use(language)
			run(t, func(r *rig) {
				r.goTo(strings.TrimSpace(string(released(r.t, file))))
				r.finishJob()
				b := r.app.Live.Board
				ends = append(ends, protocol.JSON([]any{b.Version, b.Open, b.Recent, b.Menu}))
				if _, _, requests := r.share(); len(requests) == 0 || strings.Contains(protocol.JSON(requests), "idioma") {
					r.t.Errorf("shared again, it is %v", requests)
				}
			})
		}
		if ends[0] != ends[1] {
			t.Errorf("%s ends as\n%s\nand in English as\n%s", file, ends[0], ends[1])
		}
	}
}
