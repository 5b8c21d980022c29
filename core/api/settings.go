package api

import (
	"cmp"
	"net/http"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (h *handler) putSettings(w http.ResponseWriter, r *http.Request) error {
	var change wire.Settings
	if err := web.ReadJSON(r, &change, `{"zona":"America/Mexico_City","corte":"04:00","moneda":"MXN"}`); err != nil {
		return err
	}
	settings, err := h.kitchen.Configure(r.Context(), kitchen.Settings(change))
	if err != nil {
		return err
	}
	return web.WriteJSON(w, http.StatusOK, wire.Settings(settings))
}

func (h *handler) changeCategory(w http.ResponseWriter, r *http.Request) error {
	const example = `{"categoria":"Cortes","estacion":"parrilla","minutos":18}`
	var body wire.CategoryChange
	if err := web.ReadJSON(r, &body, example); err != nil {
		return err
	}
	if body.Category == nil {
		return teach.Refuse(teach.CodeInvalid,
			"Falta la categoría. Ejemplo: %s",
			"The categoria is missing. Example: %s", example)
	}
	if r.Method == http.MethodPut {
		body.Station, body.Minutes = cmp.Or(body.Station, new("")), cmp.Or(body.Minutes, new(0))
	}
	category, err := h.kitchen.EditCategory(r.Context(), *body.Category, body.Station, body.Minutes)
	if err != nil {
		return err
	}
	return web.WriteJSON(w, http.StatusOK, present.Category(category))
}
