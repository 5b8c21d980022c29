package kitchen

// This file tells package journal about the kitchen's state and events.

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/keys"
	"github.com/tizon-mcp/tizon/core/teach"
)

// An event is a fact about the kitchen. Its apply keeps the promises of journal.State's Apply.
type event interface {
	journal.Event
	apply(s *state, at time.Time) error
}

var rules = journal.Rules[*state]{
	NewState:          func() *state { return &state{Settings: defaultSettings()} },
	Decoders:          slices.Concat(ticketDecoders, stockDecoders, menuDecoders, settingsDecoders, lossDecoders, keys.Decoders),
	CheckpointVersion: 5,

	Admit: func(ctx context.Context, s *state, e journal.Event, now time.Time) error {
		if err := s.Keys.Attribute(ctx, e, now); err != nil {
			return err
		}
		return s.checkSize(e)
	},
	SaysAlreadyDone: func(refusal error) bool {
		code := teach.CodeOf(refusal)
		return code == CodeStale || code == CodeClosed
	},

	// These are defaultSettings. Stored journals hold these very bytes.
	DefaultSettings: journal.Record{Kind: "settings_changed", Version: 1, Data: []byte(`{"zone":"America/Mexico_City","cutoff":"04:00","currency":"MXN"}`)},

	SuspendKeys:   func(s *state) journal.Event { return s.Keys.Suspension() },
	SuspendedKeys: func(s *state, now time.Time) int { return s.Keys.Suspended(now) },
	CarryOver:     carryOver,
}

// Apply implements journal.State. An event's subject is the folio of the ticket that it changed.
func (s *state) Apply(e journal.Event, at time.Time) (folio int, err error) {
	s.changedFolio = 0
	switch e := e.(type) {
	case event:
		err = e.apply(s, at)
	case keys.Event:
		err = s.KeyState().Apply(e, at)
	default:
		err = fmt.Errorf("%T is not an event of a kitchen", e)
	}
	return s.changedFolio, err
}

// RestoreProgress implements journal.State.
func (s *state) RestoreProgress() *journal.RestoreProgress { return &s.Restore }

// KeyState implements keys.JournalState.
func (s *state) KeyState() keys.State { return keys.State{List: &s.Keys, Revoked: &s.Revoked} }

// Rescue is journal.Rescue for the store of a kitchen.
func Rescue(ctx context.Context, damaged journal.Store, w io.Writer) ([]journal.LeftOut, error) {
	return journal.Rescue(ctx, damaged, &rules, w)
}
