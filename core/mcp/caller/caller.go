// Package caller says who is calling. A request's credential is verified once,
// by the guard, and the Principal that it proves travels in the context.
package caller

import (
	"context"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// A Principal is a caller whose credential has been verified.
type Principal struct {
	Role protocol.Role
	Key  string // the id of its key or grant; empty for the owner's own token
}

type principalKey struct{}

// WithPrincipal returns a context that carries p.
func WithPrincipal(ctx context.Context, p Principal) context.Context {
	return context.WithValue(ctx, principalKey{}, p)
}

// PrincipalOf returns the caller. Where there is no guard, as on stdio, that is
// the owner, who started the process.
func PrincipalOf(ctx context.Context) Principal {
	if p, ok := ctx.Value(principalKey{}).(Principal); ok {
		return p
	}
	return Principal{Role: protocol.Owner}
}
