// Package tabserver is the kitchen that runs in a browser tab: the demo, in
// memory, with two routes of its own to start it again and to rewind it.
package tabserver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/menu/workbook"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/wasm/bridge"
	"github.com/tizon-mcp/tizon/wasm/tab"
)

// Language is that of a request with no ?idioma=.
const Language = lang.Spanish

// A Server must be run by bridge.Serve, one request at a time.
type Server struct {
	// Workbooks reads a menu that comes as a workbook. Set it before the first request.
	Workbooks workbook.Reader

	pageNow string

	clock   bridge.Clock
	store   journal.Store
	kitchen *kitchen.Kitchen
	api     http.Handler // nil until the demo is seeded
}

// New returns a server whose clock is frozen at now, an RFC 3339 time, or runs
// if now is empty. A malformed time is reported in the answer to each request.
func New(now string) *Server { return &Server{pageNow: now} }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r = web.InLanguage(r, Language)
	err := s.serve(w, r)
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		web.WriteProblem(w, r, web.Refused(http.StatusBadRequest, refusal))
	} else if err != nil {
		slog.Error("the tab's kitchen failed", "error", err)
		web.WriteProblem(w, r, web.Errorf(http.StatusInternalServerError, "fallo_interno",
			"La cocina de esta pestaña falló. Recarga la página.", "This tab's kitchen failed. Reload the page."))
	}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) error {
	route := r.Method + " " + r.URL.Path
	if route == tab.RestartRoute {
		return s.restart(w, r)
	}
	if s.api == nil {
		if err := s.seed(r.Context(), s.pageNow); err != nil {
			return err
		}
	}
	if route == "POST /tab/rebobinar" {
		return s.rewind(w, r)
	}
	s.api.ServeHTTP(w, r)
	return nil
}

// restart seeds a fresh demo, frozen at the time given or else on the page's clock.
func (s *Server) restart(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Now string `json:"ahora"`
	}
	if err := json.NewDecoder(r.Body).Decode(&in); err != nil && !errors.Is(err, io.EOF) {
		return teach.Refuse(teach.CodeInvalid, "El cuerpo debe estar vacío o ser como %s.", "The body must be empty, or like %s.", `{"ahora":"2026-03-14T20:30:00Z"}`)
	}
	if err := s.seed(r.Context(), cmp.Or(in.Now, s.pageNow)); err != nil {
		return err
	}
	replaced(w, r)
	return nil
}

// rewind drops the records that follow the version given.
func (s *Server) rewind(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Version *int `json:"version"`
	}
	last := s.kitchen.Journal.Version()
	if json.NewDecoder(r.Body).Decode(&in) != nil || in.Version == nil || *in.Version < 0 || int64(*in.Version) > last {
		return teach.Refuse(teach.CodeInvalid, `El cuerpo debe ser {"version":N}, con N entre 0 y %d.`, `The body must be {"version":N}, with N from 0 to %d.`, last)
	}
	records, err := s.store.Read(r.Context(), 0, *in.Version)
	if err != nil {
		return err
	}
	store := journal.NewMemory()
	if err := store.Append(r.Context(), records); err != nil {
		return err
	}
	if err := s.open(r.Context(), store, s.clock); err != nil {
		return err
	}
	replaced(w, r)
	return nil
}

func (s *Server) seed(ctx context.Context, now string) error {
	clock, err := bridge.ParseClock(now)
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		return teach.Refuse(refusal.Code, "ahora: %s.", "ahora: %s.", refusal.Detail)
	}
	store := journal.NewMemory()
	if err := demo.Seed(ctx, store, clock.Now(), kitchen.Settings{}); err != nil {
		return err
	}
	return s.open(ctx, store, clock)
}

func (s *Server) open(ctx context.Context, store journal.Store, clock bridge.Clock) error {
	k, err := kitchen.Open(ctx, store, kitchen.Options{Now: clock.Now, Earlier: demo.Earlier})
	if err != nil {
		return err
	}
	s.clock, s.store, s.kitchen = clock, store, k
	s.api = bridge.Handler(api.Service(k, api.Options{Language: new(Language), Demo: true, Frozen: clock.Frozen(), Workbooks: s.Workbooks}), web.NoKeys())
	return nil
}

// replaced answers a request that put another kitchen in the place of the last.
func replaced(w http.ResponseWriter, r *http.Request) {
	bridge.Wake(r.Context())
	w.WriteHeader(http.StatusNoContent)
}
