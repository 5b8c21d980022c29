package kitchen

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/internal/backup"
	"github.com/tizon-mcp/tizon/internal/prose"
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

// Restored is what a restore did.
type Restored struct {
	Records int   // how many it stored
	Missing int64 // how many more the backup's first line announces, if this part has that line
}

// Restore is RestorePart for a whole backup, and returns the number of records.
func (k *Kitchen) Restore(ctx context.Context, file io.Reader) (int, error) {
	restored, err := k.RestorePart(ctx, file, RestoreFirst)
	return restored.Records, err
}

// RestoreMore is RestorePart for the part that follows the kitchen's last record.
func (k *Kitchen) RestoreMore(ctx context.Context, part io.Reader) (int, error) {
	restored, err := k.RestorePart(ctx, part, RestoreNext)
	return restored.Records, err
}

// RestorePart stores what Export wrote, all of it or none. It refuses a kitchen
// that holds more than the mode allows, and any line that has changed or that it
// cannot replay.
func (k *Kitchen) RestorePart(ctx context.Context, part io.Reader, mode RestoreMode) (Restored, error) {
	file, err := backup.Read(part)
	if problem, ok := errors.AsType[backup.FormatError](err); ok {
		return Restored{}, refuse(CodeBadBackup, "%s", problem)
	}
	if err != nil {
		return Restored{}, err
	}
	restored := Restored{Records: len(file.Records), Missing: file.Missing}
	err = k.read(ctx, func(s *state, now time.Time) error {
		start, err := k.readStart(ctx, s)
		if err != nil {
			return err
		}
		unused := start.settings == s.Seq
		switch {
		case mode == RestoreFirst && !unused:
			return notEmpty(s)
		case unused && s.Seq > 0 && (mode == RestoreFirst || file.Records[0].Seq == 1):
			mark := Record{Seq: s.Seq + 1, At: now.UnixMilli(), Kind: settingsKind, Version: 1, Data: []byte(restoreMark)}
			return k.appendRestored(ctx, slices.Insert(renumbered(file, mark.Seq), 0, mark), mark.Seq)
		}
		records := renumbered(file, start.offset)
		if mode == RestoreMissing {
			records, err = k.withoutStored(ctx, s, records)
		}
		if err != nil {
			return err
		}
		restored.Records = len(records)
		if len(records) == 0 {
			return k.confirm(ctx, s.mark()) // the first attempt may not be durable yet
		}
		return k.appendRestored(ctx, records, start.offset)
	})
	return valueOrError(restored, err)
}

// IsUnused reports whether the kitchen holds nothing but settings, and so can
// take a backup.
func (k *Kitchen) IsUnused(ctx context.Context) (bool, error) {
	var unused bool
	err := k.read(ctx, func(s *state, _ time.Time) error {
		start, err := k.readStart(ctx, s)
		unused = start.settings == s.Seq
		return err
	})
	return valueOrError(unused, err)
}

// A journal cannot take back the settings that a new kitchen was started with, so
// a backup is stored after them. In between goes a record with the data
// restoreMark. It returns to the default settings, from which every backup
// starts, and tells later parts by how much their numbers are offset. Export
// writes it as firstSettings, since the offset is true only of this journal.
const (
	settingsKind  = "settings_changed"
	firstSettings = `{"zone":"America/Mexico_City","cutoff":"04:00","currency":"MXN"}`
	restoreMark   = `{"zone":"America/Mexico_City","cutoff":"04:00","currency":"MXN","restore_follows":true}`
)

// journalStart describes the records of settings with which a journal starts.
type journalStart struct {
	settings int64 // how many there are
	offset   int64 // the number of the last restoreMark among them, or 0
}

func (k *Kitchen) readStart(ctx context.Context, s *state) (journalStart, error) {
	var start journalStart
	for start.settings < s.Seq {
		next, err := readRange(ctx, k.journal, start.settings, 1)
		if err != nil {
			return journalStart{}, err
		}
		if next[0].Kind != settingsKind {
			break
		}
		start.settings++
		if string(next[0].Data) == restoreMark {
			start.offset = start.settings
		}
	}
	return start, nil
}

func renumbered(file backup.File, offset int64) []Record {
	records := make([]Record, len(file.Records))
	for i, r := range file.Records {
		records[i] = Record(r)
		records[i].Seq += offset
	}
	return records
}

// withoutStored drops the leading records that the journal already has. It
// refuses a journal that has other records under their numbers.
func (k *Kitchen) withoutStored(ctx context.Context, s *state, records []Record) ([]Record, error) {
	for len(records) > 0 && records[0].Seq >= 1 && records[0].Seq <= s.Seq {
		after := records[0].Seq - 1
		stored, err := readRange(ctx, k.journal, after, min(s.Seq-after, int64(len(records))))
		if err != nil {
			return nil, err
		}
		if !slices.EqualFunc(stored, records[:len(stored)], isSameRecord) {
			return nil, notEmpty(s)
		}
		records = records[len(stored):]
	}
	return records, nil
}

func isSameRecord(a, b Record) bool {
	return a.Seq == b.Seq && a.At == b.At && a.Kind == b.Kind && a.Version == b.Version && bytes.Equal(a.Data, b.Data)
}

func notEmpty(s *state) error {
	return refuse(CodeNotEmpty, "La cocina ya tiene %d registros. Un respaldo solo se restaura en una cocina nueva, sin carta, comandas ni llaves.", s.Seq)
}

// appendRestored stores the records once all of them have replayed on a copy
// of the state, which then takes its place.
func (k *Kitchen) appendRestored(ctx context.Context, records []Record, offset int64) error {
	next, err := k.state.replayOnCopy(records, offset)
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
// and leaves s alone. A refusal numbers them as the backup did, without offset.
func (s *state) replayOnCopy(records []Record, offset int64) (*state, error) {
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
			return nil, refuse(CodeBadBackup, "Toca el registro %d y el respaldo trae el %d: le faltan líneas, o las repite.", next.Seq+1-offset, r.Seq-offset)
		}
		if decoderOf(r) == nil {
			return nil, refuse(CodeBadBackup, "El registro %d (%s, versión %d) es de un Tizón más nuevo: actualízalo.", r.Seq-offset, prose.Echo(r.Kind), r.Version)
		}
		if err := next.replay(r); err != nil {
			return nil, refuse(CodeBadBackup, "El registro %d del respaldo está dañado (%v).", r.Seq-offset, err)
		}
	}
	return next, nil
}
