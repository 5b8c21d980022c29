package order

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestANoteKeepsItsLineToItself(t *testing.T) {
	var d draft
	flan := &wire.Dish{ID: "flan", Name: "Flan"}
	d.add(flan)
	d.Lines[0].Note = "sin nuez"
	d.add(flan)
	d.add(flan)
	want := []draftLine{{1, "flan", "Flan", 1, "sin nuez", false}, {2, "flan", "Flan", 2, "", false}}
	if !slices.Equal(d.Lines, want) {
		t.Errorf("lines = %v, want %v", d.Lines, want)
	}
	d.step(0, -1)
	if !slices.Equal(d.Lines, want[1:]) {
		t.Errorf("after removing the first, lines = %v", d.Lines)
	}
}

func TestAMarkedNoteReadsAsAnAllergy(t *testing.T) {
	for note, want := range map[string]string{" nuez ": "Alergia: nuez", "": "Alergia", "nut allergy": "nut allergy"} {
		if got := (draftLine{Note: note, Allergy: true}).fullNote(); got != want || !wire.MentionsAllergy(got) {
			t.Errorf("%q goes out as %q, want %q", note, got, want)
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
	d.step(0, 5000)
	if d.Lines[0].Quantity != wire.MaxQuantity {
		t.Errorf("quantity = %d", d.Lines[0].Quantity)
	}
}

func TestEachDraftHasOneKey(t *testing.T) {
	key := func(d *draft) string { return d.seal().Headers.Get("Idempotency-Key") }
	var d, next draft
	if first, retry, other := key(&d), key(&d), key(&next); first == "" || retry != first || other == first {
		t.Errorf("first attempt %q, its retry %q, the next draft %q", first, retry, other)
	}
}

func TestOnlyTheKitchensOwnRefusalUnsealsARetry(t *testing.T) {
	for _, c := range []struct {
		err          error
		first, retry bool
	}{
		{errors.New("no answer"), false, false},
		{&wire.Problem{Status: 503}, false, false},
		{&wire.Problem{Status: 401}, true, false},
		{&wire.Problem{Status: 429}, true, false},
		{&wire.Problem{Status: 409}, true, true},
		{&wire.Problem{Status: 422}, true, true},
	} {
		if first, retry := provesUnplaced(c.err, false), provesUnplaced(c.err, true); first != c.first || retry != c.retry {
			t.Errorf("%#v: proves it on a first attempt: %t; on a retry: %t", c.err, first, retry)
		}
	}
}

func TestAnAllergyNeedsItsAllergen(t *testing.T) {
	for line, want := range map[draftLine]bool{
		{}:                               false,
		{Note: "sin nuez"}:               false,
		{Note: "celiaco"}:                false,
		{Allergy: true, Note: "nuez"}:    false,
		{Allergy: true}:                  true,
		{Allergy: true, Note: " ? "}:     true,
		{Allergy: true, Note: "allergy"}: true,
		{Note: "¡ALERGIA!"}:              true,
	} {
		if got := line.lacksAllergen(); got != want {
			t.Errorf("%+v lacks its allergen: %t", line, got)
		}
	}
}
