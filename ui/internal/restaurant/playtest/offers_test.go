package playtest

import (
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/ui/internal/callview"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

func TestResourcesAndPromptsAreCompletedAndUsedInBothEras(t *testing.T) {
	for _, c := range []struct{ kind, form, driver, argument, typed, suggested, answer string }{
		{"resources", `data-resource="tizon://comandas/{folio}"`, "Decide la aplicación", "folio", "104", "104", "Guacamole"},
		{"prompts", `data-prompt="repaso_de_estacion"`, "Decide la persona", "estacion", "bar", "barra", "Michelada"},
	} {
		for _, era := range []frames.Era{frames.Modern, frames.Legacy} {
			run(t, func(r *rig) {
				r.connect(tab)
				r.app.Client.SetEra(era)
				r.click(`data-kind="` + c.kind + `"`)
				r.find(c.form)
				r.mustShow(r.view(), c.driver)

				logged := len(r.log())
				for i := range c.typed {
					r.fire("input", dom.Event{Value: c.typed[:i+1]}, c.form, "<input")
				}
				r.mustShow(r.find(c.form, `class="completions"`), ">"+c.suggested+"<")
				if sent := len(r.log()) - logged; sent != 1 {
					r.t.Errorf("typing %q without a pause sent %d requests", c.typed, sent)
				}
				testkit.Says(r.t, callview.Gist(r.send(c.form, c.argument, c.suggested), 9000), c.answer)
			})
		}
	}
}

func TestAServerWithoutPromptsIsNoFailure(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.rewrite = func(response *frames.Response) {
			response.Body = `{"jsonrpc":"2.0","id":2,"error":{"code":-32601,"message":"no"}}`
		}
		r.click(`data-kind="prompts"`)
		r.pause(time.Second)
		r.mustShow(r.view(), "no ofrece ninguno")
	})
}
