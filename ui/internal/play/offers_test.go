package play

import (
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/gloss"
	"github.com/tizon-mcp/tizon/ui/internal/offer"
)

// list shows the resources or the prompts, and returns them.
func (r *rig) list(kind string) []offer.Offer {
	r.showKind(kind)
	r.browser.Until("the list", func() bool { return !r.offered[kind].loading })
	return r.offered[kind].offers
}

func TestEveryDescriptionHasItsGloss(t *testing.T) {
	inEnglish(t)
	run(t, func(r *rig) {
		r.connect(tab)
		check := func(name, description string, arguments []frames.Argument) {
			descriptions := []string{description}
			for _, a := range arguments {
				descriptions = append(descriptions, a.Description)
			}
			for _, d := range descriptions {
				if d != "" && gloss.Description(d) == "" {
					r.t.Errorf("%s: put the English of %q in ui/internal/gloss/words.go", name, d)
				}
			}
		}
		for _, tool := range r.tools {
			check(tool.Name, tool.Description, tool.Arguments)
		}
		r.mustShow(r.view(), `<p>Solo la parte de esta estación.</p><span class="gloss">Only this station`)
		for _, o := range slices.Concat(r.list(resourcesKind), r.list(promptsKind)) {
			check(o.ID, o.Description, o.Arguments)
		}
	})
}

func TestResourcesAndPromptsAreCompletedAndUsedInBothEras(t *testing.T) {
	for _, c := range []struct{ kind, id, driver, argument, typed, suggested, answer string }{
		{resourcesKind, "tizon://comandas/{folio}", "Decide la aplicación", "folio", "104", "104", "Guacamole"},
		{promptsKind, "repaso_de_estacion", "Decide la persona", "estacion", "bar", "barra", "Michelada"},
	} {
		for _, era := range []frames.Era{frames.Modern, frames.Legacy} {
			run(t, func(r *rig) {
				r.connect(tab)
				r.conn.Client.SetEra(era)
				offers := r.list(c.kind)
				o := offers[slices.IndexFunc(offers, func(o offer.Offer) bool { return o.ID == c.id })]
				r.mustShow(r.view(), c.driver)

				logged := len(r.log())
				for i := range c.typed {
					r.entered[formField{o.ID, c.argument}] = c.typed[:i+1]
					r.complete(o, c.argument)
				}
				r.browser.Until("the completions", func() bool { return r.completing.values != nil })
				r.mustShow(r.completionChoices(o), ">"+c.suggested+"<")
				if sent := len(r.log()) - logged; sent != 1 {
					r.t.Errorf("typing %q without a pause sent %d requests", c.typed, sent)
				}

				r.useOffer(o, map[string]string{c.argument: c.suggested})
				r.browser.Until("the answer", func() bool { return r.lastCall != nil })
				if got := gistOf(r.lastCall); !strings.Contains(got, c.answer) {
					r.t.Errorf("%s in %s gave %q", c.id, era, got)
				}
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
		r.list(promptsKind)
		r.mustShow(r.view(), "no ofrece ninguno")
	})
}
