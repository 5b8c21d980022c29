package keys

import (
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// An Event is a journal's event about keys.
type Event interface {
	journal.Event
	apply(s State, at time.Time) error
}

// Decoders read the records about keys.
var Decoders = journal.Decoders(
	func() Event { return new(keyIssued) },
	func() Event { return new(keyRedeemed) },
	func() Event { return new(keyRedeemedV2) },
	func() Event { return new(keyRevoked) },
	func() Event { return new(grantReused) },
	func() Event { return new(keysSuspended) },
	func() Event { return new(keyReactivated) },
)

// Apply changes the keys by an event, as journal.State's Apply does.
func (s State) Apply(e Event, at time.Time) error { return e.apply(s, at) }

// change edits the key that an event names.
func (s State) change(id string, edit func(*key)) error {
	k := s.List.find(id)
	if k == nil {
		return fmt.Errorf("there is no key %s", prose.Echo(id))
	}
	edit(k)
	return nil
}

// revoke ends keys for good.
func (s State) revoke(ids ...string) {
	*s.List = slices.DeleteFunc(*s.List, func(k key) bool { return slices.Contains(ids, k.ID) })
	s.rememberRevoked(ids...)
}

// rememberRevoked keeps the latest ids, so that a rollback cannot bring those keys back.
func (s State) rememberRevoked(ids ...string) {
	const kept = 1000
	all := slices.Concat(*s.Revoked, ids)
	*s.Revoked = all[max(0, len(all)-kept):]
}

type keyIssued struct {
	Key key `json:"key"`
	journal.Actor
}

func (*keyIssued) Format() (string, int) { return "key_issued", 1 }

func (e *keyIssued) apply(s State, at time.Time) error {
	if e.Key.ID == "" || s.List.find(e.Key.ID) != nil {
		return fmt.Errorf("the id %s is empty or taken", prose.Echo(e.Key.ID))
	}
	*s.List = append(slices.DeleteFunc(*s.List, func(k key) bool { return k.hasExpired(at) }), e.Key)
	return nil
}

// keyRedeemed uses up a pairing link or, in older journals, a grant's code or refresh token.
type keyRedeemed struct {
	ID      string    `json:"id"`
	Number  int       `json:"turn"`
	Expires time.Time `json:"expires,omitzero"`
	journal.Actor
}

func (*keyRedeemed) Format() (string, int) { return "key_redeemed", 1 }

func (e *keyRedeemed) apply(s State, at time.Time) error {
	return s.change(e.ID, func(k *key) {
		k.useUp(e.Number, at)
		k.Expires = e.Expires
	})
}

// keyRedeemedV2 uses up a grant's code or refresh token, and ends the grants that it replaces.
type keyRedeemedV2 struct {
	keyRedeemed
	Holder   string   `json:"holder"`
	Replaces []string `json:"replaces,omitempty"`
}

func (*keyRedeemedV2) Format() (string, int) { return "key_redeemed", 2 }

func (e *keyRedeemedV2) apply(s State, at time.Time) error {
	if err := e.keyRedeemed.apply(s, at); err != nil {
		return err
	}
	s.List.find(e.ID).Holder = e.Holder
	if len(e.Replaces) > 0 {
		s.revoke(e.Replaces...)
	}
	return nil
}

type keyRevoked struct {
	ID string `json:"id"`
	journal.Actor
}

func (*keyRevoked) Format() (string, int) { return "key_revoked", 1 }

func (e *keyRevoked) apply(s State, _ time.Time) error {
	s.revoke(e.ID)
	return nil
}

// grantReused revokes a grant of which a used credential came back. The owner is told until Expires.
type grantReused struct {
	ID      string    `json:"id"`
	Expires time.Time `json:"expires"`
	journal.Actor
}

func (*grantReused) Format() (string, int) { return "grant_reused", 1 }

func (e *grantReused) apply(s State, at time.Time) error {
	return s.change(e.ID, func(k *key) {
		k.Reused, k.Expires, k.Uses = at, e.Expires, nil
		s.rememberRevoked(e.ID)
	})
}

// keysSuspended suspends every key and grant that exists. A restore appends it.
type keysSuspended struct{ journal.Actor }

func (*keysSuspended) Format() (string, int) { return "keys_suspended", 1 }

func (*keysSuspended) apply(s State, _ time.Time) error {
	for i, k := range *s.List {
		(*s.List)[i].Suspended = k.Reused.IsZero()
	}
	return nil
}

type keyReactivated struct {
	ID string `json:"id"`
	journal.Actor
}

func (*keyReactivated) Format() (string, int) { return "key_reactivated", 1 }

func (e *keyReactivated) apply(s State, _ time.Time) error {
	return s.change(e.ID, func(k *key) { k.Suspended = false })
}
