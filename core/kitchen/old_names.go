package kitchen

// These forward to package journal until their callers have moved.

import (
	"context"
	"io"

	"github.com/tizon-mcp/tizon/core/journal"
)

type (
	Journal        = journal.Store
	CheckedJournal = journal.CheckedStore
	Record         = journal.Record
	Mark           = journal.Mark
	Checkpoint     = journal.Checkpoint
	RestoreOptions = journal.RestoreOptions
	Restored       = journal.Restored
	CutError       = journal.CutError
)

const (
	RestoreNext    = journal.RestoreNext
	RestoreMissing = journal.RestoreMissing
	RefuseCut      = journal.RefuseCut
	AcceptCut      = journal.AcceptCut
	CodeNotEmpty   = journal.CodeNotEmpty
	CodeRestoring  = journal.CodeRestoring
)

var (
	NewMemoryJournal = journal.NewMemory
	Explain          = journal.Explain
	ErrConflict      = journal.ErrConflict
	ErrUnreadable    = journal.ErrUnreadable
	ErrUnconfirmed   = journal.ErrUnconfirmed
	ErrRolledBack    = journal.ErrRolledBack
)

func (k *Kitchen) Version() int64                             { return k.Journal.Version() }
func (k *Kitchen) IsLatest(v *View) bool                      { return k.Journal.IsLatest(v.Version, v.Digest) }
func (k *Kitchen) Moved(version int64) <-chan struct{}        { return k.Journal.Moved(version) }
func (k *Kitchen) Refresh(ctx context.Context) error          { return k.Journal.Refresh(ctx) }
func (k *Kitchen) Health(ctx context.Context) error           { return k.Journal.Health(ctx) }
func (k *Kitchen) IsUnused(ctx context.Context) (bool, error) { return k.Journal.IsUnused(ctx) }
func (k *Kitchen) Export(ctx context.Context, w io.Writer, after, limit int64) error {
	return k.Journal.Export(ctx, w, after, limit)
}
func (k *Kitchen) RestorePart(ctx context.Context, r io.Reader, o RestoreOptions) (Restored, error) {
	return k.Journal.Restore(ctx, r, o)
}
func (k *Kitchen) EndRestore(ctx context.Context, keepKeys bool) (Restored, error) {
	return k.Journal.EndRestore(ctx, keepKeys)
}
func (k *Kitchen) RevokeKey(ctx context.Context, id string) error { return k.Keys.RevokeKey(ctx, id) }
