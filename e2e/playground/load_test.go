//go:build e2e

package playground_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// probes exposes the module's memory, and records the tasks that last over 50 ms.
const probes = `
	const instantiate = WebAssembly.instantiate;
	WebAssembly.instantiate = async (...args) => {
		const instance = await instantiate(...args);
		globalThis.memory = instance.exports.mem;
		return instance;
	};
	globalThis.longTasks = [];
	new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((e) => Math.round(e.duration)))).observe({ type: "longtask" });`

// logResponsiveness reports times without judging them: they depend on the machine.
func logResponsiveness(t *testing.T, p *rig.Page) {
	t.Helper()
	t.Log(rig.Eval[string](p, `{
		const start = performance.now();
		document.querySelector(".exchange:last-child .exchange-head").click();
		"a click took " + Math.round(performance.now() - start) + " ms; " + longTasks.length + " tasks over 50 ms, the longest " + Math.max(0, ...longTasks)
	}`))
}

func TestTwoThousandCallsLeaveThePageBounded(t *testing.T) {
	t.Parallel()
	// So many calls repay V8's optimiser, which only the full Chromium runs.
	// The clock is frozen, because a ticket that turns late changes the number of elements.
	p := open(t, staticSite(t)+"?ahora="+frozen, rig.PageOptions{Script: probes, Full: true})
	t.Log("tasks over 50 ms while starting:", rig.Eval[[]int](p, "longTasks.splice(0)"))
	type footprint struct{ Bytes, Elements int }
	const batch = 100
	sent := 1
	run := func(calls int) footprint {
		for range calls / batch {
			p.Run(fmt.Sprintf(`(async () => {
				for (let i = 0; i < %d; i++) {
					const form = document.querySelector("form[data-tool=" + (i %% 2 ? "pedidos_activos" : "consultar_carta") + "]");
					form.requestSubmit();
					// A form ignores a repeat until it has its answer.
					do await new Promise((resolve) => setTimeout(resolve));
					while (!document.getElementById("exchange-" + (%d + i + 1)) || form.querySelector("[data-pending]"));
				}
			})()`, batch, sent))
			sent += batch
			p.WaitFor(fmt.Sprintf("#exchange-%d.open", sent))
		}
		return rig.Eval[footprint](p, `({ Bytes: memory.buffer.byteLength, Elements: document.querySelectorAll("*").length })`)
	}
	half, whole := run(1000), run(1000)
	t.Logf("after 1,000 calls %+v, after 2,000 %+v", half, whole)
	if whole.Elements != half.Elements || whole.Bytes > half.Bytes+8<<20 {
		t.Error("the page keeps growing")
	}
	testkit.Says(t, p.Text("#dropped"), "1501")
	logResponsiveness(t, p)
	call(p, "avanzar_pedido", "folio", "104")
	p.WaitFor(ticket(104, "lista") + "[data-changed]")
	p.CheckConsole()
}

func TestTheLargestKitchenShowsEveryTicketOnce(t *testing.T) {
	s := serve(t)
	var menu strings.Builder
	menu.WriteString("nombre,precio\n")
	for i := range 5000 {
		fmt.Fprintf(&menu, "Plato %d,100\n", i)
	}
	send(t, "PUT", s.URL+"/api/carta", menu.String())
	for i := range 2000 - 7 {
		send(t, "POST", s.URL+"/api/comandas", fmt.Sprintf(`{"mesa":"1","lineas":[{"platillo":"plato-%d","cantidad":1}]}`, i))
	}
	p := open(t, s.URL, rig.PageOptions{Script: probes})
	p.WaitCount("[data-folio][data-estado]", 2000)
	t.Log("tasks over 50 ms while starting:", rig.Eval[[]int](p, "longTasks.splice(0)"))
	call(p, "avanzar_pedido", "folio", "2000")
	p.WaitFor(ticket(2000, "preparando") + "[data-changed]")
	call(p, "marcar_disponibilidad", "platillo", "plato-4999")
	p.WaitFor("[data-dish=plato-4999][data-changed]")
	logResponsiveness(t, p)
}
