package kitchen

// A kitchen recovers its past in two ways. A restore brings a backup into a new
// journal (restore.go). After a rollback, the store has an earlier history than the
// process had seen (rollback.go and loss.go). This file has what both leave in the state.

import (
	"slices"
	"time"
)

// revokedKept is how many ids of revoked keys a state remembers.
const revokedKept = 1000

// recoveryState is the part of the state that is about restores and rollbacks.
type recoveryState struct {
	Restore restoreProgress `json:"restore,omitzero"`
	Losses  []notedLoss     `json:"losses,omitempty"`  // oldest first
	Revoked []string        `json:"revoked,omitempty"` // the ids of the keys that were last revoked, oldest first

	trail    []trailEntry // the latest records since the checkpoint, oldest first
	putFolio int          // of the ticket that the record being applied has put
}

// recoveryEvents are the formats of the records about restores and rollbacks.
var recoveryEvents = []func() event{
	func() event { return new(restoreEnded) },
	func() event { return new(historyLost) },
}

// Recovery is what screens must say about a restore or a rollback.
type Recovery struct {
	// Restored and Total count a backup's records while its restore is unfinished.
	Restored, Total int64

	// Loss is nil unless the store went back in time in this shift or the one before.
	Loss *RecentLoss
}

// IsRestoring reports whether a restore is unfinished.
func (r Recovery) IsRestoring() bool { return r.Restored < r.Total }

func (s *state) recovery(now time.Time) Recovery {
	r := Recovery{Loss: s.recentLoss(now)}
	if s.missingRecords() > 0 {
		r.Restored, r.Total = s.restoredRecords(), s.Restore.Total
	}
	return r
}

// addToTrail remembers of the record that has just been applied what a rollback could take away.
func (s *state) addToTrail(mark Mark, e event) {
	s.trail = append(s.trail[max(0, len(s.trail)+1-trailKept):], trailEntry{mark, s.putFolio})
	s.putFolio = 0
	if ids := revokedBy(e); len(ids) > 0 {
		s.Revoked = append(s.Revoked, ids...)
		s.Revoked = s.Revoked[max(0, len(s.Revoked)-revokedKept):]
	}
}

// revokedBy returns the ids of the keys that an event ends for good.
func revokedBy(e event) []string {
	switch e := e.(type) {
	case *keyRevoked:
		return []string{e.ID}
	case *grantReused:
		return []string{e.ID}
	case *keyRedeemedV2:
		return e.Replaces
	case *historyLost:
		return e.Revoked
	}
	return nil
}

// checkKeyRecovered refuses a key that is alive in the state, but perhaps only because
// the state lacks its revocation. That may be in the rest of an unfinished restore,
// or in a lost history of which the store has not yet taken note. The lock must be held.
func (k *Kitchen) checkKeyRecovered(id string) error {
	if slices.ContainsFunc(k.lostStates, func(old *state) bool { return slices.Contains(old.Revoked, id) }) {
		return errDeadKey
	}
	return k.state.checkRestored()
}
