package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// postgresSchema stores data as bytea, since json, jsonb and text each refuse or rewrite some bytes.
const postgresSchema = `
CREATE TABLE tizon_format (
	version integer NOT NULL
);
CREATE TABLE tizon_records (
	kitchen text COLLATE "C" NOT NULL,
	seq     bigint  NOT NULL,
	at      bigint  NOT NULL,
	kind    text    NOT NULL,
	version integer NOT NULL,
	crc     bigint  NOT NULL,
	data    bytea   NOT NULL,
	PRIMARY KEY (kitchen, seq)
);
CREATE TABLE tizon_checkpoints (
	kitchen text COLLATE "C" PRIMARY KEY,
	seq     bigint  NOT NULL,
	version integer NOT NULL,
	crc     bigint  NOT NULL,
	data    bytea   NOT NULL
);
INSERT INTO tizon_format VALUES (%d);`

// postgresSession makes commits wait for the disk whatever the server's default, frees the rows
// of a replica that froze in mid-write, and plans each query once, on the primary key, whatever
// the statistics say. A disabled plan's huge cost would otherwise switch on the JIT compiler.
const postgresSession = `
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
SET idle_in_transaction_session_timeout = '10s';
SET lock_timeout = '10s';
SET plan_cache_mode = force_generic_plan;
SET enable_seqscan = off;
SET enable_sort = off;
SET jit = off;`

func openPostgres(ctx context.Context, config *pgxpool.Config, create bool) (engine, error) {
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = operationTimeout
	}
	if config.ConnConfig.RuntimeParams["application_name"] == "" {
		config.ConnConfig.RuntimeParams["application_name"] = "tizon"
	}
	if config.ConnConfig.ValidateConnect == nil && hasSeveralHosts(config.ConnConfig) {
		config.ConnConfig.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsPrimary
	}
	config.ConnConfig.OnNotice = noteCancelledWait
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false } // See use.
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		ctx, cancel := context.WithTimeout(ctx, operationTimeout)
		defer cancel()
		_, err := conn.Exec(ctx, postgresSession)
		return err
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	e := &postgresEngine{pool: pool}
	err = e.use(ctx, func(conn *pgx.Conn) error {
		err := inspectPostgres(ctx, conn)
		if errors.Is(err, errNoStore) && create {
			return createPostgresTables(ctx, conn)
		}
		return err
	})
	if err != nil {
		return nil, errors.Join(err, e.close(false))
	}
	return e, nil
}

// hasSeveralHosts does not count the fallbacks that only try the same server without TLS.
func hasSeveralHosts(config *pgx.ConnConfig) bool {
	return slices.ContainsFunc(config.Fallbacks, func(other *pgconn.FallbackConfig) bool {
		return other.Host != config.Host || other.Port != config.Port
	})
}

// createPostgresTables looks again under an advisory lock, since another replica may have come first.
func createPostgresTables(ctx context.Context, conn *pgx.Conn) error {
	return pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{BeginQuery: postgresBegin}, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, applicationID); err != nil {
			return err
		}
		err := inspectPostgres(ctx, conn)
		if errors.Is(err, errNoStore) {
			_, err = tx.Exec(ctx, fmt.Sprintf(postgresSchema, formatVersion))
		}
		return err
	})
}

// inspectPostgres returns nil for a store of this format and errNoStore where none of its tables exist.
// Other programs' tables may share the database.
func inspectPostgres(ctx context.Context, conn *pgx.Conn) error {
	var formats, others int
	err := conn.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE relname = 'tizon_format'), count(*) FILTER (WHERE relname <> 'tizon_format')
		FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
		WHERE relname IN ('tizon_format', 'tizon_records', 'tizon_checkpoints') AND nspname = ANY (current_schemas(false))`,
	).Scan(&formats, &others)
	switch {
	case err != nil:
		return err
	case formats == 0 && others == 0:
		return errNoStore
	case formats == 0:
		return errors.New("it has a table named tizon_records or tizon_checkpoints but no tizon_format, so it is another " +
			"program's or damaged, and it was left as it is: give --db another database")
	}
	var version int64
	if err := conn.QueryRow(ctx, `SELECT coalesce(max(version), 0) FROM tizon_format`).Scan(&version); err != nil {
		return err
	}
	if err := checkVersion(version); err != nil {
		return err
	}
	for _, query := range shapeQueries {
		if _, err := conn.Exec(ctx, query); err != nil {
			return err
		}
	}
	return nil
}
