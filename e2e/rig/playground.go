//go:build e2e

package rig

import "strings"

// CallEveryTool submits each tool's form as the playground filled it in, and
// reports any that does not answer with a result. It expects a fresh page.
func (p *Page) CallEveryTool() {
	p.t.Helper()
	p.WaitFor("[data-folio]")
	for _, tool := range []string{"consultar_carta", "pedidos_activos", "resumen_del_turno", "marcar_disponibilidad", "avanzar_pedido"} {
		p.Click("form[data-tool=" + tool + "] [type=submit]")
		response := `[...document.querySelectorAll("[data-frame=request]")]
			.find((frame) => frame.textContent.includes(` + Quote(tool) + `))
			?.closest(".exchange").querySelector("[data-frame=response]")?.textContent`
		p.Wait(response)
		frame := strings.ReplaceAll(Eval[string](p, response), " ", "")
		if !strings.Contains(frame, `"result"`) || strings.Contains(frame, `"isError":true`) {
			p.t.Errorf("%s answered %.500s", tool, frame)
		}
	}
}
