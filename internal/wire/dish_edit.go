package wire

// A DishEdit is the body of POST /api/platillos and PATCH /api/platillos/{id}.
// A nil field stays as it is.
type DishEdit struct {
	ID         string  `json:"id,omitempty"`
	Name       *string `json:"nombre,omitempty"`
	Category   *string `json:"categoria,omitempty"`
	PriceCents *int64  `json:"precio_centavos,omitempty"`
	Price      *string `json:"precio,omitempty"` // as a menu file would write it, in place of PriceCents and NoPrice
	NoPrice    *bool   `json:"sin_precio,omitempty"`
	Station    *string `json:"estacion,omitempty"` // "" goes back to the category's
	Minutes    *int    `json:"minutos,omitempty"`  // and so does 0
	Allergens  *string `json:"alergenos,omitempty"`
	Available  *bool   `json:"disponible,omitempty"`
	Left       *int    `json:"quedan,omitempty"`

	// Seen, in a PATCH, holds fields as they were shown to whoever edits. The edit is
	// refused if someone has given one of them yet another value since.
	Seen *DishEdit `json:"antes,omitempty"`
}

// A CategoryChange is the body of PUT and PATCH /api/categorias. PUT clears a nil
// setting, and PATCH leaves it. Category is nil when the caller left it out,
// since "" names the dishes that have none.
type CategoryChange struct {
	Category *string `json:"categoria"`
	Station  *string `json:"estacion,omitempty"`
	Minutes  *int    `json:"minutos,omitempty"`
}
