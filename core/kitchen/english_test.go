package kitchen_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
)

// These refusals are put together from several texts, and each part must be English.
func TestRefusalsMadeOfPartsAreWhollyInEnglish(t *testing.T) {
	f, ctx := newFixture(t, evening), t.Context()
	folio := f.place("arrachera", "agua")
	for want, err := range map[string]error{
		`There is no ticket #9. Open folios: 1 (table "7").`:                              failure(f.Advance(ctx, kitchen.Selection{Folio: 9})),
		`The barra part of ticket #1 is recibida, not lista.`:                             failure(f.Advance(ctx, kitchen.Selection{Folio: folio, Station: "barra", From: kitchen.Ready})),
		`Line 5 of ticket #1 does not exist. Its lines are: 1 ("Arrachera"), 2 ("Agua").`: failure(f.Advance(ctx, kitchen.Selection{Folio: folio, Lines: []int{5}})),
		`Dish 1, "": The name is missing.`:                                                failure(f.ImportMenu(ctx, []kitchen.Listing{{}}, kitchen.ImportOptions{})),
		`Line 1 of the backup is not a record: its text is not UTF-8.`:                    failure(restoreWhole(f.Kitchen, strings.NewReader("\xf1"))),
	} {
		if refusal, ok := errors.AsType[*teach.Refusal](err); !ok || refusal.Detail.EN != want {
			t.Errorf("got %#v, want %s", err, want)
		}
	}
}
