// Package practice is the kitchen on which the playground teaches OAuth: a demo of its
// own, behind the real guard and authorization server. wasm/lab mounts it, and
// so do the page's tests.
package practice

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/demo"
	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

const mountPath = "/" + protocol.PracticePath

// A Kitchen serves one request at a time. The zero value is ready to use.
type Kitchen struct {
	guarded http.Handler // nil until the first request
}

// Owns reports whether a request is for the practice kitchen.
func Owns(r *http.Request) bool { return strings.HasPrefix(r.URL.Path+"/", mountPath+"/") }

// Serve answers a request for which Owns is true. If it has to start the kitchen, it
// gives it that clock. After an error, nothing has been written.
func (p *Kitchen) Serve(w http.ResponseWriter, r *http.Request, now func() time.Time) error {
	restarts := r.Method == http.MethodPost && r.URL.Path == mountPath
	if restarts || p.guarded == nil {
		if err := p.start(r.Context(), now); err != nil {
			return err
		}
	}
	if restarts {
		w.WriteHeader(http.StatusNoContent)
	} else {
		p.guarded.ServeHTTP(w, r)
	}
	return nil
}

func (p *Kitchen) start(ctx context.Context, now func() time.Time) error {
	store := journal.NewMemory()
	if err := demo.Seed(ctx, store, now(), kitchen.Settings{}); err != nil {
		return err
	}
	k, err := kitchen.Open(ctx, store, kitchen.Options{Now: now})
	if err != nil {
		return err
	}
	config := access.Config{
		Token: protocol.PracticeToken, Name: "practica", PublicURL: protocol.PracticeURL, AnyHost: true,
		Keys: func() (keystore.Store, error) { return k.Keys, nil }, Consent: api.Consent, Now: now,
	}
	router := api.New(k, api.Options{}, access.Routes()...)
	p.guarded = http.StripPrefix(mountPath, access.Guard(config, router, router))
	return nil
}
