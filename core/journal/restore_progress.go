package journal

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/tizon-mcp/tizon/core/teach"
)

// RestoreProgress places a backup in the journal: the backup's record n is the
// journal's record n+Offset. While the journal is too short to hold all Total of
// them the restore is unfinished, and nothing but its next part can be written.
type RestoreProgress struct {
	Offset int64 `json:"offset"`
	Total  int64 `json:"total"`
}

// follow reads the note of a record that has just been applied, if it has one.
func (p *RestoreProgress) follow(r Record) {
	if _, n, found := cutRestoreNote(r.Data); found {
		*p = RestoreProgress{Offset: r.Seq - n.Stored, Total: n.Total}
	}
}

// UnfinishedRestore returns how many of a backup's records the state has, and how many
// there are. Both are 0 unless a restore is unfinished.
func UnfinishedRestore(s State) (stored, total int64) {
	p := s.RestoreProgress()
	if stored := s.position().Seq - p.Offset; stored < p.Total {
		return stored, p.Total
	}
	return 0, 0
}

func missingRecords(s State) int64 {
	stored, total := UnfinishedRestore(s)
	return total - stored
}

// CheckRestored refuses a state whose restore is unfinished, with CodeRestoring.
func CheckRestored(s State) error {
	stored, total := UnfinishedRestore(s)
	if stored == total {
		return nil
	}
	return teach.Refuse(CodeRestoring,
		"La cocina está restaurada a medias: tiene %d de los %d registros de su respaldo. "+
			"Quien la administra debe terminar la restauración en Ajustes, con el mismo respaldo, o quedarse con lo restaurado.",
		"The kitchen is half restored: it has %d of its backup's %d records. "+
			"Whoever runs it must finish the restore under Settings, with the same backup, or keep what was restored.", stored, total)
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

// restoreEnded says that the owner did without the rest of a backup. It changes nothing
// by itself: the restoreNote that its record carries is what ends the restore.
type restoreEnded struct{ Actor }

func (*restoreEnded) Format() (string, int) { return "restore_ended", 1 }

// ownDecoders are for the events that this package writes.
var ownDecoders = Decoders(func() Event { return new(restoreEnded) })
