// Package access says who is calling. A request's credential is verified once,
// at the door, and the Principal that it proves travels in the context.
package access

import "context"

// A Role is how much a caller may do. Each includes those before it.
type Role int

// The roles.
const (
	Anyone  Role = iota // no credential
	Reader              // reads the board, and calls the reading tools
	Service             // also orders and changes tickets
	Owner               // also changes the menu and the settings, backs up and restores
)

// String returns the role's name on the wire.
func (r Role) String() string { return [...]string{"nadie", "lectura", "servicio", "dueno"}[r] }

// A Principal is a caller whose credential has been verified.
type Principal struct{ Role Role }

type principalKey struct{}

// WithPrincipal returns a context that carries p.
func WithPrincipal(ctx context.Context, p Principal) context.Context {
	return context.WithValue(ctx, principalKey{}, p)
}

// PrincipalOf returns the caller. Where there is no door, as on stdio, that is
// the owner, who started the process.
func PrincipalOf(ctx context.Context) Principal {
	if p, ok := ctx.Value(principalKey{}).(Principal); ok {
		return p
	}
	return Principal{Role: Owner}
}
