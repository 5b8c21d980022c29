package play

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

func (r *rig) tool(name string) frames.Tool {
	return r.tools[slices.IndexFunc(r.tools, func(t frames.Tool) bool { return t.Name == name })]
}

// filledIn names the fields that have a value though nobody gave them one.
func (r *rig) filledIn() (names []string) {
	field := regexp.MustCompile(`<(?:input|select) name="(\w+)"(?: data-key="\w+"><option)? value="[^"]`)
	for _, found := range field.FindAllStringSubmatch(r.markup(r.toolForms()), -1) {
		names = append(names, found[1])
	}
	slices.Sort(names)
	return names
}

func TestOnlyADemoFillsInAFormThatWrites(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		if got, want := r.filledIn(), []string{"disponible", "folio", "platillo"}; !slices.Equal(got, want) {
			r.t.Errorf("a demo fills in %q, want %q", got, want)
		}
		r.app.AcceptOffer = func() {}
		if got := r.filledIn(); got != nil {
			r.t.Errorf("%q are filled in for a server that is on offer", got)
		}
		r.app.AcceptOffer = nil
		r.seed(false)
		r.connect(remote)
		if got := r.filledIn(); got != nil {
			r.t.Errorf("%q are filled in for a kitchen that is no demo", got)
		}
	})
}

func TestAToolThatWritesIsNotCalledByAClickOnAButtonThatJustMoved(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.click = dom.Event{X: 5, Y: 5, Millis: 9200, Displaced: 9000}
		r.submitTool(r.tool("avanzar_pedido"), dom.Event{Fields: map[string]string{"folio": "104"}})
		if len(r.calls) != 0 || r.app.Notice == nil {
			r.t.Errorf("it called %v, and said %v", r.calls, r.app.Notice)
		}
	})
}

func TestAnAnswerMovesNothingUnderADoubleClick(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		first, clicked := r.call("consultar_carta"), r.browser.Uptime()
		r.browser.Until("the answer to come into view", func() bool { return len(r.browser.Revealed) > 0 })
		if waited := r.browser.Uptime() - clicked; waited < dom.DoubleClickMillis*time.Millisecond {
			r.t.Errorf("the page scrolled after %v", waited)
		}
		r.call("resumen_del_turno")
		if !strings.Contains(r.markup(r.toolForms()), answerID(first)) {
			r.t.Error("the earlier answer left the page, which moves the forms below it")
		}
	})
}
