package main

import (
	"fmt"
	"net/http"
	"time"
)

// A probe times one request to an invented restaurant, and leaves its kitchen
// as it found it.
type probe struct {
	name    string
	repeats int // in each round
	run     func(*conn, restaurant) (time.Duration, error)
}

var toolProbes = []probe{
	{"consultar_carta", 200, asking(call{"consultar_carta", "{}"})},
	{"pedidos_activos", 200, asking(call{"pedidos_activos", "{}"})},
	{"resumen_del_turno", 200, asking(call{"resumen_del_turno", "{}"})},
	{"marcar_disponibilidad", 40, sellOut},
	{"avanzar_pedido", 40, advance},
}

// wholeKitchenProbes are the requests that must look at every dish or ticket.
var wholeKitchenProbes = []probe{
	{"consultar_carta by name", 40, asking(call{"consultar_carta", `{"nombre":"costra camaron"}`})},
	{"pedidos_activos by station", 40, asking(call{"pedidos_activos", `{"estacion":"comal"}`})},
	{"refusing a misspelt dish", 10, misspell},
	{"the board after a change", 10, readChangedBoard},
	{"previewing the menu file", 5, previewMenu},
}

func asking(call call) func(*conn, restaurant) (time.Duration, error) {
	return func(c *conn, _ restaurant) (time.Duration, error) {
		_, took, err := c.ask(call)
		return took, err
	}
}

func sellOut(c *conn, _ restaurant) (time.Duration, error) {
	calls := toggle(firstDish)
	_, took, err := c.ask(calls[0])
	if err == nil {
		_, _, err = c.ask(calls[1])
	}
	return took, err
}

func advance(c *conn, r restaurant) (time.Duration, error) {
	_, took, err := c.ask(call{"avanzar_pedido", fmt.Sprintf(`{"folio":%d,"desde":"recibida"}`, r.tickets)})
	if err == nil {
		_, err = c.send(c.request(http.MethodPost, fmt.Sprintf("/api/comandas/%d/regresar", r.tickets), nil, nil))
	}
	return took, err
}

func misspell(c *conn, _ restaurant) (time.Duration, error) {
	r, err := c.send(c.callRequest(modern, toggle("tako-de-arachera")[0]))
	if err != nil {
		return 0, err
	}
	if refusal, err := readResult(r.body); err != nil || !refusal.IsError {
		return 0, fmt.Errorf("not a refusal: %.300s", r.body)
	}
	return r.took, nil
}

func readChangedBoard(c *conn, r restaurant) (time.Duration, error) {
	if _, err := advance(c, r); err != nil {
		return 0, err
	}
	board, err := c.send(c.request(http.MethodGet, "/api/tablero", nil, nil))
	return board.took, err
}

func previewMenu(c *conn, r restaurant) (time.Duration, error) {
	file := []byte("nombre,categoria,precio,estacion,minutos\n")
	for _, d := range r.menu() {
		file = fmt.Appendf(file, "%s,%s,%d,%s,%d\n", d.Name, d.Category, d.PriceCents/100, d.Station, d.Minutes)
	}
	preview, err := c.send(c.request(http.MethodPost, "/api/carta/previa", nil, file))
	return preview.took, err
}
