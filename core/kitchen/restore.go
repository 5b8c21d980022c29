package kitchen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/tizon-mcp/tizon/core/journal/backup"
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

// Restore is RestorePart for a whole backup, and returns the number of records.
func (k *Kitchen) Restore(ctx context.Context, file io.Reader) (int, error) {
	restored, err := k.RestorePart(ctx, file, RestoreOptions{Ending: RefuseCut})
	return restored.Records, err
}

// RestorePart stores what Export wrote, all of it or none. It refuses a kitchen
// that holds more than the mode allows, and any line that has changed or that it
// cannot replay. With RefuseCut it may also return a CutError.
func (k *Kitchen) RestorePart(ctx context.Context, part io.Reader, options RestoreOptions) (Restored, error) {
	file, err := backup.Read(part)
	if problem, ok := errors.AsType[backup.FormatError](err); ok {
		return Restored{}, refuse(CodeBadBackup, "%s", problem)
	}
	if err != nil {
		return Restored{}, err
	}
	if file.Torn != "" && options.Ending != AcceptCut {
		return Restored{}, refuse(CodeBadBackup, "%s Ahí se cortó el archivo. Si no hay una copia entera, --partial o ?parcial=1 restaura las líneas anteriores.", file.Torn)
	}
	options.Total = max(options.Total, file.Total)
	var restored Restored
	err = k.read(ctx, func(s *state, now time.Time) error {
		b, err := k.batchFor(ctx, s, file, options.Mode, now)
		if err != nil {
			return err
		}
		restored, err = k.appendBatch(ctx, b, options, now)
		return err
	})
	return valueOrError(restored, err)
}

// EndRestore does without the rest of an unfinished restore, so that the kitchen
// works with the records that it has. It leaves any other kitchen as it is.
func (k *Kitchen) EndRestore(ctx context.Context, keepKeys bool) (Restored, error) {
	var restored Restored
	err := k.read(ctx, func(s *state, now time.Time) (err error) {
		if s.Seq == 0 {
			return refuse(CodeBadBackup, "El respaldo está vacío, y la cocina no tiene una restauración a medias.")
		}
		restored, err = k.appendBatch(ctx, batch{offset: s.Restore.Offset}, RestoreOptions{Ending: AcceptCut, KeepKeys: keepKeys}, now)
		return err
	})
	return valueOrError(restored, err)
}

// IsUnused reports whether the kitchen holds nothing but settings, and so can
// take a backup.
func (k *Kitchen) IsUnused(ctx context.Context) (bool, error) {
	var unused bool
	err := k.read(ctx, func(s *state, _ time.Time) error {
		start, err := k.readStart(ctx, s)
		unused = start.isAllOf(s)
		return err
	})
	return valueOrError(unused, err)
}
