package playtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
)

// filledIn names the fields that have a value though nobody gave them one.
func (r *rig) filledIn() (names []string) {
	field := regexp.MustCompile(`<(?:input|select) name="(\w+)"(?: data-key="\w+"><option)? value="[^"]`)
	for _, found := range field.FindAllStringSubmatch(r.find(`id="tools"`).Markup(), -1) {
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
		r.fire("click", dom.Event{X: 5, Y: 5, Millis: 9200, Displaced: 9000}, toolForm("avanzar_pedido"), "<button")
		r.call("avanzar_pedido", "folio", "104")
		if len(r.log()) != 1 || r.app.Notice == nil {
			r.t.Errorf("it sent %d requests, and said %v", len(r.log()), r.app.Notice)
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
		if !strings.Contains(r.find(`id="tools"`).Markup(), fmt.Sprint("answer-", first.N)) {
			r.t.Error("the earlier answer left the page, which moves the forms below it")
		}
	})
}
