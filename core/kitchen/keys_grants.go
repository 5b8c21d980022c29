package kitchen

// A grant is the key of an assistant that connected by OAuth. The assistant keeps it
// alive by trading each refresh token for the next.

import (
	"context"
	"slices"
	"time"
)

const (
	// grantLifetime is how long a grant lasts without being renewed.
	grantLifetime = 90 * 24 * time.Hour

	// renewalGrace is how long a refresh token still works after its first use. A client
	// may lose a reply, and two windows of one host may each hold a copy of the token.
	renewalGrace = time.Hour

	// reuseNoticeLifetime is how long the owner is told of a grant that was revoked for reuse.
	reuseNoticeLifetime = 30 * 24 * time.Hour
)

// ErrReused is the refusal of a renewal that has just cost a grant its life.
var ErrReused = refuse(CodeDeadKey, "Esa credencial ya se había usado, así que su permiso se revocó. Pide otro a quien administra la cocina.")

// A spentTurn says when a grant's turns were used up, from this one until the next entry's.
// That is several turns only if the store went back in time, and lost their own records.
type spentTurn struct {
	Turn int       `json:"turn"`
	At   time.Time `json:"at"`
}

// spend uses up every turn as far as the given one, and forgets those past their grace.
func (key *Key) spend(turn int, at time.Time) {
	recent := slices.DeleteFunc(slices.Clone(key.Spent), func(spent spentTurn) bool { return at.Sub(spent.At) >= renewalGrace })
	key.Spent = append(recent, spentTurn{Turn: key.Turn, At: at})
	key.Turn = turn + 1
}

// isInGrace reports whether a spent refresh token still works. A code, which is turn 0, never does.
func (key Key) isInGrace(turn int, now time.Time) bool {
	for _, spent := range slices.Backward(key.Spent) {
		if spent.Turn <= turn {
			return turn > 0 && now.Sub(spent.At) < renewalGrace
		}
	}
	return false
}

// A Renewal is the use of a grant's authorization code, or of one of its refresh tokens.
type Renewal struct {
	ID     string // the grant's
	Turn   int    // 0 for the code
	Holder string // the same text whenever the same client asks

	// Replace ends the other grants of that holder, as a new consent does.
	Replace bool
}

// RenewGrant uses up a grant's code or refresh token, and returns the grant with the turn
// of the next one. A refresh token may be used again for an hour, which records nothing.
//
// Any other repeat means that someone else may have a copy, so the grant is revoked, and
// returned with ErrReused. A grant that is dead or suspended is refused as by Key.
func (k *Kitchen) RenewGrant(ctx context.Context, renewal Renewal) (grant Key, err error) {
	err = k.commandAt(ctx, renewal.decide, func(s *state, _ time.Time) { grant = s.Keys[s.keyAt(renewal.ID)] })
	if !grant.Reused.IsZero() {
		return grant, ErrReused
	}
	return grant, err
}

func (r Renewal) decide(s *state, now time.Time) (event, error) {
	grant, err := s.key(r.ID, now)
	switch {
	case err != nil:
		return nil, err
	case r.Turn >= grant.Turn: // it is higher when the store has gone back in time
		return &keyRedeemedV2{keyRedeemed{ID: r.ID, Turn: r.Turn, Expires: now.Add(grantLifetime)}, r.Holder, r.replaced(s, now)}, nil
	case grant.isInGrace(r.Turn, now):
		return nil, nil
	}
	return &grantReused{ID: r.ID, Expires: now.Add(reuseNoticeLifetime)}, nil
}

// replaced returns the ids of the grants that the renewal ends.
func (r Renewal) replaced(s *state, now time.Time) (ids []string) {
	for _, other := range s.liveKeys(now) {
		if r.Replace && other.ID != r.ID && other.Holder != "" && other.Holder == r.Holder {
			ids = append(ids, other.ID)
		}
	}
	return ids
}

// EndGrant revokes a grant at its own client's request. For one that is already dead it
// changes nothing, so a client cannot remove the owner's notice of a reuse.
func (k *Kitchen) EndGrant(ctx context.Context, id string) error {
	return k.commandAt(ctx, func(s *state, now time.Time) (event, error) {
		if at := s.keyAt(id); at < 0 || !s.Keys[at].isAlive(now) {
			return nil, nil
		}
		return &keyRevoked{ID: id}, nil
	}, func(*state, time.Time) {})
}

// ReusedGrants returns the grants that were revoked for reuse in the last 30 days, and
// whose notice the owner has not removed with RevokeKey.
func (k *Kitchen) ReusedGrants(ctx context.Context) (grants []Key, err error) {
	err = k.read(ctx, func(s *state, now time.Time) error {
		grants = slices.DeleteFunc(slices.Clone(s.Keys), func(key Key) bool { return key.Reused.IsZero() || key.hasExpired(now) })
		return nil
	})
	return grants, err
}
