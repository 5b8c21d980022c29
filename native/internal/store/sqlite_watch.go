package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

var (
	errMoved = errors.New("the file was moved, replaced or deleted while in use: put it back, " +
		"or stop tizon with Ctrl+C, which saves the kitchen in a new file")
	errLogRemoved = errors.New("its -wal file was removed while in use: stop every tizon that uses it with Ctrl+C, " +
		"which saves the kitchen, and start them again")
	errOverwritten = errors.New("the file was overwritten while in use: before stopping tizon, " +
		"try to download a backup from its page or from GET /api/diario")
)

// A fileWatch notices what was done to a SQLite file behind SQLite's back. SQLite itself would go on
// acknowledging writes that the next start could not find.
type fileWatch struct {
	// file stays open until SQLite has closed its own, since closing it drops SQLite's locks.
	file     *os.File
	identity os.FileInfo

	mu    sync.Mutex
	log   os.FileInfo // nil until the file has a log
	stamp uint32      // the last one seen in the file
}

func watchFile(path string) (*fileWatch, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	identity, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &fileWatch{file: file, identity: identity}, nil
}

// check returns errMoved, errOverwritten or errLogRemoved unless the file and its log are in place.
func (w *fileWatch) check() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	stamp := readStamp(w.file)
	if stamp < w.stamp {
		return errOverwritten
	}
	w.stamp = stamp
	if now, err := os.Stat(w.file.Name()); err != nil || !os.SameFile(now, w.identity) {
		return errMoved
	}
	log, err := os.Stat(w.file.Name() + "-wal")
	if w.log != nil && (err != nil || !os.SameFile(log, w.log)) {
		return errLogRemoved
	}
	if err == nil {
		w.log = log
	}
	return nil
}

// saveCopy copies the file, even if it has no name left, to a new one beside where it was.
func (w *fileWatch) saveCopy() (path string, err error) {
	folder, name := filepath.Split(w.file.Name())
	saved, err := os.CreateTemp(folder, name+".saved-*")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(saved, w.file)
	if err := errors.Join(err, saved.Sync(), saved.Close()); err != nil {
		return "", errors.Join(err, os.Remove(saved.Name()))
	}
	return saved.Name(), nil
}

// copyLogIntoFile makes the file whole by itself. The log stays valid.
func copyLogIntoFile(db *sql.DB) error {
	var busy, frames, copied int
	if err := db.QueryRow(`PRAGMA wal_checkpoint(FULL)`).Scan(&busy, &frames, &copied); err != nil {
		return err
	}
	if busy != 0 {
		return errors.New("another program is using it")
	}
	return nil
}

// saveMoved keeps the kitchen of a file that lost its name, and returns an error that says where.
func (e *sqliteEngine) saveMoved() error {
	// A writer that has yet to connect would look for the file by its name.
	db := e.reader
	if e.writer.Stats().OpenConnections > 0 {
		db = e.writer
	}
	const what = "the file was moved, replaced or deleted while in use"
	if err := copyLogIntoFile(db); err != nil {
		return fmt.Errorf("%s, and its newest records may be only in %s-wal (%w): put the file back", what, e.file.path, err)
	}
	saved, err := e.watch.saveCopy()
	if err != nil {
		return fmt.Errorf("%s, and no copy could be saved: %w", what, err)
	}
	return fmt.Errorf("%s: the whole kitchen was saved as %s", what, saved)
}
