package serve

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// busyKitchen has 20 delivered tickets and 30 open ones, of one to five lines each,
// ordered at uneven times.
func busyKitchen(t *testing.T, dishes int) *kitchen.Kitchen {
	random, now := rand.New(rand.NewPCG(1, 2)), time.Date(2026, 3, 14, 20, 0, 0, 0, time.UTC)
	k := testkit.Must(kitchen.Open(t.Context(), journal.NewMemory(), kitchen.Options{Now: func() time.Time { return now }}))
	kinds, fillings := []string{"Taco", "Tostada", "Quesadilla", "Costra"}, []string{"arrachera", "camarón", "chorizo", "nopal", "pollo al carbón"}
	listings := make([]kitchen.Listing, dishes)
	for i := range listings {
		listings[i] = kitchen.Listing{
			Name: fmt.Sprintf("%s de %s %d", kinds[i%4], fillings[i%5], i), Category: fmt.Sprint("Sección ", i/20),
			PriceCents: int64(4500 + i%40*500), Station: []string{"parrilla", "comal", "barra"}[i%3], Minutes: 6 + i%15,
		}
	}
	menu := testkit.Must(k.ImportMenu(t.Context(), listings, kitchen.ImportOptions{})).Dishes
	for folio := 1; folio <= 50; folio++ {
		now = now.Add(time.Duration(random.Int64N(int64(time.Minute))))
		order := kitchen.Order{Table: fmt.Sprint(1 + random.IntN(24))}
		for range 1 + random.IntN(5) {
			order.Items = append(order.Items, kitchen.Item{Dish: menu[random.IntN(dishes)].ID, Quantity: 1 + random.IntN(3)})
		}
		testkit.Must(k.Place(t.Context(), order))
		if folio > 30 {
			for _, from := range []kitchen.State{kitchen.Received, kitchen.Preparing, kitchen.Ready} {
				testkit.Must(k.Advance(t.Context(), kitchen.Selection{Folio: folio - 30, From: from}))
			}
		}
	}
	return k
}

func TestABumpCostsAScreenUnderFiveKilobytes(t *testing.T) {
	for _, dishes := range []int{50, 5000} {
		k := busyKitchen(t, dishes)
		handler := serverOf(k).handler(t.Context())
		board := func(encoding, known string) *httptest.ResponseRecorder {
			w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "http://localhost/api/tablero", nil)
			r.Header.Set("Accept-Encoding", encoding)
			r.Header.Set(wire.KnownHeader, known)
			handler.ServeHTTP(w, r)
			return w
		}
		unzip := func(w *httptest.ResponseRecorder) string {
			return string(testkit.Must(io.ReadAll(testkit.Must(gzip.NewReader(bytes.NewReader(w.Body.Bytes()))))))
		}
		for _, from := range []kitchen.State{kitchen.Received, kitchen.Preparing, kitchen.Ready} {
			before := board("gzip", "")
			testkit.Must(k.Advance(t.Context(), kitchen.Selection{Folio: 50, From: from}))
			after := board("gzip", before.Header().Get(wire.KnownHeader))
			var head bytes.Buffer
			testkit.NoError(t, after.Header().Write(&head))
			size := head.Len() + after.Body.Len()
			t.Logf("%d dishes, from %s: %d bytes", dishes, from.Word(), size)
			if got := testkit.Decode[wire.Board](t, unzip(after)); size >= 5000 || len(got.Open)+len(got.Recent) != 30 {
				t.Errorf("%d dishes: %d bytes, for %d open tickets and %d closed", dishes, size, len(got.Open), len(got.Recent))
			}
		}
		if unzip(board("gzip", "")) != board("", "").Body.String() {
			t.Errorf("%d dishes: the compressed board is not the plain one", dishes)
		}
	}
}
