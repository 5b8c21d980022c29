package journal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/prose"
)

// Rules are all that a Journal needs to know about the events that it stores. Every
// field is required.
type Rules[S State] struct {
	// NewState returns the state of an empty journal. Reindex is called on it next.
	NewState func() S

	// Decoders has one entry for each kind and version that was ever stored.
	Decoders []Decoder

	// CheckpointVersion rises when the state's JSON changes. Checkpoints of any other
	// version are ignored, and the records are replayed instead.
	CheckpointVersion int

	// Admit makes the checks that every write shares, just before its event is stored.
	Admit func(ctx context.Context, s S, e Event, now time.Time) error

	// SaysAlreadyDone reports whether a refusal is one that a caller gets for repeating a
	// write that succeeded. It is only returned once that write is known to be durable.
	SaysAlreadyDone func(refusal error) bool

	// DefaultSettings is a record, with no number or time, that sets the settings of an
	// empty journal. A journal that has only records of its kind can still take a backup.
	DefaultSettings Record

	// SuspendKeys returns the event that suspends the keys of a backup that is being
	// restored, or nil if there are none. SuspendedKeys counts those that are suspended.
	SuspendKeys   func(s S) Event
	SuspendedKeys func(s S, now time.Time) int

	// CarryOver returns the event that brings to the current state what must outlive a
	// history that the store took back. It returns nil if another process has recorded it.
	CarryOver func(loss Loss, old, current S, now time.Time) Event
}

func (rules *Rules[S]) emptyState() (S, error) {
	s := rules.NewState()
	return s, s.Reindex()
}

// emptyEvent returns nil for a record that only a newer release can read.
func (rules *Rules[S]) emptyEvent(r Record) Event {
	for _, decoders := range [...][]Decoder{rules.Decoders, ownDecoders} {
		if i := slices.IndexFunc(decoders, func(d Decoder) bool { return d.kind == r.Kind && d.version == r.Version }); i >= 0 {
			return decoders[i].newEvent()
		}
	}
	return nil
}

func (rules *Rules[S]) decode(r Record) (Event, error) {
	e := rules.emptyEvent(r)
	if e == nil {
		return nil, fmt.Errorf("%w: record %d has kind %s, version %d, which this release does not know; upgrade Tizón",
			ErrUnreadable, r.Seq, prose.Echo(r.Kind), r.Version)
	}
	if !isRecordable(r.At) {
		return nil, damaged(r, errors.New("its time is out of range"))
	}
	if err := json.Unmarshal(r.Data, e); err != nil {
		return nil, damaged(r, err)
	}
	return e, nil
}

// replay applies a stored record. On an error the state is unchanged.
func (rules *Rules[S]) replay(s S, r Record) error {
	if next := s.position().Seq + 1; r.Seq != next {
		return fmt.Errorf("%w: record %d is missing (found %d in its place)", ErrUnreadable, next, r.Seq)
	}
	e, err := rules.decode(r)
	if err != nil {
		return err
	}
	return apply(s, r, e)
}
