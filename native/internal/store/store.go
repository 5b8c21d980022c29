// Package store keeps a kitchen's journal in a SQLite file or a Postgres database.
// Any number of processes may share either one. docs/storage.md describes the format.
package store

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/core/journal"
)

// An engine is one kind of database. Its writes are atomic, and durable when they return nil.
type engine interface {
	// read returns up to limit rows from the number first on. Those up to the number after come without their data.
	read(ctx context.Context, kitchenID string, first, after int64, limit int) ([]row, error)
	// append returns journal.ErrConflict unless the first record follows the kitchen's last, and
	// that one has the checksum lastCRC. A nil lastCRC matches any.
	append(ctx context.Context, kitchenID string, lastCRC *int64, records []journal.Record) error
	// hasStandby reports whether a commit also waits for another server. If so, a record can be
	// read before it is durable.
	hasStandby(ctx context.Context) (bool, error)
	// probeWrite adds records under probeKitchen and removes them, in one committed transaction.
	probeWrite(ctx context.Context, records []journal.Record) error
	loadCheckpoint(ctx context.Context, kitchenID string) (checkpointRow, error)
	// saveCheckpoint with a nil lastCRC keeps c unless the stored one is newer. Otherwise it keeps c
	// if the record at c.Seq has that checksum.
	saveCheckpoint(ctx context.Context, kitchenID string, lastCRC *int64, c journal.Checkpoint) error
	// close leaves a damaged database exactly as it is.
	close(damaged bool) error
}

// Store is one kitchen's journal in a database. It is safe for concurrent use.
//
// Its operations ignore the cancellation of their context and have a time limit of their own:
// a caller that leaves must not make a write's outcome unknown, or cost a pooled connection.
type Store struct {
	engine    engine
	name      string
	kitchenID string
	reads     limiter
	writes    limiter
	health    health
}

var _ journal.CheckedStore = (*Store)(nil)

// Open opens a kitchen in db, a SQLite file's path or a postgres:// URL, and creates the file or
// the tables if there are none. It refuses a newer, foreign or damaged store without changing it.
// No error of this package holds the URL's password.
func Open(ctx context.Context, db, kitchenID string) (*Store, error) {
	return open(ctx, db, kitchenID, true, operationTimeout)
}

// OpenExisting is like Open, but refuses to create a file or tables.
func OpenExisting(ctx context.Context, db, kitchenID string) (*Store, error) {
	return open(ctx, db, kitchenID, false, operationTimeout)
}

// Check refuses a db that could never open: a malformed URL, a folder, or a file in a missing
// folder. It connects to nothing and creates nothing.
func Check(db string) error {
	place, err := locate(db)
	if err != nil || place.postgres != nil {
		return err
	}
	if _, err := findSQLiteFile(place.path); err != nil {
		return fmt.Errorf("cannot open %s: %w", place.name, err)
	}
	return nil
}

func open(ctx context.Context, db, kitchenID string, create bool, timeout time.Duration) (*Store, error) {
	if kitchenID == probeKitchen || !utf8.ValidString(kitchenID) || strings.ContainsFunc(kitchenID, unicode.IsControl) {
		return nil, fmt.Errorf("%q is not a kitchen id: use a short name such as principal", kitchenID)
	}
	place, err := locate(db)
	if err != nil {
		return nil, err
	}
	s := &Store{name: place.name, kitchenID: kitchenID}
	s.reads.timeout, s.writes.timeout = timeout, timeout

	ctx, cancel := context.WithTimeout(ctx, 2*timeout)
	defer cancel()
	if place.postgres != nil {
		s.engine, err = openPostgres(ctx, place.postgres, create)
	} else {
		s.engine, err = openSQLite(ctx, place.path, create)
	}
	if err != nil {
		return nil, s.failure("open", explainTimeout(ctx, err, 2*timeout))
	}
	return s, nil
}

// String names the database in a way that is safe to log.
func (s *Store) String() string { return s.name }

// Read returns up to limit records after a sequence number, in order.
// It refuses a gap in the numbers and a record that fails its checksum.
func (s *Store) Read(ctx context.Context, after int64, limit int) ([]journal.Record, error) {
	after = min(max(after, 0), math.MaxInt64-1)
	rows, err := s.readRows(ctx, after+1, after, max(limit, 0))
	if err != nil {
		return nil, s.failure("read", err)
	}
	records, err := verify(rows, after)
	return records, s.failure("read", err)
}

// ReadAfter is Read, but returns journal.ErrRolledBack unless the journal has the record marked last.
// One query returns that record's checksum, without its data, and the records that follow.
func (s *Store) ReadAfter(ctx context.Context, last journal.Mark, limit int) ([]journal.Record, error) {
	if last.Seq == 0 {
		return s.Read(ctx, 0, limit)
	}
	rows, err := s.readRows(ctx, last.Seq, last.Seq, min(max(limit, 0), math.MaxInt-1)+1)
	if err != nil {
		return nil, s.failure("read", err)
	}
	if len(rows) == 0 || rows[0].Seq != last.Seq || rows[0].crc != int64(last.CRC) {
		return nil, journal.ErrRolledBack
	}
	records, err := verify(rows[1:], last.Seq)
	return records, s.failure("read", err)
}

// readRows has little patience just after a write timed out, since its caller has waited for that too.
func (s *Store) readRows(ctx context.Context, first, after int64, limit int) (rows []row, err error) {
	timeout := s.reads.timeout
	if s.writes.recentTimeout() != nil {
		timeout = min(timeout, restAfterTimeout)
	}
	err = s.reads.runWithin(ctx, timeout, func(ctx context.Context) error {
		rows, err = s.engine.read(ctx, s.kitchenID, first, after, limit)
		return err
	})
	return rows, err
}

// Append stores all of the records or none, and returns nil only once they are durable.
// It returns journal.ErrConflict unless the first one follows the journal's last.
func (s *Store) Append(ctx context.Context, records []journal.Record) error {
	return s.append(ctx, nil, records)
}

// AppendAfter is Append, and also returns journal.ErrConflict unless last marks the journal's last record.
func (s *Store) AppendAfter(ctx context.Context, last journal.Mark, records []journal.Record) error {
	if len(records) > 0 && records[0].Seq != last.Seq+1 {
		return journal.ErrConflict
	}
	return s.append(ctx, new(int64(last.CRC)), records)
}

func (s *Store) append(ctx context.Context, lastCRC *int64, records []journal.Record) error {
	if len(records) == 0 {
		return nil
	}
	// Writers that were queued behind a read that timed out must not each wait in turn.
	if err := s.reads.recentTimeout(); err != nil {
		return s.failure("write to", err)
	}
	size := 0
	for i, r := range records {
		if r.Seq != records[0].Seq+int64(i) {
			return fmt.Errorf("cannot append record %d after record %d", r.Seq, records[i-1].Seq)
		}
		size += len(r.Data) + rowOverhead
	}
	err := s.writes.run(ctx, size, func(ctx context.Context) error {
		return s.engine.append(ctx, s.kitchenID, lastCRC, records)
	})
	if errors.Is(err, journal.ErrConflict) {
		return journal.ErrConflict
	}
	s.health.noteWrite(size, err)
	return s.failure("write to", err)
}

// Confirm returns nil once the records up to last are durable. With a synchronous standby it commits
// a write of its own, which the standby acknowledges only after all the earlier ones.
func (s *Store) Confirm(ctx context.Context, last journal.Mark) error {
	var hasStandby bool
	err := s.reads.run(ctx, 0, func(ctx context.Context) (err error) {
		hasStandby, err = s.engine.hasStandby(ctx)
		return err
	})
	if err == nil && hasStandby {
		err = s.probe(ctx)
	}
	if err != nil {
		return s.failure("confirm a write to", err)
	}
	_, err = s.ReadAfter(ctx, last, 0)
	return err
}

// LoadCheckpoint returns the newest checkpoint. One that fails its checksum counts as none, since
// the records rebuild it. One that is ahead of the records shows that some were lost, and is refused.
func (s *Store) LoadCheckpoint(ctx context.Context) (journal.Checkpoint, error) {
	var checkpoint journal.Checkpoint
	err := s.reads.run(ctx, 0, func(ctx context.Context) error {
		row, err := s.engine.loadCheckpoint(ctx, s.kitchenID)
		if err == nil {
			checkpoint, err = row.verify()
		}
		return err
	})
	return checkpoint, s.failure("read", err)
}

// SaveCheckpoint replaces the kitchen's checkpoint, unless the stored one is newer.
func (s *Store) SaveCheckpoint(ctx context.Context, c journal.Checkpoint) error {
	return s.saveCheckpoint(ctx, nil, c)
}

// ReplaceCheckpoint replaces the kitchen's checkpoint, unless the journal lacks the record marked last.
func (s *Store) ReplaceCheckpoint(ctx context.Context, last journal.Mark, c journal.Checkpoint) error {
	return s.saveCheckpoint(ctx, new(int64(last.CRC)), c)
}

func (s *Store) saveCheckpoint(ctx context.Context, lastCRC *int64, c journal.Checkpoint) error {
	return s.failure("write to", s.writes.run(ctx, len(c.Data), func(ctx context.Context) error {
		return s.engine.saveCheckpoint(ctx, s.kitchenID, lastCRC, c)
	}))
}

// Close releases the database. The last process to close a SQLite store moves its log into the file.
func (s *Store) Close() error {
	return s.failure("close", s.engine.close(s.health.damaged.Load()))
}

// failure names the store in err and remembers whether it was found damaged.
func (s *Store) failure(action string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, journal.ErrUnreadable) {
		s.health.damaged.Store(true)
	}
	return fmt.Errorf("cannot %s %s: %w", action, s.name, err)
}
