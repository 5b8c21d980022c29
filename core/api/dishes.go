package api

import (
	"errors"
	"net/http"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const exampleDish = `{"nombre":"Sopa del día","categoria":"Entradas","precio_centavos":9500,"estacion":"comal","minutos":8,"alergenos":"apio"}`

func (h *handler) postDish(w http.ResponseWriter, r *http.Request) error {
	var body wire.DishEdit
	if err := web.ReadJSON(r, &body, exampleDish); err != nil {
		return err
	}
	if body.Seen != nil {
		return teach.Refuse(teach.CodeInvalid,
			"Un platillo nuevo no tiene valores de antes. Quita el campo antes.",
			"A new dish has no earlier values. Remove the field antes.")
	}
	edit, err := editOf(body)
	if err != nil {
		return err
	}
	d, err := h.kitchen.AddDish(r.Context(), body.ID, edit)
	return writeDish(w, http.StatusCreated, d, err)
}

func (h *handler) patchDish(w http.ResponseWriter, r *http.Request) error {
	var body wire.DishEdit
	if err := web.ReadJSON(r, &body, exampleDish); err != nil {
		return err
	}
	if body.ID != "" && body.ID != r.PathValue("id") {
		return teach.Refuse(teach.CodeInvalid,
			"El id de un platillo no cambia. Quita el campo id.",
			"A dish's id does not change. Remove the field id.")
	}
	edit, err := editOf(body)
	if err != nil {
		return err
	}
	if body.Seen != nil {
		if body.Seen.Seen != nil {
			return teach.Refuse(teach.CodeInvalid,
				"El campo antes no lleva otro antes.",
				"The field antes cannot hold another antes.")
		}
		seen, err := editOf(*body.Seen)
		if err != nil {
			return err
		}
		edit.Seen = &seen
	}
	d, err := h.kitchen.EditDish(r.Context(), r.PathValue("id"), edit)
	return writeDish(w, http.StatusOK, d, err)
}

func (h *handler) deleteDish(w http.ResponseWriter, r *http.Request) error {
	d, err := h.kitchen.RemoveDish(r.Context(), r.PathValue("id"))
	return writeDish(w, http.StatusOK, d, err)
}

// editOf reads a body's fields, and a price that is given as text by the rules for menu files.
func editOf(body wire.DishEdit) (kitchen.DishEdit, error) {
	edit := kitchen.DishEdit{
		Name: body.Name, Category: body.Category, Allergens: body.Allergens, PriceCents: body.PriceCents, NoPrice: body.NoPrice,
		Station: body.Station, Minutes: body.Minutes, Available: body.Available, Left: body.Left,
	}
	if body.Price == nil {
		return edit, nil
	}
	if body.PriceCents != nil || body.NoPrice != nil {
		return kitchen.DishEdit{}, teach.Refuse(teach.CodeInvalid,
			"El campo precio va en lugar de precio_centavos y sin_precio. Manda solo uno.",
			"The field precio takes the place of precio_centavos and sin_precio. Send only one.")
	}
	cents, fixed, err := menu.ParsePrice(*body.Price)
	if err != nil {
		return kitchen.DishEdit{}, err
	}
	edit.PriceCents, edit.NoPrice = &cents, new(!fixed)
	return edit, nil
}

// writeDish answers 404 for an unknown dish, because the path names it. An order that
// names an unknown dish in its body gets 422.
func writeDish(w http.ResponseWriter, status int, d kitchen.Dish, err error) error {
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok && refusal.Code == kitchen.CodeUnknownDish {
		return web.Refused(http.StatusNotFound, refusal)
	}
	if err != nil {
		return err
	}
	return web.WriteJSON(w, status, present.Dish(d))
}
