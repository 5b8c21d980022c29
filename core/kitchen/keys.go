package kitchen

// The journal says which keys are alive, and holds no secret. What a caller
// presents is signed elsewhere, and names its key by id.

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// CodeSuspendedKey refuses a key that came from a backup, until the owner admits it.
const CodeSuspendedKey teach.Code = protocol.SuspendedCode

var (
	errDeadKey      = refuse(CodeDeadKey, "Esa credencial se revocó, venció o ya se usó. Pide otra a quien administra la cocina.")
	errSuspendedKey = refuse(CodeSuspendedKey, "La cocina se restauró de un respaldo, y esta llave está suspendida. "+
		"Consérvala: volverá a servir cuando quien administra la cocina la admita, en Ajustes.")
)

// keyState is the part of the state that says who may get in.
type keyState struct {
	Keys []Key `json:"keys,omitempty"` // oldest first; some may have expired
}

// A Key is a device's key or an assistant's OAuth grant.
type Key struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Role   Role   `json:"role"`
	Screen string `json:"screen,omitempty"`
	Client string `json:"client,omitempty"` // only a grant has one
	Seal   string `json:"seal"`             // tells apart the secrets that may have signed it

	Created time.Time `json:"created"`
	Expires time.Time `json:"expires,omitzero"` // unless it is redeemed before then

	// A key may have a series of single-use credentials: first its pairing link or
	// authorization code, and then, for a grant, each refresh token.
	Turn  int         `json:"turn,omitempty"`  // the number of the next one, from 0
	Spent []spentTurn `json:"spent,omitempty"` // the latest that were used, oldest first

	// Holder tells which OAuth client has a grant. It is set when the client uses its
	// code or a refresh token.
	Holder string `json:"holder,omitempty"`

	// A Suspended key came from a backup, which cannot know whether it was revoked
	// afterwards. It opens nothing until ReactivateKey is called.
	Suspended bool `json:"suspended,omitempty"`

	// Reused is when a grant was revoked because a spent credential of it came back.
	// The grant is dead, and is kept until Expires only so that the owner can be told.
	Reused time.Time `json:"reused,omitzero"`
}

// IsPending reports whether the key waits for its link or code to be used.
func (key Key) IsPending() bool { return key.Turn == 0 && !key.Expires.IsZero() }

// isAlive is true of a suspended key too, since the owner can still admit it.
func (key Key) isAlive(now time.Time) bool { return key.Reused.IsZero() && !key.hasExpired(now) }

func (key Key) hasExpired(now time.Time) bool {
	return !key.Expires.IsZero() && !now.Before(key.Expires)
}

// A Role is a protocol.Role as journals store it.
type Role string

// roles is in the order of protocol.Roles.
var roles = []Role{"reader", "service", "owner"}

// ParseRole reads a role's name on the wire. It refuses any other word, and lists the names.
func ParseRole(word protocol.Role) (Role, error) {
	if i := slices.Index(protocol.Roles, protocol.Role(prose.Fold(string(word)))); i >= 0 {
		return roles[i], nil
	}
	return "", refuse(teach.CodeInvalid, "%s no es un rol. Los roles son: %s, %s y %s.", prose.Echo(string(word)), protocol.Reader, protocol.Service, protocol.Owner)
}

// Word returns the role's name on the wire.
func (r Role) Word() protocol.Role {
	if i := slices.Index(roles, r); i >= 0 {
		return protocol.Roles[i]
	}
	return protocol.Anyone
}

// IssueKey adds a key with the name, role, screen, client and seal given. If
// redeemWithin is not zero, the key dies unless its link or code is used by then.
// Keys with another seal open nothing, so they do not count against the limit.
func (k *Kitchen) IssueKey(ctx context.Context, key Key, redeemWithin time.Duration) (Key, error) {
	key = Key{ID: strings.ToLower(rand.Text()), Name: tidy(key.Name), Role: key.Role, Screen: key.Screen, Client: key.Client, Seal: key.Seal}
	if err := key.check(); err != nil {
		return Key{}, err
	}
	err := k.commandAt(ctx, func(s *state, now time.Time) (event, error) {
		usable := slices.DeleteFunc(s.liveKeys(now), func(other Key) bool { return other.Seal != key.Seal })
		if len(usable) >= protocol.MaxKeys {
			return nil, refuse(teach.CodeLimit, "La cocina ya tiene %d llaves, que es el límite. Revoca las que no se usan.", protocol.MaxKeys)
		}
		key.Created = now
		if redeemWithin > 0 {
			key.Expires = now.Add(redeemWithin)
		}
		return &keyIssued{Key: key}, nil
	}, func(*state, time.Time) {})
	return valueOrError(key, err)
}

func (key Key) check() error {
	switch {
	case key.Name == "":
		return refuse(teach.CodeInvalid, `Falta el nombre de la llave, como "Parrilla" o "Teléfono de la barra".`)
	case strings.ContainsFunc(key.Name, unicode.IsControl):
		return refuse(teach.CodeInvalid, "El nombre de la llave va en una sola línea, sin caracteres de control.")
	case key.Role.Word() == protocol.Anyone:
		return refuse(teach.CodeInvalid, "Falta el rol de la llave.")
	}
	if err := checkLength("El nombre de la llave", key.Name, protocol.MaxKeyNameLength); err != nil {
		return err
	}
	return checkLength("La pantalla", key.Screen, protocol.MaxKeyNameLength)
}

// RedeemLink uses up a device's pairing link, and returns its key. It refuses a link
// that was used before with CodeDeadKey.
func (k *Kitchen) RedeemLink(ctx context.Context, id string) (key Key, err error) {
	err = k.commandAt(ctx, func(s *state, now time.Time) (event, error) {
		waiting, err := s.key(id, now)
		if err != nil {
			return nil, err
		}
		if waiting.Turn > 0 {
			return nil, errDeadKey
		}
		return &keyRedeemed{ID: id}, nil
	}, func(s *state, _ time.Time) { key = s.Keys[s.keyAt(id)] })
	return key, err
}

// RevokeKey kills a key, suspended or not. Given a grant that was revoked for reuse, it
// removes the notice of that. It refuses any other id with CodeUnknownKey.
func (k *Kitchen) RevokeKey(ctx context.Context, id string) error {
	return k.commandAt(ctx, func(s *state, now time.Time) (event, error) {
		if at := s.keyAt(id); at < 0 || s.Keys[at].hasExpired(now) {
			return nil, unknownKey(id)
		}
		return &keyRevoked{ID: id}, nil
	}, func(*state, time.Time) {})
}

// ReactivateKey admits a suspended key again, and returns it. For one that is not
// suspended it changes nothing. It refuses an id that is not alive with CodeUnknownKey.
func (k *Kitchen) ReactivateKey(ctx context.Context, id string) (key Key, err error) {
	err = k.commandAt(ctx, func(s *state, now time.Time) (event, error) {
		switch at := s.keyAt(id); {
		case at < 0 || !s.Keys[at].isAlive(now):
			return nil, unknownKey(id)
		case !s.Keys[at].Suspended:
			return nil, nil
		}
		return &keyReactivated{ID: id}, nil
	}, func(s *state, _ time.Time) { key = s.Keys[s.keyAt(id)] })
	return key, err
}

func unknownKey(id string) error {
	return refuse(CodeUnknownKey, "No existe la llave %s, o ya se revocó. Las vigentes están en GET /api/llaves.", prose.Echo(id))
}

// Key returns a key that may be used now. It refuses a suspended one with
// CodeSuspendedKey, and any other with CodeDeadKey.
func (k *Kitchen) Key(ctx context.Context, id string) (key Key, err error) {
	err = k.read(ctx, func(s *state, now time.Time) error {
		if key, err = s.key(id, now); err != nil {
			return err
		}
		return k.checkKeyRecovered(id)
	})
	return valueOrError(key, err)
}

// Keys returns the keys that are alive, the suspended ones among them, oldest first.
func (k *Kitchen) Keys(ctx context.Context) (keys []Key, err error) {
	err = k.read(ctx, func(s *state, now time.Time) error {
		keys = s.liveKeys(now)
		return nil
	})
	return keys, err
}

func (s *state) key(id string, now time.Time) (Key, error) {
	switch at := s.keyAt(id); {
	case at < 0 || !s.Keys[at].isAlive(now):
		return Key{}, errDeadKey
	case s.Keys[at].Suspended:
		return Key{}, errSuspendedKey
	default:
		return s.Keys[at], nil
	}
}

func (s *state) keyAt(id string) int {
	return slices.IndexFunc(s.Keys, func(key Key) bool { return key.ID == id })
}

func (s *state) liveKeys(now time.Time) []Key {
	return slices.DeleteFunc(slices.Clone(s.Keys), func(key Key) bool { return !key.isAlive(now) })
}

// An actor is the part of every event that says which key caused it.
type actor struct {
	By string `json:"by,omitempty"` // a key's id; empty for the owner's token, and on stdio
}

func (a *actor) setActor(id string) { a.By = id }

// name returns the key's name, which a ticket keeps after the key is gone.
func (a *actor) name(s *state) string {
	if at := s.keyAt(a.By); at >= 0 {
		return s.Keys[at].Name
	}
	return ""
}
