package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"time"
)

// A BackupLine is one record of a journal, as a backup holds it.
type BackupLine struct {
	Seq     int64           `json:"seq"`
	At      *int64          `json:"at"` // a pointer, because 0 is a valid time
	Kind    string          `json:"kind"`
	Version int             `json:"version"`
	Data    json.RawMessage `json:"data"`

	// Total, on the first record, is how many the journal had when the backup began.
	Total int64 `json:"total,omitempty"`
	// CRC covers all the other fields. Backups of the first release have neither.
	CRC *uint32 `json:"crc,omitempty"`
}

// IsRecord reports whether the line has every field that a record needs.
func (l BackupLine) IsRecord() bool {
	return l.Seq != 0 && l.At != nil && l.Kind != "" && l.Version != 0 && len(l.Data) > 0 && l.Data[0] == '{'
}

// IsTornLine reports whether a line is the start of some JSON, as the last line of a
// backup is when a copy or a download broke off.
func IsTornLine(line []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

// Restored answers PUT /api/diario.
type Restored struct {
	Records int   `json:"registros"` // how many this request stored
	Version int64 `json:"version"`
	// Missing is how many of the backup's records the kitchen lacks, if its total is known.
	Missing int64 `json:"faltan,omitempty"`
	// Suspended is how many keys and grants wait for the owner to admit them.
	Suspended int `json:"llaves_suspendidas,omitempty"`
}

// Recovery is the part of a Board that tells of a restore or a rollback.
type Recovery struct {
	Restoring *Restoring `json:"restauracion,omitempty"`
	Loss      *Loss      `json:"perdida,omitempty"`
}

// Restoring is how far an unfinished restore has come. The kitchen takes no change meanwhile.
type Restoring struct {
	Records int64 `json:"registros"`
	Total   int64 `json:"total"`
}

// A Loss is what the store took back by going back in time, in this shift or the one before.
type Loss struct {
	Noticed   time.Time    `json:"detectada"` // the last time, if there were several
	Version   int64        `json:"version"`   // of the journal, once it had noted that
	Tickets   []LostTicket `json:"comandas"`
	MaybeMore bool         `json:"puede_haber_mas,omitempty"`
}

// A LostTicket is one that a Loss took, whole or in part. Its table and time tell
// it from another that got its folio from a process which never saw this one.
type LostTicket struct {
	Folio       int       `json:"folio"`
	Table       string    `json:"mesa"`
	Created     time.Time `json:"creada"`
	OnlyChanges bool      `json:"solo_cambios,omitempty"` // the ticket is there, as it was earlier
}
