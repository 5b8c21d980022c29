package api

import (
	"errors"
	"net/http"

	"github.com/tizon-mcp/tizon/core/internal/present"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const exampleDish = `{"nombre":"Sopa del día","categoria":"Entradas","precio_centavos":9500,"estacion":"comal","minutos":8,"alergenos":"apio"}`

func (h *handler) postDish(w http.ResponseWriter, r request) error {
	var body wire.DishEdit
	if err := r.readJSON(&body, exampleDish); err != nil {
		return err
	}
	d, err := h.kitchen.AddDish(r.Context(), body.ID, editOf(body))
	return writeDish(w, http.StatusCreated, d, err)
}

func (h *handler) patchDish(w http.ResponseWriter, r request) error {
	var body wire.DishEdit
	if err := r.readJSON(&body, exampleDish); err != nil {
		return err
	}
	if body.ID != "" && body.ID != r.PathValue("id") {
		return newProblem(http.StatusUnprocessableEntity, string(kitchen.CodeInvalid), "El id de un platillo no cambia. Quita el campo id.")
	}
	d, err := h.kitchen.EditDish(r.Context(), r.PathValue("id"), editOf(body))
	return writeDish(w, http.StatusOK, d, err)
}

func (h *handler) deleteDish(w http.ResponseWriter, r request) error {
	d, err := h.kitchen.RemoveDish(r.Context(), r.PathValue("id"))
	return writeDish(w, http.StatusOK, d, err)
}

func editOf(body wire.DishEdit) kitchen.DishEdit {
	return kitchen.DishEdit{
		Name: body.Name, Category: body.Category, Allergens: body.Allergens, PriceCents: body.PriceCents, NoPrice: body.NoPrice,
		Station: body.Station, Minutes: body.Minutes, Available: body.Available, Left: body.Left,
	}
}

// writeDish answers 404 for an unknown dish, which is here in the path and not,
// as in an order, in the body.
func writeDish(w http.ResponseWriter, status int, d kitchen.Dish, err error) error {
	if refusal, ok := errors.AsType[*kitchen.Refusal](err); ok && refusal.Code == kitchen.CodeUnknownDish {
		return newProblem(http.StatusNotFound, string(refusal.Code), "%s", refusal.Detail)
	}
	if err != nil {
		return err
	}
	return writeJSON(w, status, present.Dish(d))
}
