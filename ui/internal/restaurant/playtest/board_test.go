package playtest

import "testing"

func TestTheBoardShowsPartsHeldLinesAndAllergies(t *testing.T) {
	run(t, func(r *rig) {
		r.connect(tab)
		r.mustShow(r.boardPanel(), `Michelada</li><li class="slip-age late">retrasada`) // #105 itself is on time
		r.call("avanzar_pedido", "folio", "105", "estacion", "barra")
		r.mustShow(r.boardPanel(), `data-part="barra" data-state="lista"><span class="badge">Barra · lista`)
		r.mustShow(r.boardPanel(), "</svg> ALERGIA al cacahuate")

		r.click(`id="rush"`)
		r.finishJob()
		r.mustShow(r.boardPanel(), "Alergia: cacahuate")
		r.mustShow(r.boardPanel(), " · en espera")
	})
}
