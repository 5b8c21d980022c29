package journal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/tizon-mcp/tizon/core/journal/backup"
	"github.com/tizon-mcp/tizon/core/teach"
)

// The kinds of refusal about restores. A file that is no backup gets backup.CodeInvalid.
const (
	CodeNotEmpty  teach.Code = "cocina_no_vacia"
	CodeRestoring teach.Code = "restauracion_incompleta"
)

// A RestoreMode says what a kitchen may already hold when a backup, or a part of
// one, arrives. In every mode an unused kitchen takes the backup's start.
type RestoreMode int

// The modes.
const (
	RestoreFirst   RestoreMode = iota // nothing
	RestoreNext                       // exactly the parts before this one
	RestoreMissing                    // those, and any of this part's records, which are skipped
)

// An Ending says what to do when a part leaves a backup short of its total.
type Ending int

// The endings.
const (
	AwaitRest Ending = iota // store it, and refuse every command until the rest has come
	RefuseCut               // store nothing
	AcceptCut               // store it, and do without the rest
)

// RestoreOptions say how to take a backup, or a part of one.
type RestoreOptions struct {
	Mode   RestoreMode
	Ending Ending

	// Total is how many records the whole backup has, for a sender that has counted
	// them. Otherwise the backup's first line says, and the oldest backups do not.
	Total int64

	// KeepKeys admits the backup's keys and grants. Otherwise they are suspended,
	// because any of them may have been revoked since the backup was made.
	KeepKeys bool
}

// Restored is what a restore did.
type Restored struct {
	Records   int   // how many of the backup's it stored
	Missing   int64 // how many of the backup's the kitchen still lacks
	Suspended int   // how many keys and grants wait for the owner to admit them
}

// A CutError says that a backup was not restored, because it lacks its last records.
type CutError struct{ Records, Total int64 }

func (e CutError) Error() string {
	return fmt.Sprintf("the backup is cut short: it has %d of its %d records", e.Records, e.Total)
}

// Restore stores a backup that Export wrote, or one part of it: all of that or none.
// It refuses a kitchen that holds more than the mode allows, and any line that has changed
// or that it cannot replay. With RefuseCut it may also return a CutError.
func (j *Journal[S]) Restore(ctx context.Context, part io.Reader, options RestoreOptions) (Restored, error) {
	file, err := backup.Read(part)
	if err != nil {
		return Restored{}, err
	}
	if file.Torn != nil && options.Ending != AcceptCut {
		return Restored{}, teach.Refuse(backup.CodeInvalid,
			"%s Ahí se cortó el archivo. Si no hay una copia entera, --partial o ?parcial=1 restaura las líneas anteriores.",
			"%s The file is cut short there. If there is no whole copy, --partial or ?parcial=1 restores the lines before it.", file.Torn.Detail)
	}
	options.Total = max(options.Total, file.Total)
	return j.restore(ctx, options, func(b *batch[S]) error { return b.take(ctx, file.Records) })
}

// EndRestore does without the rest of an unfinished restore, so that the kitchen
// works with the records that it has. It leaves any other kitchen as it is.
func (j *Journal[S]) EndRestore(ctx context.Context, keepKeys bool) (Restored, error) {
	return j.restore(ctx, RestoreOptions{Ending: AcceptCut, KeepKeys: keepKeys}, func(b *batch[S]) error {
		if b.before.position().Seq == 0 {
			return teach.Refuse(backup.CodeInvalid, "El respaldo está vacío, y la cocina no tiene una restauración a medias.",
				"The backup is empty, and the kitchen has no unfinished restore.")
		}
		return nil
	})
}

// IsUnused reports whether the journal holds nothing but settings, and so can take a backup.
func (j *Journal[S]) IsUnused(ctx context.Context) (unused bool, err error) {
	err = j.Read(ctx, func(s S, _ time.Time) error {
		start, err := j.rules.readStart(ctx, &j.store, s)
		unused = err == nil && start.isAllOf(s)
		return err
	})
	return unused, err
}

// restore stores the batch that fill prepares, once all of it has replayed on a copy of the state.
func (j *Journal[S]) restore(ctx context.Context, options RestoreOptions, fill func(*batch[S]) error) (Restored, error) {
	var restored Restored
	err := j.Read(ctx, func(s S, now time.Time) error {
		b := &batch[S]{rules: j.rules, store: &j.store, options: options, before: s, now: now, offset: s.RestoreProgress().Offset}
		if err := fill(b); err != nil {
			return err
		}
		if awaited := missingRecords(s); len(b.records) == 0 && (awaited == 0 || options.Ending == AwaitRest) {
			// This repeats a request that succeeded, and which may not be durable yet.
			restored = Restored{Missing: awaited, Suspended: j.rules.SuspendedKeys(s, now)}
			return j.store.confirm(ctx, j.replica.mark())
		}
		next, outcome, err := b.complete()
		if err != nil {
			return err
		}
		switch err := j.store.appendAfter(ctx, j.replica.mark(), b.records); {
		case errors.Is(err, ErrConflict):
			return teach.Refuse(CodeNotEmpty, "Alguien escribió en la cocina durante la restauración. No se restauró nada.",
				"Someone wrote to the kitchen during the restore. Nothing was restored.")
		case err != nil:
			return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
		}
		j.replica.state, restored = next, outcome
		j.appended(ctx, b.records...)
		return nil
	})
	if err != nil {
		return Restored{}, err
	}
	return restored, nil
}
