package playtest

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

func TestARushPlacesItsOrdersUntilItIsStopped(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		before := len(r.app.Live.Board.Open)
		placed := func() int { return len(r.app.Live.Board.Open) - before }
		r.click(`id="rush"`)
		r.browser.Until("three orders", func() bool { return placed() == 3 })
		r.click(`id="rush"`)
		r.click(`id="rush"`) // a second rush, which outlasts what was left of the first
		r.finishJob()
		if placed() != 3+12 {
			r.t.Errorf("%d orders were placed", placed())
		}
	})
}

func TestANewExchangeOpensUnlessAnotherIsBeingRead(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		background := func() *frames.Exchange { return r.app.Client.Call("tools/list", nil) }
		isOpen := func(e *frames.Exchange) bool { return r.open() == e }
		first := background()
		if !isOpen(first) {
			r.t.Error("a new exchange did not open")
		}
		r.browser.Used["#frames-body"] = true
		if isOpen(background()) {
			r.t.Error("an exchange opened while the panel was in use")
		}
		clear(r.browser.Used)
		r.selection().Pick(first)
		if isOpen(background()) {
			r.t.Error("an exchange opened over the one that was picked")
		}
		if !isOpen(r.call("pedidos_activos")) || r.selection().Pinned() {
			r.t.Error("the user's own call did not take over")
		}
		r.app.Client.Log.CutAfter(first.N)
		if r.open() != nil || r.has(`id="answer-`) {
			r.t.Error("an exchange that left the log is still shown")
		}
	})
}

func TestALinkReplaysInTheTabAndNowhereElse(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(remote)
		r.call("avanzar_pedido", "folio", "104")
		dialog, fragment, _ := r.share()
		r.mustShow(dialog, "las respuestas pueden cambiar")

		r.writes = nil
		r.goTo(fragment[:len(fragment)-9])
		if r.app.Notice == nil || !r.app.Notice.Error || r.playground.Visit.Job() != "" {
			r.t.Error("a link that was cut short was not refused")
		}
		r.goTo(fragment)
		r.finishJob()
		if r.stateOf104() != wire.Ready || len(r.log()) != 2 || slices.Contains(r.writes, remote.MCP) {
			r.t.Errorf("#104 is %s after %d calls, sent to %v", r.stateOf104(), len(r.log()), r.writes)
		}
	})
}

func released(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../../frames/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestALinkOfVersion1ReplaysWhole(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.goTo(strings.TrimSpace(string(released(r.t, "link-v1.txt"))))
		r.finishJob()
		if menu := r.app.Live.Board.Menu; r.stateOf104() != wire.Ready || len(menu) != 1 || menu[0].Name != "Piña" {
			r.t.Errorf("#104 is %s, and the menu is %v", r.stateOf104(), menu)
		}
	})
}

func TestALogOfVersion1IsShownWithoutSendingOrClaimingAnything(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.writes = nil
		file := released(r.t, "log-v1.jsonl")
		r.playground.Screen().Claim(dom.File{Name: "TRAMAS.JSONL", Size: len(file), Read: func() ([]byte, error) { return file, nil }})
		r.browser.Until("both exchanges", func() bool { return len(r.log()) == 3 })
		if e := r.log()[1]; e.Tool != "avanzar_pedido" || len(r.detail(e).All(`class="effect"`)) > 0 || r.writes != nil {
			r.t.Errorf("imported %+v, and wrote to %v", e, r.writes)
		}
		r.click(`id="export"`)
		r.browser.Until("the download", func() bool { return len(r.browser.Downloads) == 1 })
		if got := r.browser.Downloads["tizon-tramas.jsonl"]; !strings.HasSuffix(got, strings.ReplaceAll(string(file), "\r\n", "\n")) {
			r.t.Errorf("exported again as %s", got)
		}
		r.click(`id="imported"`, "<button")
		r.finishJob()
		if len(r.log()) != 1 {
			r.t.Errorf("%d were replayed, though one never arrived", len(r.log()))
		}
	})
}

func TestADoubleClickOnCallIsOneCall(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(remote)
		form := toolForm("avanzar_pedido")
		click := func(millis float64) {
			r.fire("click", dom.Event{X: 9, Y: 9, Millis: millis}, form, "<button")
			r.submit(form, "folio", "104")
		}
		answered := func() { r.browser.Until("the answer", func() bool { return !r.has(form, "data-pending") }) }
		click(1000)
		r.mustShow(r.find(form), "data-pending")
		click(2000) // long after, but the first has had no answer
		answered()
		click(2100) // after the answer, but right after a click
		answered()
		if got := r.stateOf104(); got != "lista" {
			t.Errorf("the ticket is %s, want one step", got)
		}
		click(3000)
		answered()
		if got := r.stateOf104(); got != "entregada" {
			t.Errorf("a later click left the ticket %s", got)
		}
	})
}
