//go:build js && wasm

package durable

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/tizon-mcp/tizon/core/journal"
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
func checksum(r journal.Record) int64 {
	fields := fmt.Appendf(nil, "%d %d %s %d ", r.Seq, r.At, r.Kind, r.Version)
	return int64(crc32.Update(crc32.ChecksumIEEE(fields), crc32.IEEETable, r.Data))
}

// Read refuses a missing or altered record with journal.ErrUnreadable.
func (s *Store) Read(_ context.Context, after int64, limit int) ([]journal.Record, error) {
	found, err := s.db.query("SELECT seq, at, kind, version, data, size, crc FROM records WHERE seq > ? ORDER BY seq LIMIT ?", after, limit)
	if err != nil {
		return nil, err
	}
	var records []journal.Record
	for want := after + 1; found.more(); want++ {
		r, err := s.nextRecord(found)
		if err != nil {
			return nil, err
		}
		if r.Seq != want {
			return nil, fmt.Errorf("%w: record %d is missing", journal.ErrUnreadable, want)
		}
		records = append(records, r)
	}
	return records, nil
}

func (s *Store) nextRecord(found *columns) (journal.Record, error) {
	r := journal.Record{Seq: found.integer(), At: found.integer(), Kind: found.text(), Version: int(found.integer()), Data: found.blob()}
	size, crc := found.integer(), found.integer()
	if int64(len(r.Data)) < size {
		parts, err := s.db.query("SELECT data FROM record_parts WHERE seq = ? ORDER BY part", r.Seq)
		if err != nil {
			return r, err
		}
		for parts.more() {
			r.Data = append(r.Data, parts.blob()...)
		}
	}
	if checksum(r) != crc {
		return r, fmt.Errorf("%w: record %d does not match its checksum", journal.ErrUnreadable, r.Seq)
	}
	return r, nil
}

// Append stores all the records or none, and refuses with journal.ErrConflict
// unless they follow the last one.
func (s *Store) Append(_ context.Context, records []journal.Record) error {
	last, err := s.db.number("SELECT coalesce(max(seq), 0) FROM records")
	if err != nil {
		return err
	}
	return s.db.transaction(func() error {
		for i, r := range records {
			if r.Seq != last+int64(i)+1 {
				return journal.ErrConflict
			}
			if err := s.insert(r); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Store) insert(r journal.Record) error {
	parts := split(r.Data)
	err := s.db.exec("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?)",
		r.Seq, r.At, r.Kind, r.Version, len(r.Data), checksum(r), bridge.BytesToJS(parts[0]))
	for n := 1; n < len(parts) && err == nil; n++ {
		err = s.db.exec("INSERT INTO record_parts VALUES (?, ?, ?)", r.Seq, n, bridge.BytesToJS(parts[n]))
	}
	return err
}

// LoadCheckpoint does not verify the data, which carries a checksum of its own.
func (s *Store) LoadCheckpoint(context.Context) (c journal.Checkpoint, err error) {
	parts, err := s.db.query("SELECT seq, version, data FROM checkpoint ORDER BY part")
	for err == nil && parts.more() {
		c = journal.Checkpoint{Seq: parts.integer(), Version: int(parts.integer()), Data: append(c.Data, parts.blob()...)}
	}
	return c, err
}

// SaveCheckpoint replaces a newer checkpoint only if that is of an earlier version.
func (s *Store) SaveCheckpoint(_ context.Context, c journal.Checkpoint) error {
	saved, err := s.db.number("SELECT coalesce(max(seq), 0) FROM checkpoint WHERE version >= ?", c.Version)
	if err != nil || saved > c.Seq {
		return err
	}
	parts := split(c.Data)
	return s.db.transaction(func() error {
		err := s.db.exec("DELETE FROM checkpoint")
		for n := 0; n < len(parts) && err == nil; n++ {
			err = s.db.exec("INSERT INTO checkpoint VALUES (?, ?, ?, ?)", n, c.Seq, c.Version, bridge.BytesToJS(parts[n]))
		}
		return err
	})
}

// Ping writes a row, so that it fails when the store takes no writes.
func (s *Store) Ping(context.Context) error { return s.db.exec("UPDATE tizon SET pings = pings + 1") }
