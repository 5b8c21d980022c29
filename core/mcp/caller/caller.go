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

// A Credential is the key or OAuth token with which the guard admitted a request.
type Credential interface {
	// IsRevoked reports whether it has died since.
	IsRevoked(ctx context.Context) bool

	// AskForRole sets the header by which an OAuth client learns to ask for a larger role.
	AskForRole(needed protocol.Role)
}

type credentialKey struct{}

// WithCredential returns a context that carries c.
func WithCredential(ctx context.Context, c Credential) context.Context {
	return context.WithValue(ctx, credentialKey{}, c)
}

// IsRevoked reports whether the caller's key has died since the request was admitted.
// Whoever holds a request open asks this before each answer.
func IsRevoked(ctx context.Context) bool {
	c, ok := ctx.Value(credentialKey{}).(Credential)
	return ok && c.IsRevoked(ctx)
}

// AskForRole tells the caller which role its request needed. Call it before writing the 403.
func AskForRole(ctx context.Context, needed protocol.Role) {
	if c, ok := ctx.Value(credentialKey{}).(Credential); ok {
		c.AskForRole(needed)
	}
}
