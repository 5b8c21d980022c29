package api

// These names forward to packages web and access, until the hosts call those themselves.

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
)

type (
	Route    = web.Route
	Throttle = access.Throttle
)

const (
	HealthRoute     = web.HealthRoute
	MaxRestoreBytes = wire.MaxRestoreBytes
)

var (
	IsStrongToken   = access.IsStrongToken
	AllowsOAuth     = access.AllowsOAuth
	IsRevoked       = caller.IsRevoked
	PreferredWait   = web.PreferredWait
	AcceptsEncoding = web.AcceptsEncoding
)

func newTable(log *slog.Logger) *web.Router {
	return New(nil, Options{Log: log, Traffic: http.NotFoundHandler()}, access.Routes()...)
}

var table = sync.OnceValue(func() *web.Router { return newTable(nil) })

func Match(method, path string) Route {
	return table().Match(&http.Request{Method: method, URL: &url.URL{Path: path}})
}
func BodyLimit(method, path string) int64 { return Match(method, path).BodyLimit }
func Roots() []string                     { return table().Roots() }
func PublicPosts() []string               { return table().PublicPosts() }
func Owns(path string) bool               { return table().Owns(path) }

func WriteProblem(w http.ResponseWriter, status int, code, detail string) {
	web.WriteProblem(w, new(http.Request), &web.Problem{Status: status, Code: teach.Code(code), Detail: lang.Same(detail)})
}

func RefuseRevoked(w http.ResponseWriter) {
	WriteProblem(w, http.StatusUnauthorized, protocol.NoCredentialCode, web.ErrNoCredential.Detail.ES)
}

type Access struct {
	Token, Name, PublicURL             string
	Origins, Hosts                     []string
	AnyHost, Loopback, Kept, Elsewhere bool
	Log                                *slog.Logger
	Kitchen                            func() (*kitchen.Kitchen, error)
	Now                                func() time.Time
	Addresses                          func() []string
	FetchDocument                      func(ctx context.Context, url string) ([]byte, http.Header, error)
	Delay                              func(http.ResponseWriter, *http.Request, time.Duration)
	Throttle                           *Throttle
}

func Guard(a Access, next http.Handler) http.Handler {
	c := access.Config{Token: a.Token, Name: a.Name, PublicURL: a.PublicURL, Origins: a.Origins, Hosts: a.Hosts, AnyHost: a.AnyHost, Loopback: a.Loopback,
		Kept: a.Kept, Elsewhere: a.Elsewhere, Now: a.Now, Addresses: a.Addresses, Delay: a.Delay, Throttle: a.Throttle, Consent: Consent}
	if a.Kitchen != nil {
		c.Keys = func() (keystore.Store, error) {
			k, err := a.Kitchen()
			return KeysOf(k), converted(err)
		}
	}
	if a.FetchDocument != nil {
		c.FetchDocument = func(ctx context.Context, url string) ([]byte, http.Header, error) {
			document, header, err := a.FetchDocument(ctx, url)
			return document, header, converted(err)
		}
	}
	return access.Guard(c, newTable(a.Log), next)
}

func converted(err error) error {
	if p, ok := errors.AsType[*protocol.Problem](err); ok {
		return &web.Problem{Status: p.Status, Code: teach.Code(p.Code), Detail: lang.Same(p.Detail)}
	}
	return err
}
