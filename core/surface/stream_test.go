package surface

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

var spanish = Variant{Language: lang.Spanish}

// A fixture is the demo, with a clock, a store and a host that a test controls.
type fixture struct {
	rpc.Endpoint
	journal.Store
	Kitchen *kitchen.Kitchen
	t       testing.TB
	now     time.Time
	full    bool         // the host has no place for a stream
	onRead  func() error // runs before each read of the store
	log     strings.Builder
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{t: t, Store: journal.NewMemory(), now: time.Date(2026, 3, 14, 20, 30, 0, 0, time.UTC)}
	testkit.NoError(t, demo.Seed(t.Context(), f.Store, f.now, kitchen.Settings{}))
	f.restart()
	return f
}

func (f *fixture) Read(ctx context.Context, after int64, limit int) ([]journal.Record, error) {
	if f.onRead != nil {
		if err := f.onRead(); err != nil {
			return nil, err
		}
	}
	return f.Store.Read(ctx, after, limit)
}

// restart leaves nothing but the journal.
func (f *fixture) restart() {
	k := testkit.Must(kitchen.Open(f.t.Context(), f, kitchen.Options{Now: func() time.Time { return f.now }}))
	f.Kitchen, f.Endpoint = k, Endpoint(k, spanish, slog.New(slog.NewTextHandler(&f.log, nil)))
	f.Subscriptions = &rpc.Subscriptions{Watcher: NewWatcher(k), Admit: func(context.Context) bool { return !f.full }}
}

func (f *fixture) send(message string) rpc.Reply {
	return f.Handle(f.t.Context(), rpc.Request{Message: []byte(message)})
}

func (f *fixture) sellOut(dish string) {
	testkit.Must(f.Kitchen.SetAvailability(f.t.Context(), dish, false))
}

func (f *fixture) advance(folio int) {
	testkit.Must(f.Kitchen.Advance(f.t.Context(), kitchen.Selection{Folio: folio}))
}

func (f *fixture) order(dish string) int {
	return testkit.Must(f.Kitchen.Place(f.t.Context(), kitchen.Order{Table: "7", Items: []kitchen.Item{{Dish: dish, Quantity: 1}}})).Ticket.Folio
}

func (f *fixture) wantDue(after string, stream *rpc.Stream, uris ...string) {
	f.t.Helper()
	var got []string
	for _, notification := range testkit.Must(stream.Due(f.t.Context())) {
		got = append(got, testkit.Decode[struct{ Params struct{ URI string } }](f.t, string(notification)).Params.URI)
	}
	if !slices.Equal(got, uris) {
		f.t.Errorf("after %s, %q are due, want %q", after, got, uris)
	}
}

const (
	ticket104 = wire.TicketURIPrefix + "104"
	ticket108 = wire.TicketURIPrefix + "108" // the demo's next
)

func TestOnlyWhatACommandChangedIsDue(t *testing.T) {
	f := newFixture(t)
	stream := f.send(testkit.Listen(wire.MenuURI, wire.BoardURI, ticket104, ticket108)).Stream
	f.wantDue("nothing", stream)

	f.now = f.now.Add(30 * time.Hour)
	f.sellOut("flan-de-elote")
	f.wantDue("every ticket grew late, a shift began and a dish sold out", stream, wire.MenuURI)

	f.order("guacamole")
	f.wantDue("an order", stream, wire.BoardURI, ticket108)

	testkit.Must(f.Kitchen.SetCount(t.Context(), "guacamole", 5))
	f.wantDue("a count", stream, wire.MenuURI)
	f.order("guacamole")
	f.wantDue("an order of a counted dish", stream, wire.MenuURI, wire.BoardURI)

	testkit.Must(f.Kitchen.EditLine(t.Context(), 104, 1, nil, new("nuez")))
	f.wantDue("an allergy", stream, wire.BoardURI, ticket104)

	testkit.Must(f.Kitchen.Cancel(t.Context(), f.order("michelada"), "Se fueron"))
	f.wantDue("a ticket came and went, which only the summary shows", stream, wire.BoardURI)

	testkit.Must(f.Kitchen.Configure(t.Context(), kitchen.Settings{Currency: "EUR"}))
	f.wantDue("a new currency", stream, wire.MenuURI, wire.BoardURI)
}

func TestAShiftIsDueWhenItsFiguresChange(t *testing.T) {
	const today, tuesday = wire.ShiftURIPrefix + "2026-03-14", wire.ShiftURIPrefix + "2026-03-10"
	f := newFixture(t)
	reply := f.send(testkit.Listen(today, tuesday, wire.ShiftURIPrefix+"2099-01-01", wire.ShiftURIPrefix+"10/03"))
	testkit.Says(t, string(reply.Message), `["`+today+`","`+tuesday+`"]`)
	f.advance(107)
	f.wantDue("a step that closes nothing", reply.Stream)
	f.advance(103)
	f.wantDue("a delivery", reply.Stream, today)
	f.now = f.now.Add(24 * time.Hour)
	f.advance(107)
	f.wantDue("the shift ended", reply.Stream)
}

func TestASlowReaderHearsOnceOfManyChanges(t *testing.T) {
	f := newFixture(t)
	slow, quick := f.send(testkit.Listen(wire.BoardURI)).Stream, f.send(testkit.Listen(wire.BoardURI)).Stream
	for range 3 {
		f.advance(107)
		f.wantDue("a step", quick, wire.BoardURI)
	}
	f.wantDue("three steps", slow, wire.BoardURI)
	f.wantDue("hearing of them", slow)
}

func TestListenersShareOneReadOfTheStore(t *testing.T) {
	f := newFixture(t)
	streams := make([]*rpc.Stream, 500)
	for i := range streams {
		streams[i] = f.send(testkit.Listen(wire.BoardURI)).Stream
	}
	f.advance(104)
	reads := 0
	f.onRead = func() error { reads++; return nil }
	for _, stream := range streams {
		f.wantDue("a step", stream, wire.BoardURI)
	}
	if reads != 1 {
		t.Errorf("%d reads", reads)
	}
}

func TestAStreamResumesFromItsPositionInAnotherProcess(t *testing.T) {
	f := newFixture(t)
	stream := f.send(testkit.Listen(wire.MenuURI, ticket104)).Stream
	f.advance(104)
	f.restart()
	resumed := testkit.Must(f.Subscriptions.Resume(stream.Position()))
	f.wantDue("a restart", resumed, ticket104)
	if string(resumed.End()) != string(stream.End()) {
		t.Errorf("it ends with %s, want %s", resumed.End(), stream.End())
	}
}

func TestAStoreThatFailsLosesNoChangeAndTellsNoDetail(t *testing.T) {
	f := newFixture(t)
	stream := f.send(testkit.Listen(wire.MenuURI)).Stream
	f.sellOut("arrachera")
	for secret, fail := range map[string]func() error{
		"db.internal is down": func() error { return errors.New("db.internal is down") },
		"a bug":               func() error { panic("a bug") },
	} {
		f.onRead = fail
		for _, message := range []string{
			request("resources/read", `"uri":"tizon://carta"`),
			request("prompts/get", `"name":"cierre_de_turno"`),
			request("completion/complete", completeStation),
		} {
			f.log.Reset()
			reply := string(f.send(message).Message)
			testkit.Says(t, reply, "-32603", "Nada cambió")
			testkit.Says(t, f.log.String(), secret)
			if strings.Contains(reply, secret) {
				t.Errorf("the caller was told %s", reply)
			}
		}
	}

	f.onRead = func() error { return errors.New("down") }
	testkit.Says(t, string(f.send(testkit.Listen(wire.MenuURI)).Message), "-32603", "no está disponible")
	_, err := stream.Due(t.Context())
	testkit.WantError(t, err, "down")
	f.onRead = nil
	f.wantDue("the store came back", stream, wire.MenuURI)
}

func TestStreamsAndTheirURIsAreBounded(t *testing.T) {
	f := newFixture(t)
	var uris []string
	for folio := range rpc.MaxStreamURIs {
		uris = append(uris, fmt.Sprint(wire.TicketURIPrefix, folio+1))
	}
	if reply := f.send(testkit.Listen(uris...)); reply.Stream == nil {
		t.Errorf("at the limit: %s", reply.Message)
	}
	testkit.Says(t, string(f.send(testkit.Listen(append(uris, wire.MenuURI)...)).Message), "-32602", "hasta 100 recursos")

	f.full = true
	if reply := f.send(testkit.Listen(wire.MenuURI)); reply.Status != http.StatusTooManyRequests || reply.Stream != nil {
		t.Errorf("with no place free: %d %s", reply.Status, reply.Message)
	}
}

func TestAnswerPromisesNothingThatItCannotDeliver(t *testing.T) {
	f := newFixture(t)
	f.Subscriptions = nil
	reply := f.send(testkit.Listen(wire.MenuURI))
	testkit.Says(t, string(reply.Message)+string(reply.Stream.End()), `"notifications":{}}}{"jsonrpc":"2.0","id":"oigo","result"`)
}
