package api_test

import "testing"

func TestTheRoutesOfLines(t *testing.T) {
	f := newDemo(t)
	f.do("POST /api/comandas", `{"mesa":7,"lineas":[{"platillo":"michelada","cantidad":2,"alergia":"apio"},{"platillo":"rib-eye","cantidad":1,"en_espera":true}]}`).is(201,
		`"linea":1,"estado":"recibida","alergia":"apio"`, `"linea":2,"estado":"en_espera"`, `"alergias":["apio"],"anuladas":[]`,
		`{"estacion":"parrilla","estado":"en_espera","retrasada":false}`)
	f.do("POST /api/comandas/108/lineas/1/mover", `{"desde":"recibida","a":"entregada"}`).is(200, `"estado":"recibida","creada"`, `"en_espera":true`).
		has("Tizon-Efecto", `{"folio":108,"linea":1,"de":"recibida","a":"entregada"}`)
	f.do("POST /api/comandas/108/regresar", `{"estacion":"barra","desde":"entregada"}`).is(200, `{"estacion":"barra","estado":"lista"`)
	f.do("PATCH /api/comandas/108", `{"mesa":11}`).is(200, `"mesa":"11"`, `"cambios":[{"n":1,"tipo":"mesa","antes":"7"}]`)
	f.do("PATCH /api/comandas/108/lineas/1", `{"alergia":""}`).is(200, `"alergias":[]`)

	for path, body := range map[string]string{
		"lineas":           `{"lineas":[{"platillo":"guacamole","cantidad":5}]}`,
		"lineas/1/anular":  `{"motivo":"Era una","cantidad":1}`,
		"lineas/1/rehacer": `{"motivo":"Tibia","cantidad":1}`,
	} {
		first := f.do("POST /api/comandas/108/"+path, body, "Idempotency-Key: "+path).is(200).has("Idempotent-Replayed", "")
		f.do("POST /api/comandas/108/"+path, body, "Idempotency-Key: "+path).is(200, first.Body.String()).has("Idempotent-Replayed", "true")
	}
	f.do("GET /api/comandas/108", "").is(200, `"cantidad":5`, `"rehecha":"Tibia"`, `"motivo":"Era una"`, `"lineas":[{"platillo":"michelada","nombre":"Michelada","cantidad":1,`)
	f.do("GET /api/comandas?mesa=Mesa+11", "").is(200, `{"comandas":[{"folio":108,`, `{"folio":99,`)

	f.do("GET /api/comandas/140", "").isProblem(404, "folio_desconocido", "108")
	f.do("GET /api/comandas", "").isProblem(400, "dato_invalido", "Falta la mesa")
	f.do("PATCH /api/comandas/108", "").isProblem(422, "dato_invalido", "Falta la mesa")
	f.do("PATCH /api/comandas/108/lineas/1", "{}").isProblem(422, "dato_invalido", "su nota")
	f.do("PATCH /api/comandas/108/lineas/x", "{}").isProblem(404, "linea_desconocida", "no es una línea")
	f.do("POST /api/comandas/108/lineas/9/anular", `{"motivo":"x"}`).isProblem(404, "linea_desconocida", `1 ("Michelada"), 2 ("Rib eye")`)
	f.do("POST /api/comandas/108/lineas/1/mover", `{"desde":"recibida","a":"lista"}`).isProblem(409, "estado_distinto", "está lista")
	f.do("POST /api/comandas/108/lineas", `{"lineas":[{"platillo":"michelada","cantidad":1,"en_espera":"sí"}]}`).isProblem(400, "json_invalido", "true o false")
}
