// Package kitchens runs the kitchens of one Worker isolate, each on the storage of
// its own Durable Object. It decides what may be done with a store: a demo is
// seeded and may be erased, and a kept kitchen never is.
package kitchens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/wasm/bridge"
	"github.com/tizon-mcp/tizon/worker"
)

// Mode is a kind of kitchen. The values are stored.
type Mode string

// The kinds of kitchen.
const (
	Unused Mode = ""
	Demo   Mode = "demo"
	Kept   Mode = "kept"
)

// A Store is a Durable Object's storage.
type Store interface {
	journal.Store

	// Mode says what the store holds, and writes nothing.
	Mode() (Mode, error)
	// Reset replaces what it holds with an empty journal.
	Reset(Mode) error
	// Sizes returns the data lengths of up to limit records that follow after.
	Sizes(after int64, limit int) ([]int64, error)
}

// An Object is one running instance of a Durable Object.
type Object struct {
	Key   int // unique in the isolate
	Store Store
	// PostponeExpiry starts a demo's idle time again.
	PostponeExpiry func()
}

// A Host must be run by bridge.Serve, one request at a time.
type Host struct {
	// Routes is the table of every kitchen's routes, for matching requests. Of these it can
	// serve only the routes of keys and OAuth, which the guard gives their kitchen.
	Routes *web.Router

	access    access.Config
	config    config
	configErr error
	open      cache
	sample    func() (*sample, error) // see UnmadeHandler
}

// New reads the Worker's variables. A malformed one is reported in the answer
// to each request, since a Worker has no start-up at which to fail.
func New(getenv func(string) string) *Host {
	h := &Host{open: cache{}, access: worker.ReadAccess(getenv)}
	if h.access.Token == "" {
		h.access.Origins = []string{"*"} // a demo is public, so any page may call it
	}
	h.config, h.configErr = readConfig(getenv)
	h.Routes = api.Service(nil, h.config.options(Unused)).Router(service.Host{Keys: access.Routes()})
	h.sample = sync.OnceValues(h.openSample)
	return h
}

var errLocked = web.Errorf(http.StatusForbidden, "cocina_resguardada",
	"Esta cocina se creó con token y el Worker ya no tiene uno. Sus datos siguen intactos: vuelve a definir el secreto TIZON_TOKEN.",
	"This kitchen was made with a token, and the Worker no longer has one. Its data is intact: set the secret TIZON_TOKEN again.")

// defaultKitchen is the name of the kitchen whose address has no /cocinas/ID. Keys are signed for it.
const defaultKitchen = "principal"

// guard passes a request to next if its caller may make it. It calls open only for a caller
// that has shown the token or a valid signature.
func (h *Host) guard(w http.ResponseWriter, r *http.Request, open func() (*kitchen.Kitchen, error), next http.HandlerFunc) {
	config := worker.AccessFor(h.access, w, r)
	config.Name = cmp.Or(strings.TrimPrefix(worker.Prefix(r), "/cocinas/"), defaultKitchen)
	config.Now, config.Consent = h.config.clock.Now, api.Consent
	config.Keys = func() (keystore.Store, error) {
		k, err := open()
		if err != nil {
			return nil, err
		}
		return k.Keys, nil
	}
	access.Guard(config, h.Routes, next).ServeHTTP(w, r)
}

// Handler serves an object's kitchen, behind the same guard as every host. The
// kitchen is Kept when the Worker has a token, and otherwise a Demo.
//
// Once there is a token, a demo is replaced by an empty kept kitchen, since anybody
// could have written to it. Without one, a kept kitchen refuses every request.
func (h *Host) Handler(o Object) http.Handler {
	mode := Kept
	if h.access.Token == "" {
		mode = Demo
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var opened *entry
		var before int64
		open := sync.OnceValues(func() (*kitchen.Kitchen, error) {
			e, err := h.openFor(r, o, mode)
			if err != nil {
				return nil, problemOpening(w, err)
			}
			opened, before = e, e.kitchen.Journal.Version()
			return e.kitchen, nil
		})
		h.guard(w, r, open, func(w http.ResponseWriter, r *http.Request) {
			if _, err := open(); err != nil {
				refuseToOpen(w, r, err)
				return
			}
			opened.handler.ServeHTTP(w, r)
		})

		if opened != nil {
			if opened.kitchen.Journal.Version() != before {
				bridge.Wake(r.Context()) // the guard's own routes write too
			}
			h.open.evictAround(o.Key, time.Now())
		}
	})
}

// openFor returns the kitchen of a request that the guard lets reach it.
func (h *Host) openFor(r *http.Request, o Object, mode Mode) (*entry, error) {
	if h.configErr != nil {
		return nil, h.configErr
	}
	e, err := h.kitchenFor(r, o, mode)
	if err == nil && mode == Demo && h.routeOf(r) != web.HealthRoute {
		o.PostponeExpiry()
	}
	return e, err
}

// Retire forgets an object's kitchen if it is a demo, and reports whether its
// storage may be erased. That of a kept or unreadable kitchen may not.
func (h *Host) Retire(o Object) bool {
	if mode, err := o.Store.Mode(); err != nil || mode == Kept {
		return false
	}
	delete(h.open, o.Key)
	return true
}

func (h *Host) kitchenFor(r *http.Request, o Object, mode Mode) (*entry, error) {
	if mode == Kept && h.routeOf(r) == api.RestoreRoute {
		// A backup brings its own settings, so a restore that comes first stores none of the Worker's.
		delete(h.open, o.Key)
		return h.load(r.Context(), o, mode, kitchen.Settings{})
	}
	if e, ok := h.open[o.Key]; ok && e.mode == mode {
		return e, nil
	}
	delete(h.open, o.Key)
	e, err := h.load(r.Context(), o, mode, h.config.settings)
	if err == nil {
		h.open[o.Key] = e
	}
	return e, err
}

// load opens an object's kitchen. The settings apply only to a new one.
func (h *Host) load(ctx context.Context, o Object, mode Mode, settings kitchen.Settings) (*entry, error) {
	if err := claim(o.Store, mode); err != nil {
		return nil, err
	}
	var records journal.Store = o.Store
	if mode == Demo {
		var err error
		if records, err = h.demoJournal(ctx, o, settings); err != nil {
			return nil, err
		}
	}
	sized := &sizedJournal{Store: &soleWriter{Store: records}}
	options := kitchen.Options{Now: h.config.clock.Now, Progress: func(records int64) error { return stillReading(records) }}
	if mode == Demo {
		options.Earlier = demo.Earlier
	}
	k, err := kitchen.Open(ctx, sized, options)
	if err != nil {
		return nil, err
	}
	if mode == Kept && k.Journal.Version() == 0 && settings != (kitchen.Settings{}) {
		if _, err := k.Configure(ctx, settings); err != nil {
			return nil, err
		}
	}
	handler := bridge.Handler(api.Service(k, h.config.options(mode)), access.Routes())
	return &entry{mode: mode, kitchen: k, handler: h.pageBackups(k, o.Store, handler), store: sized}, nil
}

// stillReading stops the replay of a long journal at that record. A request's CPU time is
// limited, and what it writes is kept only if it ends. So each request replays a part, saves
// a checkpoint and fails with this error, and the next one goes on from there.
type stillReading int64

func (n stillReading) Error() string { return fmt.Sprintf("replayed %d records so far", int64(n)) }

// claim makes the store one of the given mode, unless it is kept or unreadable.
func claim(store Store, mode Mode) error {
	switch stored, err := store.Mode(); {
	case err != nil || stored == mode:
		return err
	case stored == Kept:
		return errLocked
	default:
		return store.Reset(mode)
	}
}

func (h *Host) demoJournal(ctx context.Context, o Object, settings kitchen.Settings) (journal.Store, error) {
	if empty, err := isEmpty(o.Store); err != nil {
		return nil, err
	} else if empty {
		o.PostponeExpiry()
		if err := demo.Seed(ctx, o.Store, h.config.clock.Now(), settings); err != nil {
			return nil, fmt.Errorf("seeding the demo: %w", err)
		}
	}
	return newBounded(o.Store)
}

func (h *Host) routeOf(r *http.Request) string { return h.Routes.Match(r).Pattern }

func isEmpty(store Store) (bool, error) {
	sizes, err := store.Sizes(0, 1)
	return len(sizes) == 0, err
}

func refuseToOpen(w http.ResponseWriter, r *http.Request, err error) {
	web.WriteProblem(w, r, problemOpening(w, err))
}

// problemOpening says what a failure means for the caller, and logs what it keeps back.
func problemOpening(w http.ResponseWriter, err error) *web.Problem {
	if p, ok := errors.AsType[*web.Problem](err); ok {
		return p
	}
	if progress, ok := errors.AsType[stillReading](err); ok {
		w.Header().Set("Retry-After", "1")
		return unavailable("La cocina está leyendo su historial, por única vez, y va en el registro %d. Nada cambió. Reintenta: cada petición avanza un tramo.",
			"The kitchen is reading its history, just this once, and has reached record %d. Nothing changed. Try again: each request reads some more.", int64(progress))
	}
	slog.Error("cannot open a kitchen", "error", err)
	if errors.Is(err, journal.ErrUnreadable) {
		return unavailable("El almacén de la cocina está dañado o es de una versión más nueva, y no se modificó. "+
			"Actualiza el Worker o restaura un respaldo en otra cocina. La causa está en el registro del Worker.",
			"The kitchen's store is damaged or comes from a newer version, and was not modified. "+
				"Update the Worker, or restore a backup into another kitchen. The cause is in the Worker's log.")
	}
	return unavailable("El almacén de la cocina no responde. Intenta de nuevo en unos segundos.", "The kitchen's store is not answering. Try again in a few seconds.")
}

func unavailable(es, en string, args ...any) *web.Problem {
	return web.Errorf(http.StatusServiceUnavailable, "almacen_no_disponible", es, en, args...)
}
