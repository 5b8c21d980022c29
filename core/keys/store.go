package keys

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// State points to the two fields of a journal's state that only this package changes.
type State struct {
	List    *List
	Revoked *[]string // the ids of the keys that were last revoked, oldest first
}

// A JournalState is the state of a journal that has keys among its records.
type JournalState interface {
	journal.State
	KeyState() State
}

// NewStore returns the keys of a journal, whose rules must include Decoders.
func NewStore[S JournalState](j *journal.Journal[S]) keystore.Store { return store[S]{j} }

// store's methods are described by keystore.Store. Their comments add what is particular here.
type store[S JournalState] struct{ journal *journal.Journal[S] }

// write records what decide yields. It returns the key with that id as it then is, if there is one.
func (s store[S]) write(ctx context.Context, id string, decide func(List, time.Time) (Event, error)) (after keystore.Key, err error) {
	err = s.journal.Write(ctx, func(state S, now time.Time) (journal.Event, error) {
		return decide(*state.KeyState().List, now)
	}, func(state S, _ time.Time) {
		if k := state.KeyState().List.find(id); k != nil {
			after = k.public()
		}
	})
	return after, err
}

// Key also refuses a key that may be alive only because the state lacks its revocation.
// That may be in the rest of an unfinished restore, or in a history that the store took
// back and whose loss is not recorded yet.
func (s store[S]) Key(ctx context.Context, id string) (found keystore.Key, err error) {
	err = s.journal.Read(ctx, func(state S, now time.Time) error {
		k, err := state.KeyState().List.usable(id, now)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(s.journal.LostStates(), func(old S) bool { return slices.Contains(*old.KeyState().Revoked, id) }) {
			return errDead
		}
		if err := journal.CheckRestored(state); err != nil {
			return err
		}
		found = k.public()
		return nil
	})
	return found, err
}

// Keys includes a grant that was revoked for reuse for 30 days, or until RevokeKey is called for it.
func (s store[S]) Keys(ctx context.Context) (shown []keystore.Key, err error) {
	err = s.journal.Read(ctx, func(state S, now time.Time) error {
		for _, k := range *state.KeyState().List {
			if !k.hasExpired(now) {
				shown = append(shown, k.public())
			}
		}
		return nil
	})
	return shown, err
}

// IssueKey counts against the limit only the keys of the same signer, since the others open nothing.
func (s store[S]) IssueKey(ctx context.Context, asked keystore.Key, redeemWithin time.Duration) (keystore.Key, error) {
	k, err := newKey(asked)
	if err != nil {
		return keystore.Key{}, err
	}
	return s.write(ctx, k.ID, func(list List, now time.Time) (Event, error) {
		usable := slices.DeleteFunc(list.alive(now), func(other key) bool { return other.Signer != k.Signer })
		if len(usable) >= protocol.MaxKeys {
			return nil, teach.Refuse(teach.CodeLimit, "La cocina ya tiene %d llaves, que es el límite. Revoca las que no se usan.",
				"The kitchen already has %d keys, which is the limit. Revoke those that are not in use.", protocol.MaxKeys)
		}
		k.Created = now
		if redeemWithin > 0 {
			k.Expires = now.Add(redeemWithin)
		}
		return &keyIssued{Key: k}, nil
	})
}

func newKey(asked keystore.Key) (key, error) {
	// JSON would replace invalid bytes in the record, and the live state must equal the replayed one.
	name, role := strings.TrimSpace(strings.ToValidUTF8(asked.Name, "\uFFFD")), slices.Index(protocol.Roles, asked.Role)
	switch {
	case name == "":
		return key{}, teach.Refuse(teach.CodeInvalid, `Falta el nombre de la llave, como "Parrilla" o "Teléfono de la barra".`,
			`The key needs a name, such as "Grill" or "Bar phone".`)
	case strings.ContainsFunc(name, unicode.IsControl):
		return key{}, teach.Refuse(teach.CodeInvalid, "El nombre de la llave va en una sola línea, sin caracteres de control.",
			"The key's name must be a single line, with no control characters.")
	case role < 0:
		return key{}, teach.Refuse(teach.CodeInvalid, "Falta el rol de la llave.", "The key needs a role.")
	}
	return key{ID: strings.ToLower(rand.Text()), Name: name, Role: storedRoles[role], Screen: asked.Screen, Client: asked.Client, Signer: asked.Signer},
		cmp.Or(checkLength(lang.T("El nombre de la llave", "The key's name"), name), checkLength(lang.T("La pantalla", "The screen"), asked.Screen))
}

func checkLength(what lang.Text, text string) error {
	if n := utf8.RuneCountInString(text); n > protocol.MaxKeyNameLength {
		return teach.Refuse(teach.CodeLimit, "%s tiene %d caracteres y el límite es %d.", "%s has %d characters, and the limit is %d.", what, n, protocol.MaxKeyNameLength)
	}
	return nil
}

func (s store[S]) RedeemLink(ctx context.Context, id string) (keystore.Key, error) {
	return s.write(ctx, id, func(list List, now time.Time) (Event, error) {
		switch waiting, err := list.usable(id, now); {
		case err != nil:
			return nil, err
		case waiting.Next > 0:
			return nil, errDead
		}
		return &keyRedeemed{ID: id}, nil
	})
}

// RevokeKey ends a suspended key too. For a grant that was revoked for reuse, it removes the notice of that.
func (s store[S]) RevokeKey(ctx context.Context, id string) error {
	_, err := s.write(ctx, id, func(list List, now time.Time) (Event, error) {
		if k := list.find(id); k == nil || k.hasExpired(now) {
			return nil, unknownKey(id)
		}
		return &keyRevoked{ID: id}, nil
	})
	return err
}

// ReactivateKey changes nothing for a key that is not suspended.
func (s store[S]) ReactivateKey(ctx context.Context, id string) (keystore.Key, error) {
	return s.write(ctx, id, func(list List, now time.Time) (Event, error) {
		switch k := list.find(id); {
		case k == nil || !k.isAlive(now):
			return nil, unknownKey(id)
		case !k.Suspended:
			return nil, nil
		}
		return &keyReactivated{ID: id}, nil
	})
}

func unknownKey(id string) error {
	return teach.Refuse(keystore.CodeUnknown, "No existe la llave %s, o ya se revocó. Las vigentes están en GET /api/llaves.",
		"There is no key %s, or it was already revoked. GET /api/llaves lists those in force.", prose.Echo(id))
}
