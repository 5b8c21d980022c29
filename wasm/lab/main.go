//go:build js && wasm

// Command lab is the second server module of Tizón's tab. It holds what a first visit does not
// need, so the page downloads it later. It answers the paths under /tab/practica and /tab/lab,
// which wasm/cmd/tizon/tab-worker.js sends here.
package main

import (
	"log/slog"
	"net/http"
	"os"
	"syscall/js"

	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/labserver"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/practice"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

func main() {
	// If the page's clock is malformed, the tab's first server says so, and this one keeps real time.
	clock, _ := bridge.ParseClock(os.Getenv("TIZON_NOW"))

	mux := http.NewServeMux()
	oauthPractice := practiceHandler(clock)
	mux.Handle("/"+protocol.PracticePath, oauthPractice)
	mux.Handle("/"+protocol.PracticePath+"/", oauthPractice)
	mux.Handle(labserver.Prefix, labserver.New())

	bridge.Program{Language: lang.Spanish, Handler: func(js.Value) http.Handler { return mux }}.Run()
}

func practiceHandler(clock bridge.Clock) http.Handler {
	var kitchen practice.Kitchen
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := kitchen.Serve(w, r, clock.Now); err != nil {
			slog.Error("the practice kitchen did not start", "error", err)
			web.WriteProblem(w, web.InLanguage(r, lang.Spanish), web.ErrInternal)
		}
	})
}
