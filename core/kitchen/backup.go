package kitchen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/tizon-mcp/tizon/core/internal/backup"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// Export writes, as JSON Lines, up to limit records that follow after. It
// stops at the journal's end as it was when called, and fails with
// ErrUnreadable rather than write a backup that could not be restored.
func (k *Kitchen) Export(ctx context.Context, w io.Writer, after, limit int64) error {
	if err := k.Refresh(ctx); err != nil {
		return err
	}
	last := k.head.Load().mark
	end := after + min(limit, last.Seq-after)
	for after < end {
		records, err := k.journal.Read(ctx, after, int(min(end-after, readPage)))
		if err != nil {
			return fmt.Errorf("reading the journal: %w", err)
		}
		if len(records) == 0 || records[len(records)-1].Seq != after+int64(len(records)) {
			return fmt.Errorf("%w: a record after %d is missing", ErrUnreadable, after)
		}
		for _, r := range records {
			if _, err := decode(r); err != nil {
				return err
			}
			if err := backup.Write(w, backup.Record(r)); err != nil {
				return err
			}
		}
		after += int64(len(records))
	}
	if k.checked == nil {
		return nil
	}
	// If the store went back in time meanwhile, the pages may be of two histories.
	_, err := k.checked.ReadAfter(ctx, last, 0)
	return err
}

// Restore reads what Export wrote into an empty kitchen, and returns the
// number of records. It refuses a kitchen that has any, and a backup with any
// line that it cannot replay; then nothing is stored.
func (k *Kitchen) Restore(ctx context.Context, file io.Reader) (int, error) {
	return k.restore(ctx, file, true)
}

// RestoreMore is Restore for the next part of a backup that comes in parts:
// its first record must follow the kitchen's last.
func (k *Kitchen) RestoreMore(ctx context.Context, part io.Reader) (int, error) {
	return k.restore(ctx, part, false)
}

func (k *Kitchen) restore(ctx context.Context, file io.Reader, mustBeEmpty bool) (int, error) {
	lines, err := backup.Read(file)
	if problem, ok := errors.AsType[backup.FormatError](err); ok {
		return 0, refuse(CodeBadBackup, "%s", problem)
	}
	if err != nil {
		return 0, err
	}
	records := make([]Record, len(lines))
	for i, line := range lines {
		records[i] = Record(line)
	}
	err = k.read(ctx, func(s *state, _ time.Time) error {
		if mustBeEmpty && s.Seq > 0 {
			return refuse(CodeNotEmpty, "La cocina ya tiene %d registros. Un respaldo solo se restaura en una cocina vacía.", s.Seq)
		}
		return k.appendRestored(ctx, records)
	})
	if err != nil {
		return 0, err
	}
	return len(records), nil
}

// appendRestored stores the records once all of them have replayed on a copy
// of the state, which then takes its place.
func (k *Kitchen) appendRestored(ctx context.Context, records []Record) error {
	next, err := k.state.replayOnCopy(records)
	if err != nil {
		return err
	}
	err = k.appendRecords(ctx, records)
	if errors.Is(err, ErrConflict) {
		return refuse(CodeNotEmpty, "Alguien escribió en la cocina durante la restauración. No se restauró nada.")
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
	}
	k.state = next
	for _, r := range records {
		k.checkpoints.add(r)
	}
	k.announce()
	k.checkpointIfDue(ctx)
	return nil
}

// replayOnCopy returns the state that would follow from a backup's records,
// and leaves s alone.
func (s *state) replayOnCopy(records []Record) (*state, error) {
	data, err := encodeCheckpoint(s)
	if err != nil {
		return nil, err
	}
	next, err := decodeCheckpoint(data)
	if err != nil {
		return nil, err
	}
	for _, r := range records {
		if r.Seq != next.Seq+1 {
			return nil, refuse(CodeBadBackup, "Toca el registro %d y el respaldo trae el %d: le faltan líneas, o las repite.", next.Seq+1, r.Seq)
		}
		if decoderOf(r) == nil {
			return nil, refuse(CodeBadBackup, "El registro %d (%s, versión %d) es de un Tizón más nuevo: actualízalo.", r.Seq, prose.Echo(r.Kind), r.Version)
		}
		if err := next.replay(r); err != nil {
			return nil, refuse(CodeBadBackup, "El registro %d del respaldo está dañado (%v).", r.Seq, err)
		}
	}
	return next, nil
}
