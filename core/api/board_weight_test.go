package api_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// BenchmarkHeaviestBoard reads the board of a kitchen that has taken one kind of
// order until it refused. The screen has the last board, and a second has passed.
func BenchmarkHeaviestBoard(b *testing.B) {
	for _, load := range []struct {
		name  string
		lines int
		note  string
	}{
		{"ordinary", 10, "sin cebolla, por favor"},
		{"many lines", wire.MaxLines, ""},
		{"long notes", wire.MaxLines, strings.Repeat("x", wire.MaxNoteLength)},
	} {
		b.Run(load.name, func(b *testing.B) {
			ctx, now := b.Context(), time.Date(2026, 3, 14, 20, 30, 0, 0, time.UTC)
			k := testkit.Must(kitchen.Open(ctx, journal.NewMemory(), kitchen.Options{Now: func() time.Time { return now }}))
			handler := api.New(k, api.Options{})
			handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPut, "/api/carta", strings.NewReader("nombre,precio\nArrachera,385\n")))
			order := kitchen.Order{Table: "Terraza 12", Items: slices.Repeat([]kitchen.Item{{Dish: "arrachera", Quantity: 1, Note: load.note}}, load.lines)}
			for {
				if _, err := k.Place(ctx, order); err != nil {
					testkit.WantError(b, err, "límite")
					break
				}
			}
			request := httptest.NewRequest(http.MethodGet, "/api/tablero", nil)
			for b.Loop() {
				now = now.Add(time.Second)
				w := httptest.NewRecorder()
				handler.ServeHTTP(w, request)
				request.Header.Set(wire.KnownHeader, w.Header().Get(wire.KnownHeader))
				b.ReportMetric(float64(w.Body.Len())/(1<<20), "MiB/board")
			}
		})
	}
}
