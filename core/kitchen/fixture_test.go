package kitchen_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

var grill = []kitchen.Listing{
	{Name: "Arrachera", Category: "Cortes", PriceCents: 38500, Station: "Parrilla", Minutes: 18},
	{Name: "Piña asada", Category: "Postres", PriceCents: 9500},
	{Name: "Agua", Category: "Bebidas", PriceCents: 4500, Station: "barra", Minutes: 3},
}

// A fixture is a kitchen with a small menu and a clock that the test moves.
type fixture struct {
	*kitchen.Kitchen
	t     *testing.T
	store journal.Store
	now   time.Time
}

func newFixture(t *testing.T, now string) *fixture {
	t.Helper()
	return newFixtureOn(t, journal.NewMemory(), now)
}

func newFixtureOn(t *testing.T, store journal.Store, now string) *fixture {
	t.Helper()
	f := &fixture{t: t, store: store}
	f.at(now)
	f.Kitchen = f.reopen()
	testkit.Must(f.ImportMenu(t.Context(), grill, kitchen.ImportOptions{}))
	return f
}

func (f *fixture) reopen() *kitchen.Kitchen {
	return testkit.Must(kitchen.Open(f.t.Context(), f.store, kitchen.Options{Now: func() time.Time { return f.now }}))
}

func (f *fixture) at(now string) { f.now = testkit.Must(time.Parse(time.RFC3339, now)) }

func (f *fixture) view() *kitchen.View { return testkit.Must(f.View(f.t.Context())) }

func (f *fixture) place(dishes ...string) int {
	return testkit.Must(f.Place(f.t.Context(), order(dishes...))).Ticket.Folio
}

func (f *fixture) deliver(folio int) {
	for range 3 {
		testkit.Must(f.Advance(f.t.Context(), kitchen.Selection{Folio: folio}))
	}
}

// refuses checks that a command is refused with the code and the words, and records nothing.
func (f *fixture) refuses(code teach.Code, words string, command func() error) {
	f.t.Helper()
	before := f.view().Version
	err := command()
	refusal, ok := errors.AsType[*teach.Refusal](err)
	if !ok || refusal.Code != code || !strings.Contains(refusal.Detail.ES, words) {
		f.t.Errorf("got %#v, want a refusal %s that says %q", err, code, words)
	}
	onlyRefusals(f.t, err)
	same(f.t, "version after a refusal", f.view().Version, before)
}

// isTranslated also catches a format that does not fit its arguments.
func isTranslated(text lang.Text) bool {
	return text.EN != "" && text.EN != text.ES && !strings.Contains(text.ES+text.EN, "%!")
}

func order(dishes ...string) kitchen.Order {
	o := kitchen.Order{Table: "7"}
	for _, dish := range dishes {
		o.Items = append(o.Items, kitchen.Item{Dish: dish, Quantity: 1})
	}
	return o
}

func failure[T any](_ T, err error) error { return err }

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

const evening = "2026-03-15T02:00:00Z"
