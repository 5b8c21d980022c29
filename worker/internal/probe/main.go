//go:build js && wasm && e2e

// Command probe runs the journal contract on a Durable Object's storage, inside
// workerd. Only the tests in e2e/worker build it.
package main

import (
	"fmt"
	"net/http"
	"syscall/js"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/journal/journaltest"
	"github.com/tizon-mcp/tizon/wasm/bridge"
	"github.com/tizon-mcp/tizon/worker/internal/durable"
	"github.com/tizon-mcp/tizon/worker/internal/kitchens"
)

func main() { bridge.Program{Handler: contract}.Run() }

func contract(database js.Value) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		clauses := 0
		err := journaltest.Check(r.Context(), func() (journal.Store, error) {
			clauses++
			store := durable.New(database)
			return store, store.Reset(kitchens.Kept)
		})
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		fmt.Fprint(w, clauses)
	})
}
