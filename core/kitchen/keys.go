package kitchen

// The journal says which keys are alive, and holds no secret. What a caller
// presents is signed elsewhere, and names its key by id.

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	// grantLifetime is how long a grant lasts without being renewed.
	grantLifetime = 90 * 24 * time.Hour

	// renewalGrace is how long the last renewal may be repeated. Clients send two
	// at once, or lose the reply to one.
	renewalGrace = time.Minute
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
	Turn     int       `json:"turn,omitempty"` // the number of the next one, from 0
	Redeemed time.Time `json:"redeemed,omitzero"`
}

// IsPending reports whether the key waits for its link or code to be used.
func (key Key) IsPending() bool { return key.Turn == 0 && !key.Expires.IsZero() }

func (key Key) isAlive(now time.Time) bool { return key.Expires.IsZero() || now.Before(key.Expires) }

// A Role is a wire.Role as journals store it.
type Role string

// roles is in the order of wire.Roles.
var roles = []Role{"reader", "service", "owner"}

// ParseRole reads a role's name on the wire. It refuses any other word, and lists the names.
func ParseRole(word wire.Role) (Role, error) {
	if i := slices.Index(wire.Roles, wire.Role(wire.Fold(string(word)))); i >= 0 {
		return roles[i], nil
	}
	return "", refuse(CodeInvalid, "%s no es un rol. Los roles son: %s, %s y %s.", prose.Echo(string(word)), wire.Reader, wire.Service, wire.Owner)
}

// Word returns the role's name on the wire.
func (r Role) Word() wire.Role {
	if i := slices.Index(roles, r); i >= 0 {
		return wire.Roles[i]
	}
	return wire.Anyone
}

// IssueKey adds a key with the name, role, screen, client and seal given. If
// redeemWithin is not zero, the key dies unless RedeemKey is called by then.
func (k *Kitchen) IssueKey(ctx context.Context, key Key, redeemWithin time.Duration) (Key, error) {
	key = Key{ID: strings.ToLower(rand.Text()), Name: tidy(key.Name), Role: key.Role, Screen: key.Screen, Client: key.Client, Seal: key.Seal}
	if err := key.check(); err != nil {
		return Key{}, err
	}
	err := k.commandAt(ctx, func(s *state, now time.Time) (event, error) {
		if len(s.liveKeys(now)) >= wire.MaxKeys {
			return nil, refuse(CodeLimit, "La cocina ya tiene %d llaves, que es el límite. Revoca las que no se usan.", wire.MaxKeys)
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
		return refuse(CodeInvalid, `Falta el nombre de la llave, como "Parrilla" o "Teléfono de la barra".`)
	case strings.ContainsFunc(key.Name, unicode.IsControl):
		return refuse(CodeInvalid, "El nombre de la llave va en una sola línea, sin caracteres de control.")
	case key.Role.Word() == wire.Anyone:
		return refuse(CodeInvalid, "Falta el rol de la llave.")
	}
	if err := checkLength("El nombre de la llave", key.Name, wire.MaxKeyNameLength); err != nil {
		return err
	}
	return checkLength("La pantalla", key.Screen, wire.MaxKeyNameLength)
}

// RedeemKey uses up the single-use credential with that turn, and returns the key
// with the turn of the next. It refuses one that was used before. If that is a
// grant's, someone else has a copy, so the grant is revoked too.
func (k *Kitchen) RedeemKey(ctx context.Context, id string, turn int) (Key, error) {
	var redeemed Key
	var refusal error
	err := k.commandAt(ctx, func(s *state, now time.Time) (event, error) {
		key, err := s.key(id, now)
		switch {
		case err != nil:
			return nil, err
		case turn >= key.Turn: // it is higher when the store has gone back in time
			e := &keyRedeemed{ID: id, Turn: turn}
			if key.Client != "" {
				e.Expires = now.Add(grantLifetime)
			}
			return e, nil
		case turn > 0 && turn == key.Turn-1 && now.Sub(key.Redeemed) < renewalGrace:
			return nil, nil
		case key.Client != "":
			return &keyRevoked{ID: id}, nil
		}
		return nil, errDeadKey
	}, func(s *state, now time.Time) { redeemed, refusal = s.key(id, now) })
	if err != nil {
		return Key{}, err
	}
	return redeemed, refusal
}

// RevokeKey kills a key. It refuses an id that is not alive.
func (k *Kitchen) RevokeKey(ctx context.Context, id string) error {
	return k.commandAt(ctx, func(s *state, now time.Time) (event, error) {
		if _, err := s.key(id, now); err != nil {
			return nil, refuse(CodeUnknownKey, "No existe la llave %s, o ya se revocó. Las vigentes están en GET /api/llaves.", prose.Echo(id))
		}
		return &keyRevoked{ID: id}, nil
	}, func(*state, time.Time) {})
}

// Key returns a key that is alive now, and refuses any other with CodeDeadKey.
func (k *Kitchen) Key(ctx context.Context, id string) (key Key, err error) {
	err = k.read(ctx, func(s *state, now time.Time) error {
		key, err = s.key(id, now)
		return err
	})
	return key, err
}

// Keys returns the keys that are alive, oldest first.
func (k *Kitchen) Keys(ctx context.Context) (keys []Key, err error) {
	err = k.read(ctx, func(s *state, now time.Time) error {
		keys = s.liveKeys(now)
		return nil
	})
	return keys, err
}

var errDeadKey = refuse(CodeDeadKey, "Esa credencial se revocó, venció o ya se usó. Pide otra a quien administra la cocina.")

func (s *state) key(id string, now time.Time) (Key, error) {
	if at := s.keyAt(id); at >= 0 && s.Keys[at].isAlive(now) {
		return s.Keys[at], nil
	}
	return Key{}, errDeadKey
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

// keyEvents are the formats of the records about keys.
var keyEvents = []func() event{
	func() event { return new(keyIssued) },
	func() event { return new(keyRedeemed) },
	func() event { return new(keyRevoked) },
}

type keyIssued struct {
	Key Key `json:"key"`
	actor
}

func (*keyIssued) format() format { return format{"key_issued", 1} }

func (e *keyIssued) apply(s *state, at time.Time) error {
	if e.Key.ID == "" || s.keyAt(e.Key.ID) >= 0 {
		return fmt.Errorf("the id %s is empty or taken", prose.Echo(e.Key.ID))
	}
	s.Keys = append(s.liveKeys(at), e.Key)
	return nil
}

type keyRedeemed struct {
	ID      string    `json:"id"`
	Turn    int       `json:"turn"`
	Expires time.Time `json:"expires,omitzero"`
	actor
}

func (*keyRedeemed) format() format { return format{"key_redeemed", 1} }

func (e *keyRedeemed) apply(s *state, at time.Time) error {
	i := s.keyAt(e.ID)
	if i < 0 {
		return fmt.Errorf("there is no key %s", prose.Echo(e.ID))
	}
	s.Keys[i].Turn, s.Keys[i].Redeemed, s.Keys[i].Expires = e.Turn+1, at, e.Expires
	return nil
}

type keyRevoked struct {
	ID string `json:"id"`
	actor
}

func (*keyRevoked) format() format { return format{"key_revoked", 1} }

func (e *keyRevoked) apply(s *state, _ time.Time) error {
	s.Keys = slices.DeleteFunc(s.Keys, func(key Key) bool { return key.ID == e.ID })
	return nil
}
