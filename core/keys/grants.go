package keys

// A grant is the key of an assistant that connected by OAuth. The assistant keeps it
// alive by trading each refresh token for the next.

import (
	"context"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/teach"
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

var errReused = teach.Refuse(keystore.CodeDead,
	"Esa credencial ya se había usado, así que su permiso se revocó. Pide otro a quien administra la cocina.",
	"That credential had already been used, so its grant was revoked. Ask whoever runs the kitchen for another.")

// A use says when the credential with a number was used. It also stands for the numbers
// between that and the next use's, whose own records a rollback has lost.
type use struct {
	Number int       `json:"turn"`
	At     time.Time `json:"at"`
}

// useUp uses every credential up to that number, and forgets the uses that are past their grace.
func (k *key) useUp(number int, at time.Time) {
	k.Uses = slices.DeleteFunc(slices.Clone(k.Uses), func(u use) bool { return at.Sub(u.At) >= renewalGrace })
	k.Uses = append(k.Uses, use{Number: k.Next, At: at})
	k.Next = number + 1
}

// isInGrace reports whether a used refresh token still works. A code, which is number 0, never does.
func (k key) isInGrace(number int, now time.Time) bool {
	for _, u := range slices.Backward(k.Uses) {
		if u.Number <= number {
			return number > 0 && now.Sub(u.At) < renewalGrace
		}
	}
	return false
}

// RenewGrant lets a refresh token be used again for an hour, which records nothing. Any
// other repeat means that someone else may have a copy, so it revokes the grant.
func (s store[S]) RenewGrant(ctx context.Context, r keystore.Renewal) (keystore.Key, error) {
	grant, err := s.write(ctx, r.ID, func(list List, now time.Time) (Event, error) {
		switch grant, err := list.usable(r.ID, now); {
		case err != nil:
			return nil, err
		case r.Number >= grant.Next: // it is higher when the store has gone back in time
			return &keyRedeemedV2{keyRedeemed{ID: r.ID, Number: r.Number, Expires: now.Add(grantLifetime)}, r.Holder, list.replacedBy(r, now)}, nil
		case grant.isInGrace(r.Number, now):
			return nil, nil
		}
		return &grantReused{ID: r.ID, Expires: now.Add(reuseNoticeLifetime)}, nil
	})
	if !grant.Reused.IsZero() {
		return grant, errReused
	}
	return grant, err
}

// replacedBy returns the ids of the grants that a renewal ends.
func (l List) replacedBy(r keystore.Renewal, now time.Time) (ids []string) {
	for _, other := range l.alive(now) {
		if r.Replace && other.ID != r.ID && other.Holder != "" && other.Holder == r.Holder {
			ids = append(ids, other.ID)
		}
	}
	return ids
}

// EndGrant leaves a dead grant alone, so that a client cannot remove the owner's notice of a reuse.
func (s store[S]) EndGrant(ctx context.Context, id string) error {
	_, err := s.write(ctx, id, func(list List, now time.Time) (Event, error) {
		if k := list.find(id); k == nil || !k.isAlive(now) {
			return nil, nil
		}
		return &keyRevoked{ID: id}, nil
	})
	return err
}
