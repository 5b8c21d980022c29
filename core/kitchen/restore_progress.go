package kitchen

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// restoreProgress places a backup in the journal: its record n would be the
// journal's record n+Offset. While the journal is too short to hold all Total of
// them the restore is unfinished, and nothing but its next part can be written.
type restoreProgress struct {
	Offset int64 `json:"offset"`
	Total  int64 `json:"total"`
}

func (s *state) restoredRecords() int64 { return s.Seq - s.Restore.Offset }

func (s *state) missingRecords() int64 { return max(0, s.Restore.Total-s.restoredRecords()) }

// checkRestored refuses a kitchen whose restore is unfinished.
func (s *state) checkRestored() error {
	if s.missingRecords() == 0 {
		return nil
	}
	return refuse(CodeRestoring, "La cocina está restaurada a medias: tiene %d de los %d registros de su respaldo. "+
		"Quien la administra debe terminar la restauración en Ajustes, con el mismo respaldo, o quedarse con lo restaurado.", s.restoredRecords(), s.Restore.Total)
}

// hasKeysToSuspend counts expired keys too, since the clock of the process that
// restores need not be that of the one that will serve.
func (s *state) hasKeysToSuspend() bool {
	return slices.ContainsFunc(s.Keys, func(key Key) bool { return !key.Suspended && key.Reused.IsZero() })
}

func (s *state) suspendedKeys(now time.Time) int {
	return len(slices.DeleteFunc(s.liveKeys(now), func(key Key) bool { return !key.Suspended }))
}

// A restoreNote says that the journal, up to the record that carries the note, has
// the first Stored of a backup's Total records.
//
// It is the first field of that record's data, and no record of its own, so that a
// kitchen restored in parts has the same records under the same numbers as its backup.
type restoreNote struct {
	Stored int64 `json:"stored"`
	Total  int64 `json:"total"`
}

const restoreNoteStart = `{"restore":`

// addTo returns a record's data with the note in it.
func (n restoreNote) addTo(data []byte) []byte {
	noted := fmt.Appendf(nil, `%s{"stored":%d,"total":%d}`, restoreNoteStart, n.Stored, n.Total)
	if string(data) != "{}" {
		noted = append(noted, ',')
	}
	return append(noted, data[1:]...)
}

// cutRestoreNote undoes addTo. It returns data as it is when that has no note.
func cutRestoreNote(data []byte) (plain []byte, n restoreNote, found bool) {
	rest, found := bytes.CutPrefix(data, []byte(restoreNoteStart))
	if !found {
		return data, n, false
	}
	end := bytes.IndexByte(rest, '}') + 1
	if json.Unmarshal(rest[:end], &n) != nil {
		return data, n, false
	}
	return append([]byte("{"), bytes.TrimPrefix(rest[end:], []byte(","))...), n, true
}

// followRestore reads the note of the record that has just been applied, if it has one.
func (s *state) followRestore(r Record) {
	if _, n, found := cutRestoreNote(r.Data); found {
		s.Restore = restoreProgress{Offset: r.Seq - n.Stored, Total: n.Total}
	}
}

// restoreEnded says that the owner did without the rest of a backup. The restoreNote
// that it carries is what ends the restore.
type restoreEnded struct{ actor }

func (*restoreEnded) format() format { return format{"restore_ended", 1} }

func (*restoreEnded) apply(*state, time.Time) error { return nil }
