package keys

// A backup, or a store that has gone back in time, may hold a key that was revoked
// later. This file keeps such a key from working again.

import (
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
)

// Suspension returns the event that suspends every key, or nil if none needs it. Expired
// keys count too, since the clock of the process that restores need not be that of the
// one that will serve.
func (l List) Suspension() journal.Event {
	if !slices.ContainsFunc(l, func(k key) bool { return !k.Suspended && k.Reused.IsZero() }) {
		return nil
	}
	return new(keysSuspended)
}

// Suspended counts the keys that wait for the owner to admit them.
func (l List) Suspended(now time.Time) int {
	return len(slices.DeleteFunc(l.alive(now), func(k key) bool { return !k.Suspended }))
}

// Lost is what a lost history knew of keys, and the current one does not. It is part
// of the record of that loss.
type Lost struct {
	Revoked  []string      `json:"revoked,omitempty"`
	Redeemed []keyRedeemed `json:"redeemed,omitempty"` // so that a used link or refresh token stays used
}

// LostSince compares the keys with those of a history that the store took back.
func (s State) LostSince(old State, now time.Time) Lost {
	lost := Lost{Revoked: slices.DeleteFunc(slices.Clone(*old.Revoked), func(id string) bool { return slices.Contains(*s.Revoked, id) })}
	for _, k := range old.List.alive(now) {
		if last := k.Next - 1; s.List.hasUnused(k.ID, last) {
			lost.Redeemed = append(lost.Redeemed, keyRedeemed{ID: k.ID, Number: last, Expires: k.Expires})
		}
	}
	return lost
}

// Recover revokes and uses up again what a lost history did.
func (s State) Recover(lost Lost, at time.Time) {
	s.revoke(lost.Revoked...)
	for _, redeemed := range lost.Redeemed {
		if s.List.hasUnused(redeemed.ID, redeemed.Number) {
			_ = redeemed.apply(s, at) // it fails only for a key that the list lacks
		}
	}
}

// hasUnused reports whether the list has a key whose credential with that number is still unused.
func (l List) hasUnused(id string, number int) bool {
	k := l.find(id)
	return k != nil && k.Next <= number
}
