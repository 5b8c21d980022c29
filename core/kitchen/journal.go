package kitchen

import (
	"context"
	"errors"
)

// A Record is one event as a journal stores it.
type Record struct {
	Seq     int64  // 1, 2, 3… without gaps
	At      int64  // UTC milliseconds
	Kind    string // which event Data holds
	Version int    // the version of that kind's format
	Data    []byte // JSON, returned byte for byte
}

// A Checkpoint is the state after the records up to Seq. It only saves time:
// a kitchen that cannot use one replays the journal instead.
type Checkpoint struct {
	Seq     int64 // 0 when there is none
	Version int
	Data    []byte
}

// A Journal holds one kitchen's records. Appending at an expected sequence
// number is the only concurrency control that a kitchen needs, however many
// processes share the journal. Package journaltest checks an implementation.
type Journal interface {
	// Read returns, in order, up to limit records that follow after.
	// It returns fewer only when there are no more.
	Read(ctx context.Context, after int64, limit int) ([]Record, error)

	// Append stores all the records or none, and returns once they are
	// durable. It returns ErrConflict unless the first one follows the
	// journal's last, and may return a *Refusal, such as a quota's. After any
	// other error the outcome is unknown.
	Append(ctx context.Context, records []Record) error

	// LoadCheckpoint returns the newest checkpoint, or the zero value.
	LoadCheckpoint(ctx context.Context) (Checkpoint, error)

	// SaveCheckpoint keeps c unless a newer checkpoint is stored. One of an
	// earlier Version should give way, whatever its Seq.
	SaveCheckpoint(ctx context.Context, c Checkpoint) error

	// Ping returns nil while the store can be read and written.
	Ping(ctx context.Context) error
}

var (
	// ErrConflict means that another writer appended first.
	ErrConflict = errors.New("the journal has moved")

	// ErrUnconfirmed marks a write that the store may or may not have kept.
	ErrUnconfirmed = errors.New("the store did not confirm the write")

	// ErrUnreadable marks a journal that is damaged, or that a newer release wrote.
	ErrUnreadable = errors.New("the journal cannot be read")
)
