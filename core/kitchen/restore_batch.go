package kitchen

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal/backup"
	"github.com/tizon-mcp/tizon/internal/prose"
)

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

// isAllOf reports whether a kitchen has nothing else, and awaits the rest of no backup.
func (start journalStart) isAllOf(s *state) bool {
	return start.settings == s.Seq && s.missingRecords() == 0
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

// A batch is what a part of a backup adds to the journal.
type batch struct {
	records    []Record // numbered as the journal will have them
	offset     int64    // by how much that exceeds the backup's own numbers
	fromBackup int      // how many of them the part brought
}

// batchFor returns the records of a part that the journal lacks.
func (k *Kitchen) batchFor(ctx context.Context, s *state, part backup.File, mode RestoreMode, now time.Time) (batch, error) {
	start, err := k.readStart(ctx, s)
	if err != nil {
		return batch{}, err
	}
	b, rest := batch{offset: max(start.offset, s.Restore.Offset)}, part.Records
	switch unused := start.isAllOf(s); {
	case mode == RestoreFirst && !unused:
		return batch{}, notEmpty(s)
	case unused && s.Seq > 0 && (mode == RestoreFirst || rest[0].Seq == 1):
		b.offset = s.Seq + 1
		b.records = []Record{{Seq: b.offset, At: now.UnixMilli(), Kind: settingsKind, Version: 1, Data: []byte(restoreMark)}}
	case mode == RestoreMissing:
		repeated := 0
		for repeated < len(rest) && rest[repeated].Seq >= 1 && rest[repeated].Seq <= s.Seq-b.offset {
			repeated++
		}
		if err := k.checkStored(ctx, s, rest[:repeated], start.offset, b.offset); err != nil {
			return batch{}, err
		}
		rest = rest[repeated:]
	}
	for _, r := range rest {
		r.Seq += b.offset
		b.records = append(b.records, portable(Record(r)))
	}
	b.fromBackup = len(rest)
	return b, nil
}

// checkStored refuses a journal that does not have these records of a backup, in
// this order. A record that suspends keys may follow any part, so the
// offset of each one is only known to be between least and most.
func (k *Kitchen) checkStored(ctx context.Context, s *state, records []backup.Record, least, most int64) error {
	if len(records) == 0 {
		return nil
	}
	after, end := records[0].Seq+least-1, records[len(records)-1].Seq+most
	for after < end && len(records) > 0 {
		page, err := readRange(ctx, k.journal, after, end-after)
		if err != nil {
			return err
		}
		for _, stored := range page {
			if len(records) > 0 && isSameRecord(portable(stored), portable(Record(records[0]))) {
				records = records[1:]
			}
		}
		after += int64(len(page))
	}
	if len(records) > 0 {
		return notEmpty(s)
	}
	return nil
}

// isSameRecord ignores their numbers.
func isSameRecord(a, b Record) bool {
	return a.At == b.At && a.Kind == b.Kind && a.Version == b.Version && bytes.Equal(a.Data, b.Data)
}

func notEmpty(s *state) error {
	if s.missingRecords() > 0 {
		return refuse(CodeNotEmpty, "La cocina ya tiene %d registros, de una restauración a medias que espera %d en total. "+
			"Solo la termina ese mismo respaldo, desde Ajustes o con ?reanudar=1. Otro respaldo va en una cocina nueva.", s.restoredRecords(), s.Restore.Total)
	}
	return refuse(CodeNotEmpty, "La cocina ya tiene %d registros. Un respaldo solo se restaura en una cocina nueva, sin carta, comandas ni llaves.", s.Seq)
}

// appendBatch stores a batch once all of it has replayed on a copy of the state.
// The record that suspends its keys, and the note of how far the restore has come,
// are in the same append, so no process ever sees the batch without them.
func (k *Kitchen) appendBatch(ctx context.Context, b batch, options RestoreOptions, now time.Time) (Restored, error) {
	s, records := k.state, b.records
	awaited := s.missingRecords()
	if len(records) == 0 && (awaited == 0 || options.Ending == AwaitRest) {
		// This repeats a request that succeeded, and which may not be durable yet.
		return Restored{Missing: awaited, Suspended: s.suspendedKeys(now)}, k.confirm(ctx, s.mark())
	}
	stillAwaited := max(0, awaited-int64(len(records)))
	stored := s.Seq + int64(len(records)) - b.offset
	total := max(options.Total, stored+stillAwaited)
	note := restoreNote{Stored: stored, Total: total}
	if options.Ending == AcceptCut {
		note.Total = stored
	}
	if len(records) > 0 && note.Total-stored != stillAwaited {
		last := &records[len(records)-1]
		last.Data = note.addTo(last.Data)
	}
	next, err := s.replayOnCopy(records, b.offset)
	if err != nil {
		return Restored{}, err
	}
	if stored < total && options.Ending == RefuseCut {
		return Restored{}, CutError{stored, total}
	}

	var own []event
	if len(records) == 0 {
		own = append(own, &restoreEnded{})
	}
	if !options.KeepKeys && next.hasKeysToSuspend() {
		own = append(own, &keysSuspended{})
	}
	added, err := next.applyWithNote(own, note, now)
	if err != nil {
		return Restored{}, err
	}
	restored := Restored{Records: b.fromBackup, Missing: total - stored, Suspended: next.suspendedKeys(now)}
	return restored, k.appendRestored(ctx, append(records, added...), next)
}

// applyWithNote applies events that a restore adds to a backup's, and returns their
// records. Each carries the note, since it changes the offset of the next part.
func (s *state) applyWithNote(events []event, note restoreNote, now time.Time) ([]Record, error) {
	var records []Record
	for _, e := range events {
		r, err := encode(e, s.Seq+1, now)
		if err != nil {
			return nil, err
		}
		r.Data = note.addTo(r.Data)
		if err := s.apply(r, e); err != nil {
			return nil, err
		}
		records = append(records, r)
	}
	return records, nil
}

// appendRestored stores the records, and next, which they lead to, takes the state's place.
func (k *Kitchen) appendRestored(ctx context.Context, records []Record, next *state) error {
	err := k.appendRecords(ctx, records)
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
	next.trail = slices.Clone(s.trail)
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
