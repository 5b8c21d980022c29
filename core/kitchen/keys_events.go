package kitchen

import (
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// keyEvents are the formats of the records about keys.
var keyEvents = []func() event{
	func() event { return new(keyIssued) },
	func() event { return new(keyRedeemed) },
	func() event { return new(keyRedeemedV2) },
	func() event { return new(keyRevoked) },
	func() event { return new(grantReused) },
	func() event { return new(keysSuspended) },
	func() event { return new(keyReactivated) },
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
	s.Keys = append(slices.DeleteFunc(s.Keys, func(key Key) bool { return key.hasExpired(at) }), e.Key)
	return nil
}

// changeKey applies an event's change to the key that it names.
func (s *state) changeKey(id string, change func(*Key)) error {
	at := s.keyAt(id)
	if at < 0 {
		return fmt.Errorf("there is no key %s", prose.Echo(id))
	}
	change(&s.Keys[at])
	return nil
}

// keyRedeemed uses up a pairing link or, in older journals, a grant's code or refresh token.
type keyRedeemed struct {
	ID      string    `json:"id"`
	Turn    int       `json:"turn"`
	Expires time.Time `json:"expires,omitzero"`
	actor
}

func (*keyRedeemed) format() format { return format{"key_redeemed", 1} }

func (e *keyRedeemed) apply(s *state, at time.Time) error {
	return s.changeKey(e.ID, func(key *Key) {
		key.spend(e.Turn, at)
		key.Expires = e.Expires
	})
}

// keyRedeemedV2 uses up a grant's code or refresh token, and ends the grants that it replaces.
type keyRedeemedV2 struct {
	keyRedeemed
	Holder   string   `json:"holder"`
	Replaces []string `json:"replaces,omitempty"`
}

func (*keyRedeemedV2) format() format { return format{"key_redeemed", 2} }

func (e *keyRedeemedV2) apply(s *state, at time.Time) error {
	if err := e.keyRedeemed.apply(s, at); err != nil {
		return err
	}
	s.Keys[s.keyAt(e.ID)].Holder = e.Holder
	s.Keys = slices.DeleteFunc(s.Keys, func(key Key) bool { return slices.Contains(e.Replaces, key.ID) })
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

// grantReused revokes a grant of which a spent credential came back. The owner is told until Expires.
type grantReused struct {
	ID      string    `json:"id"`
	Expires time.Time `json:"expires"`
	actor
}

func (*grantReused) format() format { return format{"grant_reused", 1} }

func (e *grantReused) apply(s *state, at time.Time) error {
	return s.changeKey(e.ID, func(key *Key) { key.Reused, key.Expires, key.Spent = at, e.Expires, nil })
}

// keysSuspended suspends every key and grant that exists. A restore appends it.
type keysSuspended struct{ actor }

func (*keysSuspended) format() format { return format{"keys_suspended", 1} }

func (*keysSuspended) apply(s *state, _ time.Time) error {
	for i, key := range s.Keys {
		s.Keys[i].Suspended = key.Reused.IsZero()
	}
	return nil
}

type keyReactivated struct {
	ID string `json:"id"`
	actor
}

func (*keyReactivated) format() format { return format{"key_reactivated", 1} }

func (e *keyReactivated) apply(s *state, _ time.Time) error {
	return s.changeKey(e.ID, func(key *Key) { key.Suspended = false })
}
