//go:build js && wasm

package durable

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"syscall/js"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

// partSize keeps every row well under a Durable Object's limit of 2 MB, which
// a menu's record or a checkpoint can pass.
const partSize = 1 << 20

// split cuts data into at least one part.
func split(data []byte) [][]byte {
	if len(data) == 0 {
		return [][]byte{nil}
	}
	return slices.Collect(slices.Chunk(data, partSize))
}

// checksum covers a record's fields as well as its data.
func checksum(r kitchen.Record) int64 {
	fields := fmt.Appendf(nil, "%d %d %s %d ", r.Seq, r.At, r.Kind, r.Version)
	return int64(crc32.Update(crc32.ChecksumIEEE(fields), crc32.IEEETable, r.Data))
}

// Read refuses a missing or altered record with kitchen.ErrUnreadable.
func (s *Store) Read(_ context.Context, after int64, limit int) ([]kitchen.Record, error) {
	rows, err := s.db.read("SELECT seq, at, kind, version, size, crc, data FROM records WHERE seq > ? ORDER BY seq LIMIT ?", after, limit)
	if err != nil {
		return nil, err
	}
	records := make([]kitchen.Record, len(rows))
	for i, row := range rows {
		if records[i], err = s.record(row); err != nil {
			return nil, err
		}
		if want := after + int64(i) + 1; records[i].Seq != want {
			return nil, fmt.Errorf("%w: record %d is missing", kitchen.ErrUnreadable, want)
		}
	}
	return records, nil
}

func (s *Store) record(row js.Value) (kitchen.Record, error) {
	r := kitchen.Record{
		Seq:     integer(row.Index(0)),
		At:      integer(row.Index(1)),
		Kind:    row.Index(2).String(),
		Version: int(integer(row.Index(3))),
		Data:    blob(row.Index(6)),
	}
	if int64(len(r.Data)) < integer(row.Index(4)) {
		parts, err := s.db.read("SELECT data FROM record_parts WHERE seq = ? ORDER BY part", r.Seq)
		if err != nil {
			return r, err
		}
		r.Data = appendParts(r.Data, parts)
	}
	if checksum(r) != integer(row.Index(5)) {
		return r, fmt.Errorf("%w: record %d does not match its checksum", kitchen.ErrUnreadable, r.Seq)
	}
	return r, nil
}

func appendParts(data []byte, rows []js.Value) []byte {
	for _, row := range rows {
		data = append(data, blob(row.Index(0))...)
	}
	return data
}

// Append stores all the records or none, and refuses with kitchen.ErrConflict
// unless they follow the last one.
func (s *Store) Append(_ context.Context, records []kitchen.Record) error {
	last, err := s.db.number("SELECT coalesce(max(seq), 0) FROM records")
	if err != nil {
		return err
	}
	var statements []statement
	for i, r := range records {
		if r.Seq != last+int64(i)+1 {
			return kitchen.ErrConflict
		}
		parts := split(r.Data)
		statements = append(statements, statement{"INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?)",
			r.Seq, r.At, r.Kind, r.Version, len(r.Data), checksum(r), bridge.BytesToJS(parts[0])})
		for n, part := range parts[1:] {
			statements = append(statements, statement{"INSERT INTO record_parts VALUES (?, ?, ?)", r.Seq, n + 1, bridge.BytesToJS(part)})
		}
	}
	return s.db.write(statements...)
}

// LoadCheckpoint does not verify the data, which carries a checksum of its own.
func (s *Store) LoadCheckpoint(context.Context) (kitchen.Checkpoint, error) {
	rows, err := s.db.read("SELECT data, seq, version FROM checkpoint ORDER BY part")
	if err != nil || len(rows) == 0 {
		return kitchen.Checkpoint{}, err
	}
	return kitchen.Checkpoint{Seq: integer(rows[0].Index(1)), Version: int(integer(rows[0].Index(2))), Data: appendParts(nil, rows)}, nil
}

// SaveCheckpoint never replaces a newer checkpoint.
func (s *Store) SaveCheckpoint(_ context.Context, c kitchen.Checkpoint) error {
	saved, err := s.db.number("SELECT coalesce(max(seq), 0) FROM checkpoint")
	if err != nil || saved > c.Seq {
		return err
	}
	statements := []statement{{"DELETE FROM checkpoint"}}
	for n, part := range split(c.Data) {
		statements = append(statements, statement{"INSERT INTO checkpoint VALUES (?, ?, ?, ?)", n, c.Seq, c.Version, bridge.BytesToJS(part)})
	}
	return s.db.write(statements...)
}

// Ping writes a row, so that it fails whenever an append would.
func (s *Store) Ping(context.Context) error {
	return s.db.write(statement{"UPDATE tizon SET pings = pings + 1"})
}
