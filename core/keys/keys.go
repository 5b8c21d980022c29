// Package keys keeps devices' keys and assistants' OAuth grants in a journal, beside the
// kitchen's own records. The journal says which keys are alive, and holds no secret: what
// a caller presents is signed elsewhere, and names its key by id.
package keys

import (
	"context"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

var (
	errDead = teach.Refuse(keystore.CodeDead,
		"Esa credencial se revocó, venció o ya se usó. Pide otra a quien administra la cocina.",
		"That credential was revoked, has expired or was already used. Ask whoever runs the kitchen for another.")
	errSuspended = teach.Refuse(keystore.CodeSuspended,
		"La cocina se restauró de un respaldo, y esta llave está suspendida. "+
			"Consérvala: volverá a servir cuando quien administra la cocina la admita, en Ajustes.",
		"The kitchen was restored from a backup, and this key is suspended. "+
			"Keep it: it will work again once whoever runs the kitchen admits it, under Settings.")
)

// A key is a keystore.Key as records and checkpoints store it. The JSON names are stored format.
type key struct {
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	Role    string    `json:"role"` // one of storedRoles
	Screen  string    `json:"screen,omitempty"`
	Client  string    `json:"client,omitempty"`
	Signer  string    `json:"seal"`
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires,omitzero"`

	// A key may have a series of single-use credentials. Number 0 is its pairing link or
	// authorization code, and a grant's refresh tokens count up from 1.
	Next int   `json:"turn,omitempty"`  // the number of the next one
	Uses []use `json:"spent,omitempty"` // of the latest, oldest first

	// Holder tells which OAuth client has a grant. It is set when the client uses its
	// code or a refresh token.
	Holder string `json:"holder,omitempty"`

	Suspended bool `json:"suspended,omitempty"`

	// Reused is when a grant was revoked because a used credential of it came back.
	// The grant is dead, and is kept until Expires only so that the owner can be told.
	Reused time.Time `json:"reused,omitzero"`
}

// storedRoles is in the order of protocol.Roles.
var storedRoles = []string{"reader", "service", "owner"}

func (k key) public() keystore.Key {
	role := protocol.Anyone
	if i := slices.Index(storedRoles, k.Role); i >= 0 {
		role = protocol.Roles[i]
	}
	return keystore.Key{
		ID: k.ID, Name: k.Name, Role: role, Screen: k.Screen, Client: k.Client, Signer: k.Signer, Created: k.Created, Expires: k.Expires,
		Pending: k.Next == 0 && !k.Expires.IsZero(), Next: k.Next, Suspended: k.Suspended, Reused: k.Reused,
	}
}

// isAlive is true of a suspended key too, since the owner can still admit it.
func (k key) isAlive(now time.Time) bool { return k.Reused.IsZero() && !k.hasExpired(now) }

func (k key) hasExpired(now time.Time) bool { return !k.Expires.IsZero() && !now.Before(k.Expires) }

// A List holds the keys of a journal's state, oldest first. Some may have expired.
type List []key

// find returns nil if there is no key with that id.
func (l List) find(id string) *key {
	if i := slices.IndexFunc(l, func(k key) bool { return k.ID == id }); i >= 0 {
		return &l[i]
	}
	return nil
}

func (l List) alive(now time.Time) List {
	return slices.DeleteFunc(slices.Clone(l), func(k key) bool { return !k.isAlive(now) })
}

func (l List) usable(id string, now time.Time) (key, error) {
	switch k := l.find(id); {
	case k == nil || !k.isAlive(now):
		return key{}, errDead
	case k.Suspended:
		return key{}, errSuspended
	default:
		return *k, nil
	}
}

// Name returns the name of a key, or "" if there is none with that id.
func (l List) Name(id string) string {
	if k := l.find(id); k != nil {
		return k.Name
	}
	return ""
}

// Attribute writes the caller's key into an event that is about to be recorded. It
// refuses a key that has been revoked since its request was admitted.
func (l List) Attribute(ctx context.Context, e journal.Event, now time.Time) error {
	id := caller.PrincipalOf(ctx).Key
	if id == "" {
		return nil
	}
	e.SetActor(id)
	_, err := l.usable(id, now)
	return err
}
