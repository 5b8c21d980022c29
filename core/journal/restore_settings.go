package journal

// A host gives a new kitchen its settings, such as those of --tz, before anyone can bring
// a backup. Records cannot be taken back, so the backup is stored after those settings.
//
// In between goes a reset: Rules.DefaultSettings with the field restore_follows. It returns
// to the settings from which every backup starts. Its number also tells later parts by how
// much their own numbers are offset. Export leaves the field out, since that offset is
// true only of this journal.

import (
	"bytes"
	"context"
	"slices"
	"time"
)

// resetEnding replaces the closing brace of the default settings' JSON.
const resetEnding = `,"restore_follows":true}`

func (rules *Rules[S]) settingsReset(seq int64, now time.Time) Record {
	r := rules.DefaultSettings
	r.Seq, r.At, r.Data = seq, now.UnixMilli(), slices.Concat(r.Data[:len(r.Data)-1], []byte(resetEnding))
	return r
}

func (rules *Rules[S]) isSettingsReset(r Record) bool {
	settings, found := bytes.CutSuffix(r.Data, []byte(resetEnding))
	defaults := rules.DefaultSettings.Data
	return found && bytes.Equal(settings, defaults[:len(defaults)-1])
}

// journalStart describes the records of settings with which a journal starts.
type journalStart struct {
	settings int64 // how many there are
	offset   int64 // the number of the last reset among them, or 0
}

// isAllOf reports whether a state has no other record, and awaits the rest of no backup.
func (start journalStart) isAllOf(s State) bool {
	return start.settings == s.position().Seq && missingRecords(s) == 0
}

func (rules *Rules[S]) readStart(ctx context.Context, store *connection, s S) (journalStart, error) {
	var start journalStart
	for start.settings < s.position().Seq {
		next, err := store.readRange(ctx, start.settings, 1)
		if err != nil {
			return journalStart{}, err
		}
		if next[0].Kind != rules.DefaultSettings.Kind {
			break
		}
		start.settings++
		if rules.isSettingsReset(next[0]) {
			start.offset = start.settings
		}
	}
	return start, nil
}
