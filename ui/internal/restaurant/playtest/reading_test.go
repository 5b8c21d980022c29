package playtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/tokens"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestACallLeadsWithAllThatTheModelReads(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		testkit.Says(r.t, r.find(`class="reading-text"`).Text(), "pedidos_activos\nLista las comandas", "· folio (integer, obligatorio): ")

		e := r.call("pedidos_activos")
		if got := r.find(openExchange, "<pre").Text(); got != e.Answer.Text || strings.Count(got, "\n") < 20 {
			r.t.Errorf("it leads with %q", got)
		}
		testkit.Says(r.t, r.find(`class="reading-head"`).Text(), fmt.Sprintf("%d B · ≈%d tokens (estimado)", len(e.Answer.Text), tokens.Estimate(e.Answer.Text)))
		r.mustShow(r.find(`class="messages"`), fmt.Sprintf(">%d B<", len(e.Request.Body)), fmt.Sprintf(">%d B<", len(e.Response.Body)))
	})
}

func TestTheMetaThatRepeatsIsFoldedButStaysInTheFramesText(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		e := r.call("avanzar_pedido", "folio", "104")
		for direction, sent := range map[string]string{"request": e.Request.Body, "response": e.Response.Body} {
			hook := `data-frame="` + direction + `"`
			var shown bytes.Buffer
			if err := json.Compact(&shown, []byte(r.find(openExchange, hook).Text())); err != nil || shown.String() != strings.TrimSpace(sent) {
				r.t.Errorf("the %s reads %s: %v", direction, &shown, err)
			}
			for _, line := range r.all(openExchange, hook, "json-line") {
				folded := strings.Contains(line.Attribute("class"), "visually-hidden")
				if words := line.Text(); strings.Contains(words, "io.modelcontextprotocol/") && !folded || strings.Contains(words, wire.EffectKey) && folded {
					r.t.Errorf("%s is folded: %t", words, folded)
				}
			}
		}
		r.click(`data-frame="request"`, "json-unfold")
		if r.has(openExchange, `data-frame="request"`, "visually-hidden") {
			r.t.Error("it did not unfold")
		}
	})
}

func TestADemoHasOneEntryForTheRestaurant(t *testing.T) {
	run(t, func(r *rig) {
		entries := func(want ...string) {
			r.t.Helper()
			var got []string
			for _, link := range r.all("<nav", "<a ") {
				got = append(got, link.Text()+link.Attribute("href"))
			}
			if !slices.Equal(got, want) {
				r.t.Errorf("the navigation has %q, want %q", got, want)
			}
		}
		r.connect(tab)
		entries("Herramientas#mcp", "Lab#reto", "Restaurante#cocina")
		r.goTo("cocina")
		entries("MCP#mcp", "Cocina#cocina")

		r.goTo("mcp")
		r.seed(false)
		r.connect(remote)
		entries("MCP#mcp", "Cocina#cocina")

		r.page.Manual = "manual/"
		r.mustShow(r.find("<header"), `href="manual/"`)
	})
}
