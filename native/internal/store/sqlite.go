package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tizon-mcp/tizon/core/journal"
)

// sqliteTail has no LIMIT, because SQLite compiles a statement again whenever one is bound.
const sqliteTail = `
	SELECT seq, at, kind, version, crc, CASE WHEN seq > ? THEN data END FROM tizon_records
	WHERE kitchen = ? AND seq >= ? ORDER BY seq`

// sqliteEngine reads and writes through separate connections, so that the writer can connect on first
// use: until then the file is not changed.
type sqliteEngine struct {
	file    sqliteFile
	watch   *fileWatch // nil until the file exists
	closed  atomic.Bool
	stamped atomic.Bool // whether this process has raised the file's stamp
	reader  *sql.DB
	writer  *sql.DB
	tail    *sql.Stmt
}

func (e *sqliteEngine) read(_ context.Context, kitchenID string, first, after int64, limit int) ([]row, error) {
	// A context would cost two goroutines a call. Only a lock can make this wait, and busy_timeout bounds that.
	result, err := e.tail.Query(after, kitchenID, first)
	if err != nil {
		return nil, explainSQLite(err)
	}
	defer result.Close()
	var rows []row
	for len(rows) < limit && result.Next() {
		var r row
		if err := result.Scan(&r.Seq, &r.At, &r.Kind, &r.Version, &r.crc, &r.Data); err != nil {
			return nil, damaged("the record after %d cannot be read", first-1+int64(len(rows)))
		}
		rows = append(rows, r)
	}
	if err := result.Err(); err != nil {
		return nil, explainSQLite(err)
	}
	return rows, nil
}

func (e *sqliteEngine) append(ctx context.Context, kitchenID string, lastCRC *int64, records []journal.Record) error {
	return e.write(ctx, func(tx *sql.Tx) error {
		var last, crc int64
		err := tx.QueryRow(`SELECT seq, crc FROM tizon_records WHERE kitchen = ? ORDER BY seq DESC LIMIT 1`, kitchenID).Scan(&last, &crc)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if records[0].Seq != last+1 || lastCRC != nil && *lastCRC != crc {
			return journal.ErrConflict
		}
		return insertSQLite(tx, kitchenID, records)
	})
}

func (e *sqliteEngine) probeWrite(ctx context.Context, records []journal.Record) error {
	return e.write(ctx, func(tx *sql.Tx) error {
		if err := insertSQLite(tx, probeKitchen, records); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM tizon_records WHERE kitchen = ?`, probeKitchen)
		return err
	})
}

func insertSQLite(tx *sql.Tx, kitchenID string, records []journal.Record) error {
	insert, err := tx.Prepare(`INSERT INTO tizon_records (kitchen, seq, at, kind, version, crc, data) VALUES (?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	for _, r := range records {
		if _, err := insert.Exec(kitchenID, r.Seq, r.At, r.Kind, r.Version, recordCRC(r), notNull(r.Data)); err != nil {
			return err
		}
	}
	return nil
}

func (e *sqliteEngine) loadCheckpoint(_ context.Context, kitchenID string) (checkpointRow, error) {
	var c checkpointRow
	err := e.reader.QueryRow(`
		SELECT seq, version, crc, data, (SELECT coalesce(max(seq), 0) FROM tizon_records WHERE kitchen = ?1)
		FROM tizon_checkpoints WHERE kitchen = ?1`, kitchenID).Scan(&c.Seq, &c.Version, &c.crc, &c.Data, &c.last)
	if errors.Is(err, sql.ErrNoRows) {
		return checkpointRow{}, nil
	}
	if err != nil {
		return checkpointRow{}, explainSQLite(err)
	}
	return c, nil
}

func (e *sqliteEngine) saveCheckpoint(ctx context.Context, kitchenID string, lastCRC *int64, c journal.Checkpoint) error {
	return e.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			INSERT INTO tizon_checkpoints (kitchen, seq, version, crc, data) SELECT ?1, ?2, ?3, ?4, ?5
			WHERE ?6 IS NULL OR ?2 = 0 OR ?6 = (SELECT crc FROM tizon_records WHERE kitchen = ?1 AND seq = ?2)
			ON CONFLICT (kitchen) DO UPDATE
			SET seq = excluded.seq, version = excluded.version, crc = excluded.crc, data = excluded.data
			WHERE ?6 IS NOT NULL OR excluded.seq >= seq OR excluded.version > version`,
			kitchenID, c.Seq, c.Version, checkpointCRC(c), notNull(c.Data), lastCRC)
		return err
	})
}

// write runs change in a transaction that holds the file's write lock, and commits it. It returns nil
// only if the next start will find the change.
func (e *sqliteEngine) write(ctx context.Context, change func(*sql.Tx) error) error {
	if !e.stamped.Load() && e.raiseStamp(ctx) == nil { // on a failure, the next write tries again
		e.stamped.Store(true)
	}
	return e.commit(ctx, func(tx *sql.Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		return keepStampInLog(tx)
	})
}

// commit is transact, unless the file or its log has been tampered with.
func (e *sqliteEngine) commit(ctx context.Context, change func(*sql.Tx) error) error {
	if err := e.watch.check(); err != nil {
		return err
	}
	err := e.transact(ctx, func(tx *sql.Tx) error {
		if err := e.checkStamp(tx); err != nil {
			return err
		}
		return change(tx)
	})
	if err != nil {
		return err
	}
	return e.watch.check()
}

func (e *sqliteEngine) transact(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := e.begin(ctx)
	if err != nil {
		return explainSQLite(err)
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // A failed statement may have rolled back already.
		return explainSQLite(err)
	}
	return explainSQLite(tx.Commit())
}

// begin waits for the write lock until ctx ends. It does not leave that to busy_timeout alone, which
// does not cover the switch to WAL, and whose growing pauses let a busy process starve another.
func (e *sqliteEngine) begin(ctx context.Context) (*sql.Tx, error) {
	for {
		tx, err := e.writer.BeginTx(ctx, nil)
		if err != nil && ctx.Err() != nil {
			return nil, errors.New("another program holds its write lock")
		}
		if sqliteCode(err) != sqlite3.SQLITE_BUSY {
			return tx, err
		}
		time.Sleep(time.Millisecond)
	}
}

// hasStandby is false: SQLite shows a commit only once it is on the disk.
func (*sqliteEngine) hasStandby(context.Context) (bool, error) { return false, nil }

// checkInPlace returns an error if the next start would not find what this process reads.
func (e *sqliteEngine) checkInPlace() error {
	if err := e.watch.check(); err != nil {
		return err
	}
	return e.checkLog()
}

func (e *sqliteEngine) close(damaged bool) error {
	if e.closed.Swap(true) {
		return nil
	}
	var problem error
	switch err := e.checkInPlace(); {
	case errors.Is(err, errOverwritten):
		// The connections stay open until the process ends, since closing them would mix the log into the new file.
		return errors.New("the file was overwritten while in use, and was left as it is")
	case errors.Is(err, errMoved):
		problem = e.saveMoved()
	}
	err := e.disconnect()
	if e.file.hasLog && !damaged && problem == nil {
		e.file.mergeLog()
	}
	return errors.Join(problem, err)
}

func (e *sqliteEngine) disconnect() error {
	err := errors.Join(e.reader.Close(), e.writer.Close())
	if e.watch != nil {
		err = errors.Join(err, e.watch.file.Close())
	}
	return err
}
