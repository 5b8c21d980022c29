package store

import (
	"errors"
	"fmt"

	"github.com/tizon-mcp/tizon/core/journal"
)

// formatVersion numbers the layout of the tables. Records and checkpoints carry versions of their own.
const formatVersion = 1

// rowOverhead is about what a record takes in a database besides its data, in bytes.
const rowOverhead = 100

// shapeQueries fail unless the tables have every column of this format.
var shapeQueries = [...]string{
	`SELECT kitchen, seq, at, kind, version, crc, data FROM tizon_records LIMIT 0`,
	`SELECT kitchen, seq, version, crc, data FROM tizon_checkpoints LIMIT 0`,
}

var errNoStore = errors.New("it holds no kitchen: check --db")

// An unreadableError is a journal.ErrUnreadable in words of its own.
type unreadableError string

func (e unreadableError) Error() string { return string(e) }
func (unreadableError) Unwrap() error   { return journal.ErrUnreadable }

func damaged(format string, args ...any) error {
	return unreadableError("it is damaged (" + fmt.Sprintf(format, args...) +
		") and was left as it is: keep it, and restore a backup into a new database with `tizon import`")
}

// checkVersion refuses every format version but the one that this build writes.
func checkVersion(version int64) error {
	switch {
	case version > formatVersion:
		return unreadableError(fmt.Sprintf("a newer Tizón wrote it (format %d; this one reads format %d) "+
			"and it was left as it is: upgrade tizon", version, formatVersion))
	case version < formatVersion:
		return damaged("its format version is %d", version)
	}
	return nil
}

// A row is a record as it was stored.
type row struct {
	journal.Record
	crc int64
}

// verify returns the records of rows, which must be intact and follow after without gaps.
func verify(rows []row, after int64) ([]journal.Record, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	records := make([]journal.Record, len(rows))
	for i, r := range rows {
		if want := after + 1 + int64(i); r.Seq != want {
			return nil, damaged("record %d is missing", want)
		}
		if r.crc != recordCRC(r.Record) {
			return nil, damaged("record %d fails its checksum", r.Seq)
		}
		records[i] = r.Record
	}
	return records, nil
}

// A checkpointRow is a checkpoint as it was stored, or zero, with the number of the kitchen's last record.
type checkpointRow struct {
	journal.Checkpoint
	crc  int64
	last int64
}

func (c checkpointRow) verify() (journal.Checkpoint, error) {
	if c.crc != checkpointCRC(c.Checkpoint) {
		return journal.Checkpoint{}, nil
	}
	if c.Seq > c.last {
		return journal.Checkpoint{}, damaged("its records end at %d, but once reached %d", c.last, c.Seq)
	}
	return c.Checkpoint, nil
}

func recordCRC(r journal.Record) int64 { return int64(r.Mark().CRC) }

func checkpointCRC(c journal.Checkpoint) int64 {
	return recordCRC(journal.Record{Seq: c.Seq, Version: c.Version, Data: c.Data})
}

// notNull keeps a driver from storing empty data as NULL.
func notNull(data []byte) []byte {
	if data == nil {
		return []byte{}
	}
	return data
}
