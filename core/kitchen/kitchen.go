// Package kitchen holds a restaurant kitchen's rules.
//
// A command checks the rules against the current state and yields at most one event.
// Package journal stores that event, and the state is the events applied in order. The
// package starts no goroutine and sets no timer, so it behaves the same natively, in a
// browser and in a Durable Object.
//
// A method that the rules turn down returns a *teach.Refusal and changes nothing.
// Any other error is the store's, and journal.Explain words it for a caller.
package kitchen

import (
	"context"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/keys"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
)

// Options configures a Kitchen. The zero value suits a real one.
type Options struct {
	Now        func() time.Time // the clock; time.Now when nil
	FirstFolio int              // the lowest folio to hand out; 1 when zero

	Earlier Invention // gives a demo a past

	// Progress reports on the replay of a long journal, as in journal.Options.
	Progress func(records int64) error

	// Lost is called when the kitchen has reloaded because its store went back in
	// time. It must not call the kitchen.
	Lost func(Loss)
}

// An Invention makes up the closed tickets of a shift that lies some days before the kitchen's first.
type Invention func(shift Shift, daysBefore int) []*Ticket

// A Kitchen has a method for each command and view. It is safe for concurrent use, and
// any number of Kitchens may share one store: every call first reads what the others wrote.
type Kitchen struct {
	Journal *journal.Journal[*state] // for versions, health, backups and restores
	Keys    keystore.Store           // who may get in; they are records of the same journal

	options Options
}

// Open reads a store's journal. It returns journal.ErrUnreadable for a damaged or newer
// one. Without Options.Progress it writes nothing.
func Open(ctx context.Context, store journal.Store, options Options) (*Kitchen, error) {
	journalOptions := journal.Options[*state]{Now: options.Now, Progress: options.Progress}
	if options.Lost != nil {
		journalOptions.Lost = func(loss journal.Loss, old, current *state) { options.Lost(describeLoss(loss, old, current)) }
	}
	j, err := journal.Open(ctx, store, &rules, journalOptions)
	if err != nil {
		return nil, err
	}
	return &Kitchen{Journal: j, Keys: keys.NewStore(j), options: options}, nil
}

// IsDemo reports whether the kitchen's tickets are invented.
func (k *Kitchen) IsDemo() bool { return k.options.Earlier != nil }

// A decision checks one command against the state. It returns the event to record, or nil
// when there is nothing to change. It runs again if another process wrote first.
type decision func(s *state, now time.Time) (event, error)

// command records what decide yields. It then calls answer, unless that is nil, with the resulting state.
func (k *Kitchen) command(ctx context.Context, decide decision, answer func(s *state, now time.Time)) error {
	return k.Journal.Write(ctx, func(s *state, now time.Time) (journal.Event, error) { return decide(s, now) }, answer)
}

// valueOrError drops what a command had gathered before it failed.
func valueOrError[T any](value T, err error) (T, error) {
	if err != nil {
		var zero T
		return zero, err
	}
	return value, nil
}
