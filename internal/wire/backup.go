package wire

import "encoding/json"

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

// Restored answers PUT /api/diario.
type Restored struct {
	Records int   `json:"registros"` // how many this request stored
	Version int64 `json:"version"`
	// Missing is how many more records the backup's first line announces. It is
	// known only to the request that carries that line.
	Missing int64 `json:"faltan,omitempty"`
}

// Recovery is the part of a Board that tells of a restore or a rollback.
type Recovery struct{}
