package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tizon-mcp/tizon/core/journal"
)

// applicationID marks a SQLite file's header as ours. It spells "TIZN".
const applicationID = 0x54495A4E

// sqliteSchema keeps rowids: without them a large record, such as a menu, would sit in the key's
// tree and slow every search that passes it.
const sqliteSchema = `
CREATE TABLE tizon_records (
	kitchen TEXT    NOT NULL,
	seq     INTEGER NOT NULL,
	at      INTEGER NOT NULL,
	kind    TEXT    NOT NULL,
	version INTEGER NOT NULL,
	crc     INTEGER NOT NULL,
	data    BLOB    NOT NULL,
	PRIMARY KEY (kitchen, seq)
);
CREATE TABLE tizon_checkpoints (
	kitchen TEXT    NOT NULL PRIMARY KEY,
	seq     INTEGER NOT NULL,
	version INTEGER NOT NULL,
	crc     INTEGER NOT NULL,
	data    BLOB    NOT NULL
);
PRAGMA application_id = %d;
PRAGMA user_version = %d;`

var errNotSQLite = errors.New("it is not a Tizón database, or its start is damaged, and it was left as it is: " +
	"give --db another file; a backup is read with `tizon import`, and a menu with --menu")

func openSQLite(ctx context.Context, path string, create bool) (engine, error) {
	file, err := findSQLiteFile(path)
	if err != nil {
		return nil, err
	}
	if !file.exists && !create {
		return nil, errors.New("there is no such file: check --db")
	}
	e := &sqliteEngine{file: file}
	e.reader, err = file.open(file.readerQuery())
	if err != nil {
		return nil, err
	}
	e.writer, err = file.open(writerQuery)
	if err != nil {
		return nil, errors.Join(err, e.reader.Close())
	}
	if err := e.prepare(ctx, create); err != nil {
		return nil, errors.Join(explainSQLite(err), e.disconnect())
	}
	return e, nil
}

// prepare checks the file's format, creating it in a new file if create is set.
func (e *sqliteEngine) prepare(ctx context.Context, create bool) error {
	err := errNoStore
	if e.file.exists {
		err = e.inspect(ctx)
	}
	if errors.Is(err, errNoStore) && create {
		err = e.createTables(ctx)
	}
	if err == nil && !e.file.exists {
		err = e.inspect(ctx)
	}
	if err != nil {
		return err
	}
	e.tail, err = e.reader.PrepareContext(ctx, sqliteTail)
	if err != nil {
		return err
	}
	return e.watch.check()
}

// inspect starts to watch the file, and checks its format and its log.
func (e *sqliteEngine) inspect(ctx context.Context) (err error) {
	e.watch, err = watchFile(e.file.path)
	if err != nil {
		return err
	}
	err = inspectSQLite(ctx, e.reader)
	// Only our own files have a stamp, and a wrong log may be what makes one look damaged.
	ours := err == nil || errors.Is(explainSQLite(err), journal.ErrUnreadable)
	if ours && errors.Is(e.checkLog(), errOverwritten) {
		return fmt.Errorf("its log %[1]s-wal was left by another file of that name, and both were left as they are: "+
			"put that file back, or, to use this one, stop every tizon and delete %[1]s-wal", e.file.path)
	}
	return err
}

// createTables looks again under the write lock, since another process may have come first.
func (e *sqliteEngine) createTables(ctx context.Context) error {
	return e.transact(ctx, func(tx *sql.Tx) error {
		err := inspectSQLite(ctx, tx)
		if errors.Is(err, errNoStore) {
			_, err = tx.Exec(fmt.Sprintf(sqliteSchema, applicationID, formatVersion))
		}
		return err
	})
}

type sqliteQuerier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// inspectSQLite returns nil for a store of this format and errNoStore for an empty database.
func inspectSQLite(ctx context.Context, db sqliteQuerier) error {
	var application, version, objects int64
	err := db.QueryRowContext(ctx, `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	switch {
	case err != nil:
		return err
	case application == 0 && version == 0 && objects == 0:
		return errNoStore
	case application != applicationID:
		return errors.New("it is another program's SQLite database and was left as it is: give --db a file of its own")
	}
	if err := checkVersion(version); err != nil {
		return err
	}
	for _, query := range shapeQueries {
		err := db.QueryRowContext(ctx, query).Scan()
		if sqliteCode(err) == sqlite3.SQLITE_ERROR {
			return damaged("%v", err)
		}
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
	}
	return nil
}

// sqliteCode returns the primary result code of an error straight from the driver, or zero.
func sqliteCode(err error) int {
	if driverErr, ok := errors.AsType[*sqlite.Error](err); ok {
		return driverErr.Code() & 0xff
	}
	return 0
}

// explainSQLite replaces the driver's errors with ones that say what to do.
func explainSQLite(err error) error {
	var advice string
	switch sqliteCode(err) {
	case sqlite3.SQLITE_NOTADB:
		return errNotSQLite
	case sqlite3.SQLITE_CORRUPT:
		return damaged("%v", err)
	case sqlite3.SQLITE_FULL:
		advice = "free some space on its disk"
	case sqlite3.SQLITE_IOERR:
		advice = "check that its disk is working and not full"
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
		advice = "check that this user may write to the file and to its folder"
	case sqlite3.SQLITE_BUSY:
		advice = "close the program that keeps it locked"
	default:
		return err
	}
	return errors.New(err.Error() + ": " + advice)
}
