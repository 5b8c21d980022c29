package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
)

const (
	smallestPage = 512
	defaultPage  = 4096
)

// A sqliteFile is a database's file as it was found, before SQLite touched it.
type sqliteFile struct {
	path   string
	exists bool
	// hasLog is set when changes wait beside the file, from a running process or from a crash.
	hasLog bool
}

// findSQLiteFile refuses the paths that SQLite would report obscurely or would overwrite.
// It opens nothing: closing a file drops every lock that this process holds on it.
func findSQLiteFile(path string) (sqliteFile, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder := filepath.Dir(path)
	if info, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return sqliteFile{}, fmt.Errorf("there is no folder %s: create it, or correct --db", folder)
	}
	// The log is measured first: a process that is creating the store fills the file before the log.
	hasWAL := fileSize(path+"-wal") > 0
	info, err := os.Stat(path)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case err != nil && !missing:
		return sqliteFile{}, err
	case hasWAL && (missing || info.Size() == 0):
		return sqliteFile{}, fmt.Errorf("it is missing or empty, but its log %s-wal is not: "+
			"put the file back, or delete the log to start a new kitchen", path)
	case missing:
		return sqliteFile{path: path}, nil
	case !info.Mode().IsRegular():
		return sqliteFile{}, errors.New("it is a folder or a device: give --db a file's path, such as kitchen.db")
	case info.Size() > 0 && info.Size() < smallestPage:
		return sqliteFile{}, errNotSQLite
	}
	// A rollback journal beside a single page is what a crash during our own creation leaves.
	hasJournal := info.Size() > defaultPage && fileSize(path+"-journal") > 0
	return sqliteFile{path: path, exists: true, hasLog: hasWAL || hasJournal}, nil
}

func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// uri escapes the whole path, separators too, so that drive letters, UNC names, ? and # reach
// the operating system as they were given.
func (f sqliteFile) uri(query string) string {
	return "file:" + url.PathEscape(f.path) + "?" + query
}

// readerQuery asks for a connection that changes no byte of the file. One that may write would move
// a waiting log into it on closing; a read-only one would leave an empty log where there was none.
func (f sqliteFile) readerQuery() string {
	mode := "rw"
	if f.hasLog {
		mode = "ro"
	}
	return fmt.Sprintf("mode=%s&_pragma=busy_timeout(%d)&_pragma=query_only(1)", mode, operationTimeout.Milliseconds())
}

// writerQuery asks for a connection whose commits reach the disk before they return, on macOS too.
const writerQuery = "mode=rwc&_txlock=immediate&_pragma=busy_timeout(8)&_pragma=journal_mode(WAL)" +
	"&_pragma=synchronous(FULL)&_pragma=fullfsync(1)&_pragma=journal_size_limit(8388608)"

// open allows one connection. A second might be made later, and find another file under the same name.
func (f sqliteFile) open(query string) (*sql.DB, error) {
	db, err := sql.Open("sqlite", f.uri(query))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return db, nil
}

// mergeLog moves the log into the file if no other process has it open, which a read-only
// connection cannot do. On failure the log stays, and the next start reads it.
func (f sqliteFile) mergeLog() {
	if db, err := f.open("mode=rw&_pragma=fullfsync(1)"); err == nil {
		_, _ = db.Exec(`SELECT count(*) FROM sqlite_schema`)
		_ = db.Close()
	}
}
