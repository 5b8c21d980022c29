package playtest

import "testing"

func TestFramesAreKeptFromATranslator(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		first := r.call("consultar_carta")
		r.call("resumen_del_turno")
		r.detail(first)
		for _, mark := range []string{`data-frame="request"`, `data-frame="response"`, `class="json"`} {
			r.find(mark)
			for _, frame := range r.all(mark) {
				if frame.Attribute("translate") != "no" {
					r.t.Errorf("a browser may translate %.200s", frame.Markup())
				}
			}
		}
	})
}
