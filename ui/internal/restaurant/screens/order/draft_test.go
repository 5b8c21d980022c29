package order

import (
	"slices"
	"strconv"
	"testing"

	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestANoteAnAllergyOrAHoldKeepsItsLineToItself(t *testing.T) {
	for _, special := range []draftLine{{Note: "sin nuez"}, {Allergy: true}, {Held: true}} {
		special.ID, special.Dish, special.Quantity = 1, "flan", 1
		d := draft{Lines: []draftLine{special}}
		d.add(&wire.Dish{ID: "flan"})
		d.add(&wire.Dish{ID: "flan"})
		want := []draftLine{special, {ID: 2, Dish: "flan", Quantity: 2}}
		if !slices.Equal(d.Lines, want) {
			t.Errorf("lines = %v, want %v", d.Lines, want)
		}
		d.changeLine(1, func(l *draftLine) { l.Quantity-- })
		if !slices.Equal(d.Lines, want[1:]) {
			t.Errorf("after removing the first, lines = %v", d.Lines)
		}
	}
}

func TestADraftStopsAtTheKitchensLimits(t *testing.T) {
	var d draft
	for i := range wire.MaxLines {
		if !d.add(&wire.Dish{ID: strconv.Itoa(i)}) {
			t.Fatalf("line %d was refused", i+1)
		}
	}
	if d.add(&wire.Dish{ID: "one more"}) || !d.add(&wire.Dish{ID: "0"}) {
		t.Error("a full draft must refuse a new line and take one more of a dish it has")
	}
	d.changeLine(1, func(l *draftLine) { l.Quantity += 5000 })
	if d.Lines[0].Quantity != wire.MaxQuantity {
		t.Errorf("quantity = %d", d.Lines[0].Quantity)
	}
}

func TestAnAllergyNeedsItsAllergen(t *testing.T) {
	for line, want := range map[draftLine]bool{
		{}:                                   false,
		{Note: "sin nuez"}:                   false,
		{Note: "celiaco"}:                    false,
		{Allergy: true, Allergen: "nuez"}:    false,
		{Allergy: true}:                      true,
		{Allergy: true, Note: "sin cebolla"}: true,
		{Allergy: true, Allergen: " ? "}:     true,
		{Allergy: true, Allergen: "allergy"}: true,
		{Note: "¡ALERGIA!"}:                  true,
	} {
		if got := line.lacksAllergen(); got != want {
			t.Errorf("%+v lacks its allergen: %t", line, got)
		}
	}
}
