package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tizon-mcp/tizon/core/journal"
)

const (
	// postgresInsert adds rows only if the kitchen's last record has the number $8 and the checksum
	// $9; a null matches any. Two writers that both pass that test meet on the primary key.
	postgresInsert = `
		INSERT INTO tizon_records (kitchen, seq, at, kind, version, crc, data)
		SELECT $1::text, * FROM unnest($2::bigint[], $3::bigint[], $4::text[], $5::integer[], $6::bigint[], $7::bytea[])
		WHERE ($8::bigint IS NULL OR $8 = (SELECT coalesce(max(seq), 0) FROM tizon_records WHERE kitchen = $1))
		AND ($9::bigint IS NULL OR $8 = 0 OR $9 = (SELECT crc FROM tizon_records WHERE kitchen = $1 AND seq = $8))`
	postgresBegin = `BEGIN ISOLATION LEVEL READ COMMITTED`
	rowsPerInsert = 5000
)

type postgresEngine struct {
	pool *pgxpool.Pool
}

func (e *postgresEngine) read(ctx context.Context, kitchenID string, first, after int64, limit int) (rows []row, err error) {
	err = e.use(ctx, func(conn *pgx.Conn) error {
		result, err := conn.Query(ctx, `
			SELECT seq, at, kind, version, crc, CASE WHEN seq > $3 THEN data END FROM tizon_records
			WHERE kitchen = $1 AND seq >= $2 ORDER BY seq LIMIT $4`, kitchenID, first, after, limit)
		if err != nil {
			return err
		}
		rows, err = pgx.CollectRows(result, func(result pgx.CollectableRow) (r row, err error) {
			err = result.Scan(&r.Seq, &r.At, &r.Kind, &r.Version, &r.crc, &r.Data)
			return r, err
		})
		return err
	})
	return rows, err
}

func (e *postgresEngine) append(ctx context.Context, kitchenID string, lastCRC *int64, records []journal.Record) error {
	err := e.write(ctx, func(batch *pgx.Batch) {
		lastCRC := lastCRC // this function runs again on a stale connection
		for part := range slices.Chunk(records, rowsPerInsert) {
			queueInsert(batch, kitchenID, part, new(part[0].Seq-1), lastCRC)
			lastCRC = new(recordCRC(part[len(part)-1]))
		}
	})
	if postgresCode(err) == uniqueViolation {
		return journal.ErrConflict
	}
	return err
}

func (e *postgresEngine) hasStandby(ctx context.Context) (has bool, err error) {
	err = e.use(ctx, func(conn *pgx.Conn) error {
		return conn.QueryRow(ctx, `SELECT current_setting('synchronous_standby_names') <> ''`).Scan(&has)
	})
	return has, err
}

func (e *postgresEngine) probeWrite(ctx context.Context, records []journal.Record) error {
	return e.write(ctx, func(batch *pgx.Batch) {
		queueInsert(batch, probeKitchen, records, nil, nil)
		batch.Queue(`DELETE FROM tizon_records WHERE kitchen = $1 AND seq BETWEEN $2 AND $3`,
			probeKitchen, records[0].Seq, records[len(records)-1].Seq)
	})
}

func queueInsert(batch *pgx.Batch, kitchenID string, records []journal.Record, last, lastCRC *int64) {
	n := len(records)
	seqs, ats, crcs := make([]int64, n), make([]int64, n), make([]int64, n)
	kinds, versions, data := make([]string, n), make([]int, n), make([][]byte, n)
	for i, r := range records {
		seqs[i], ats[i], crcs[i] = r.Seq, r.At, recordCRC(r)
		kinds[i], versions[i], data[i] = r.Kind, r.Version, notNull(r.Data)
	}
	batch.Queue(postgresInsert, kitchenID, seqs, ats, kinds, versions, crcs, data, last, lastCRC).Exec(func(tag pgconn.CommandTag) error {
		if tag.RowsAffected() == 0 {
			return journal.ErrConflict
		}
		return nil
	})
}

func (e *postgresEngine) loadCheckpoint(ctx context.Context, kitchenID string) (c checkpointRow, err error) {
	err = e.use(ctx, func(conn *pgx.Conn) error {
		return conn.QueryRow(ctx, `
			SELECT seq, version, crc, data, (SELECT coalesce(max(seq), 0) FROM tizon_records WHERE kitchen = $1)
			FROM tizon_checkpoints WHERE kitchen = $1`, kitchenID).Scan(&c.Seq, &c.Version, &c.crc, &c.Data, &c.last)
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return checkpointRow{}, nil
	}
	return c, err
}

func (e *postgresEngine) saveCheckpoint(ctx context.Context, kitchenID string, lastCRC *int64, c journal.Checkpoint) error {
	return e.write(ctx, func(batch *pgx.Batch) {
		batch.Queue(`
			INSERT INTO tizon_checkpoints AS stored (kitchen, seq, version, crc, data)
			SELECT $1::text, $2::bigint, $3::integer, $4::bigint, $5::bytea
			WHERE $6::bigint IS NULL OR $2 = 0 OR $6 = (SELECT crc FROM tizon_records WHERE kitchen = $1 AND seq = $2)
			ON CONFLICT (kitchen) DO UPDATE
			SET seq = excluded.seq, version = excluded.version, crc = excluded.crc, data = excluded.data
			WHERE $6 IS NOT NULL OR excluded.seq >= stored.seq OR excluded.version > stored.version`,
			kitchenID, c.Seq, c.Version, checkpointCRC(c), notNull(c.Data), lastCRC)
	})
}

// errCommitLost marks the one failure after which a write may have happened.
var errCommitLost = errors.New("the connection was lost while committing, so the change may or may not be saved")

// standbyWaitCancelled is the routine that Postgres names in its warning when someone cancels a
// commit's wait for the standby. The commit itself then reports success.
const standbyWaitCancelled = "SyncRepWaitForLSN"

func noteCancelledWait(conn *pgconn.PgConn, notice *pgconn.Notice) {
	if notice.Routine == standbyWaitCancelled {
		conn.CustomData()[standbyWaitCancelled] = true
	}
}

// write sends the statements that queue adds, and only then commits them. Until that second
// message nothing can have been saved, so a stale connection is safe to try again.
func (e *postgresEngine) write(ctx context.Context, queue func(*pgx.Batch)) error {
	return e.use(ctx, func(conn *pgx.Conn) error {
		batch := &pgx.Batch{}
		batch.Queue(postgresBegin)
		queue(batch)
		if err := conn.SendBatch(ctx, batch).Close(); err != nil {
			_, _ = conn.Exec(ctx, `ROLLBACK`) // The pool discards a connection that is still in a transaction.
			return err
		}
		_, err := conn.Exec(ctx, `COMMIT`)
		if err != nil && conn.IsClosed() {
			return fmt.Errorf("%w: %w", errCommitLost, err)
		}
		if notes := conn.PgConn().CustomData(); notes[standbyWaitCancelled] != nil {
			delete(notes, standbyWaitCancelled)
			return errors.New("the wait for the synchronous standby was cancelled, so only the primary has the change")
		}
		return err
	})
}

// use lends op a connection. If that one turns out to be dead, as after a restart, its companions
// are too: use discards them all and calls op once more, unless it may have committed.
func (e *postgresEngine) use(ctx context.Context, op func(*pgx.Conn) error) error {
	for retried := false; ; retried = true {
		stale := false
		err := e.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
			err := op(conn.Conn())
			stale = err != nil && (conn.Conn().IsClosed() || postgresCode(err) == readOnlyTransaction)
			return err
		})
		if stale {
			e.pool.Reset()
		}
		if !stale || retried || ctx.Err() != nil || errors.Is(err, errCommitLost) {
			return explainPostgres(err)
		}
	}
}

// close waits only briefly for the goodbyes, which a hung server would never answer.
func (e *postgresEngine) close(bool) error {
	closed := make(chan struct{})
	go func() {
		e.pool.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(time.Second):
	}
	return nil
}
