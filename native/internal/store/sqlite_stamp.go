package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
)

// SQLite applies a log to whichever file has the right name, so a copy that is put in a database's
// place gets the log of the file that it replaced. A stamp tells the two files apart: before its first
// write, each process raises it and copies it from the log into the file.
//
// The stamp is in the high bits of the header's schema version, which SQLite only compares for equality.
const (
	schemaVersionOffset = 40
	stampShift          = 5
	// stampInFile is set once the file itself has the stamp. The bits below are left for SQLite to count with.
	stampInFile = 1 << 4
)

// readStamp returns the stamp of the file alone, whatever its log says, or 0 if it has none.
func readStamp(file *os.File) uint32 {
	var version [4]byte
	if _, err := file.ReadAt(version[:], schemaVersionOffset); err != nil {
		return 0
	}
	return binary.BigEndian.Uint32(version[:]) >> stampShift
}

func schemaVersion(tx *sql.Tx) (version uint32, err error) {
	err = tx.QueryRow(`PRAGMA schema_version`).Scan(&version)
	return version, err
}

func setSchemaVersion(tx *sql.Tx, version uint32) error {
	_, err := tx.Exec(fmt.Sprintf(`PRAGMA schema_version = %d`, version))
	return err
}

// checkStamp returns errOverwritten if the log was written for another file. While tx is open, no
// process can put a later stamp in the file.
func (e *sqliteEngine) checkStamp(tx *sql.Tx) error {
	version, err := schemaVersion(tx)
	if err == nil && version&stampInFile != 0 && version>>stampShift != readStamp(e.watch.file) {
		return errOverwritten
	}
	return err
}

// checkLog is checkStamp outside a write.
func (e *sqliteEngine) checkLog() error {
	tx, err := e.reader.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // It only read.
	return e.checkStamp(tx)
}

// raiseStamp takes three steps, so that a crash between any two leaves a log that its file accepts.
func (e *sqliteEngine) raiseStamp(ctx context.Context) error {
	var raised uint32
	err := e.commit(ctx, func(tx *sql.Tx) error {
		version, err := schemaVersion(tx)
		if err != nil {
			return err
		}
		stamp := version >> stampShift
		if stamp == 0 {
			stamp = rand.Uint32N(1 << 25) // so that two databases do not share their stamps
		}
		raised = (stamp + 1) << stampShift
		return setSchemaVersion(tx, raised)
	})
	if err != nil {
		return err
	}
	if err := copyLogIntoFile(e.writer); err != nil {
		return err
	}
	return e.commit(ctx, func(tx *sql.Tx) error {
		version, err := schemaVersion(tx)
		if err != nil || version != raised { // another process has raised it again
			return err
		}
		return setSchemaVersion(tx, raised|stampInFile)
	})
}

// keepStampInLog rewrites the header unchanged, so that every log has a copy of it.
func keepStampInLog(tx *sql.Tx) error {
	_, err := tx.Exec(fmt.Sprintf(`PRAGMA application_id = %d`, applicationID))
	return err
}
