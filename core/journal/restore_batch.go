package journal

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal/backup"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// A batch is what one part of a backup adds to the journal, in a single append.
type batch[S State] struct {
	rules   *Rules[S]
	store   *connection
	options RestoreOptions
	before  S // the journal's state, which a batch leaves alone
	now     time.Time

	records    []Record // numbered as the journal will have them
	offset     int64    // by how much that exceeds the backup's own numbers
	fromBackup int      // how many of them the part brought
}

// take adds those of a part's records that the journal lacks.
func (b *batch[S]) take(ctx context.Context, part []backup.Record) error {
	start, err := b.rules.readStart(ctx, b.store, b.before)
	if err != nil {
		return err
	}
	b.offset = max(b.offset, start.offset)
	mode, last := b.options.Mode, b.before.position().Seq
	switch unused := start.isAllOf(b.before); {
	case mode == RestoreFirst && !unused:
		return notEmpty(b.before)
	case unused && last > 0 && (mode == RestoreFirst || part[0].Seq == 1):
		b.offset = last + 1
		b.records = []Record{b.rules.settingsReset(b.offset, b.now)}
	case mode == RestoreMissing:
		repeated := 0
		for repeated < len(part) && part[repeated].Seq >= 1 && part[repeated].Seq <= last-b.offset {
			repeated++
		}
		if err := b.checkStored(ctx, part[:repeated], start.offset); err != nil {
			return err
		}
		part = part[repeated:]
	}
	for _, r := range part {
		r.Seq += b.offset
		b.records = append(b.records, b.rules.portable(Record(r)))
	}
	b.fromBackup = len(part)
	return nil
}

// checkStored refuses a journal that does not have these records of a backup, in
// this order. A record that suspends keys may follow any part, and moves the later
// ones. So each one's offset is only known to be between the first offset and the batch's.
func (b *batch[S]) checkStored(ctx context.Context, records []backup.Record, firstOffset int64) error {
	if len(records) == 0 {
		return nil
	}
	after, end := records[0].Seq+firstOffset-1, records[len(records)-1].Seq+b.offset
	for after < end && len(records) > 0 {
		page, err := b.store.readRange(ctx, after, end-after)
		if err != nil {
			return err
		}
		for _, stored := range page {
			if len(records) > 0 && isSameRecord(b.rules.portable(stored), b.rules.portable(Record(records[0]))) {
				records = records[1:]
			}
		}
		after += int64(len(page))
	}
	if len(records) > 0 {
		return notEmpty(b.before)
	}
	return nil
}

// isSameRecord ignores their numbers.
func isSameRecord(a, b Record) bool {
	return a.At == b.At && a.Kind == b.Kind && a.Version == b.Version && bytes.Equal(a.Data, b.Data)
}

func notEmpty(s State) error {
	if stored, total := UnfinishedRestore(s); stored < total {
		return teach.Refuse(CodeNotEmpty,
			"La cocina ya tiene %d registros, de una restauración a medias que espera %d en total. "+
				"Solo la termina ese mismo respaldo, desde Ajustes o con ?reanudar=1. Otro respaldo va en una cocina nueva.",
			"The kitchen already has %d records, from an unfinished restore that expects %d in all. "+
				"Only that same backup can finish it, from Settings or with ?reanudar=1. Another backup needs a new kitchen.", stored, total)
	}
	return teach.Refuse(CodeNotEmpty, "La cocina ya tiene %d registros. Un respaldo solo se restaura en una cocina nueva, sin carta, comandas ni llaves.",
		"The kitchen already has %d records. A backup can only be restored into a new kitchen, with no menu, tickets or keys.", s.position().Seq)
}

// complete adds the note of how far the restore has come, and the record that suspends
// the batch's keys. They go in the same append, so no process ever sees the batch without
// them. It returns the state that the batch leads to.
func (b *batch[S]) complete() (next S, restored Restored, err error) {
	stillAwaited := max(0, missingRecords(b.before)-int64(len(b.records)))
	stored := b.before.position().Seq + int64(len(b.records)) - b.offset
	total := max(b.options.Total, stored+stillAwaited)
	note := restoreNote{Stored: stored, Total: total}
	if b.options.Ending == AcceptCut {
		note.Total = stored
	}
	if len(b.records) > 0 && note.Total-stored != stillAwaited {
		last := &b.records[len(b.records)-1]
		last.Data = note.addTo(last.Data)
	}
	if next, err = b.replayOnCopy(); err != nil {
		return next, restored, err
	}
	if stored < total && b.options.Ending == RefuseCut {
		return next, restored, CutError{stored, total}
	}

	var own []Event
	if len(b.records) == 0 {
		own = append(own, &restoreEnded{})
	}
	if suspension := b.rules.SuspendKeys(next); suspension != nil && !b.options.KeepKeys {
		own = append(own, suspension)
	}
	for _, e := range own {
		if err := b.addOwn(next, e, note); err != nil {
			return next, restored, err
		}
	}
	return next, Restored{Records: b.fromBackup, Missing: total - stored, Suspended: b.rules.SuspendedKeys(next, b.now)}, nil
}

// addOwn adds an event that is not the backup's, and applies it to next. Its record
// carries the note, since it changes the offset of the next part.
func (b *batch[S]) addOwn(next S, e Event, note restoreNote) error {
	r, err := encode(e, next.position().Seq+1, b.now)
	if err != nil {
		return err
	}
	r.Data = note.addTo(r.Data)
	b.records = append(b.records, r)
	return apply(next, r, e)
}

// replayOnCopy returns the state that would follow from the batch's records. A refusal
// numbers them as the backup did, without the offset.
func (b *batch[S]) replayOnCopy() (S, error) {
	next := b.rules.NewState()
	data, err := encodeCheckpoint(b.before)
	if err != nil {
		return next, err
	}
	if err := decodeCheckpoint(data, next); err != nil {
		return next, err
	}
	next.position().recent = slices.Clone(b.before.position().recent)
	for _, r := range b.records {
		number, expected := r.Seq-b.offset, next.position().Seq+1-b.offset
		if number != expected {
			return next, teach.Refuse(backup.CodeInvalid, "Toca el registro %d y el respaldo trae el %d: le faltan líneas, o las repite.",
				"Record %d comes next, and the backup has record %d: it lacks lines, or repeats them.", expected, number)
		}
		if b.rules.emptyEvent(r) == nil {
			return next, teach.Refuse(backup.CodeInvalid, "El registro %d (%s, versión %d) es de un Tizón más nuevo: actualízalo.",
				"Record %d (%s, version %d) is from a newer Tizón: upgrade this one.", number, prose.Echo(r.Kind), r.Version)
		}
		if err := b.rules.replay(next, r); err != nil {
			return next, teach.Refuse(backup.CodeInvalid, "El registro %d del respaldo está dañado (%v).", "Record %d of the backup is damaged (%v).", number, err)
		}
	}
	return next, nil
}
