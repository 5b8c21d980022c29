package play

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
		before := len(r.conn.Live.Board.Open)
		placed := func() int { return len(r.conn.Live.Board.Open) - before }
		r.toggleRush()
		r.browser.Until("three orders", func() bool { return placed() == 3 })
		r.toggleRush()
		r.toggleRush() // a second rush, which outlasts what was left of the first
		r.finishJob()
		if placed() != 3+rushOrders {
			r.t.Errorf("%d orders were placed", placed())
		}
	})
}

func TestANewExchangeOpensUnlessAnotherIsBeingRead(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		background := func() *frames.Exchange { return r.conn.Client.Call("tools/list", nil) }
		first := background()
		if !r.isOpen(first) {
			r.t.Error("a new exchange did not open")
		}
		r.browser.Used["#frames-body"] = true
		if r.isOpen(background()) {
			r.t.Error("an exchange opened while the panel was in use")
		}
		clear(r.browser.Used)
		r.pick(first)
		if r.isOpen(background()) {
			r.t.Error("an exchange opened over the one that was picked")
		}
		if !r.isOpen(r.call("pedidos_activos")) || r.pinned {
			r.t.Error("the user's own call did not take over")
		}
		r.conn.Client.Log.CutAfter(first.N)
		r.dropStaleSelection()
		if r.selection != nil || r.lastCall != nil {
			r.t.Error("an exchange that left the log is still shown")
		}
	})
}

func TestALinkReplaysInTheTabAndNowhereElse(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(remote)
		r.call("avanzar_pedido", "folio", "104")
		r.share()
		r.mustShow(r.dialog(), "las respuestas pueden cambiar")
		_, link, _ := strings.Cut(r.markup(r.dialog()), `value="http://page.test/#`)
		fragment, _, _ := strings.Cut(link, `"`)

		r.writes = nil
		r.OpenLink(fragment[:len(fragment)-9])
		if r.app.Notice == nil || !r.app.Notice.Error || r.job != nil {
			r.t.Error("a link that was cut short was not refused")
		}
		r.OpenLink(fragment)
		r.finishJob()
		if r.stateOf104() != wire.Ready || len(r.log()) != 2 || slices.Contains(r.writes, remote.MCP) {
			r.t.Errorf("#104 is %s after %d calls, sent to %v", r.stateOf104(), len(r.log()), r.writes)
		}
	})
}

func released(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../frames/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestALinkOfVersion1ReplaysWhole(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.OpenLink(strings.TrimSpace(string(released(r.t, "link-v1.txt"))))
		r.finishJob()
		if menu := r.conn.Live.Board.Menu; r.stateOf104() != wire.Ready || len(menu) != 1 || menu[0].Name != "Piña" {
			r.t.Errorf("#104 is %s, and the menu is %v", r.stateOf104(), menu)
		}
	})
}

func TestALogOfVersion1IsShownWithoutSendingOrClaimingAnything(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.writes = nil
		file := released(r.t, "log-v1.jsonl")
		r.importDropped(dom.File{Name: "TRAMAS.JSONL", Size: len(file), Read: func() ([]byte, error) { return file, nil }})
		r.browser.Until("both exchanges", func() bool { return len(r.log()) == 3 })
		if e := r.log()[1]; e.Tool != "avanzar_pedido" || r.effectLine(e) != nil || r.writes != nil {
			r.t.Errorf("imported %+v, and wrote to %v", e, r.writes)
		}
		if requests, partial := replayable(r.conn.Client.Log, true); len(requests) != 1 || !partial {
			r.t.Errorf("%d can be replayed, though one never arrived", len(requests))
		}
		r.exportLog()
		r.browser.Until("the download", func() bool { return len(r.browser.Downloads) == 1 })
		if got := r.browser.Downloads["tizon-tramas.jsonl"]; !strings.HasSuffix(got, strings.ReplaceAll(string(file), "\r\n", "\n")) {
			r.t.Errorf("exported again as %s", got)
		}
	})
}

func TestADoubleClickOnCallIsOneCall(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(remote)
		tool := r.tools[slices.IndexFunc(r.tools, func(t frames.Tool) bool { return t.Name == "avanzar_pedido" })]
		click := func(millis float64) {
			r.click = dom.Event{X: 9, Y: 9, Millis: millis}
			r.submitTool(tool, dom.Event{Fields: map[string]string{"folio": "104"}})
		}
		answered := func() { r.browser.Until("the answer", func() bool { return !r.app.Pending(r.calls[tool.Name]) }) }
		click(1000)
		r.mustShow(r.toolForm(0, tool), "data-pending")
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
