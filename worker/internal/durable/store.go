//go:build js && wasm

// Package durable keeps a kitchen's journal in a Durable Object's SQLite.
package durable

import (
	"fmt"
	"syscall/js"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/worker/internal/kitchens"
)

// format is the version of the tables below. docs/cloudflare.md describes them.
const format = 1

var tables = []struct{ name, columns string }{
	{"tizon", "format INTEGER NOT NULL, mode TEXT NOT NULL, pings INTEGER NOT NULL"},
	{"records", "seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL, version INTEGER NOT NULL, " +
		"size INTEGER NOT NULL, crc INTEGER NOT NULL, data BLOB NOT NULL"},
	{"record_parts", "seq INTEGER NOT NULL, part INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (seq, part)"},
	{"checkpoint", "part INTEGER PRIMARY KEY, seq INTEGER NOT NULL, version INTEGER NOT NULL, data BLOB NOT NULL"},
}

// Store is one Durable Object's storage. It is a kitchens.Store.
type Store struct{ db database }

// New wraps the object that database.js makes, and does no I/O.
func New(db js.Value) *Store { return &Store{database{db}} }

// Mode reads what kind of kitchen the store holds, and writes nothing. A store
// in a newer format, or with parts missing, is refused with journal.ErrUnreadable.
func (s *Store) Mode() (kitchens.Mode, error) {
	missing, err := s.missingTables()
	if err != nil || len(missing) == len(tables) {
		return kitchens.Unused, err
	}
	header, err := s.db.query("SELECT format FROM tizon")
	if err != nil || header.count != 1 {
		return kitchens.Unused, fmt.Errorf("%w: its format cannot be read", journal.ErrUnreadable)
	}
	switch found := header.integer(); {
	case found > format:
		return kitchens.Unused, fmt.Errorf("%w: a newer release wrote it in format %d, and this one reads format %d", journal.ErrUnreadable, found, format)
	case found != format:
		return kitchens.Unused, fmt.Errorf("%w: unknown format %d", journal.ErrUnreadable, found)
	case len(missing) > 0:
		return kitchens.Unused, fmt.Errorf("%w: missing tables %v", journal.ErrUnreadable, missing)
	}
	return s.storedMode()
}

func (s *Store) missingTables() ([]string, error) {
	var missing []string
	for _, table := range tables {
		n, err := s.db.number("SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name = ?", table.name)
		if err != nil {
			return nil, err
		}
		if n == 0 {
			missing = append(missing, table.name)
		}
	}
	return missing, nil
}

func (s *Store) storedMode() (kitchens.Mode, error) {
	header, err := s.db.query("SELECT mode FROM tizon")
	if err != nil {
		return kitchens.Unused, err
	}
	mode := kitchens.Mode(header.text())
	if mode != kitchens.Demo && mode != kitchens.Kept {
		return kitchens.Unused, fmt.Errorf("%w: unknown mode %q", journal.ErrUnreadable, mode)
	}
	return mode, nil
}

// Reset replaces whatever the store holds with an empty kitchen of the given
// mode, in one transaction.
func (s *Store) Reset(mode kitchens.Mode) error {
	return s.db.transaction(func() error {
		for _, table := range tables {
			if err := s.db.exec(fmt.Sprintf("DROP TABLE IF EXISTS %s; CREATE TABLE %[1]s (%s)", table.name, table.columns)); err != nil {
				return err
			}
		}
		return s.db.exec("INSERT INTO tizon VALUES (?, ?, 0)", format, string(mode))
	})
}

// Sizes returns the length of the data of up to limit records with Seq > after.
func (s *Store) Sizes(after int64, limit int) (sizes []int64, err error) {
	found, err := s.db.query("SELECT size FROM records WHERE seq > ? ORDER BY seq LIMIT ?", after, limit)
	for err == nil && found.more() {
		sizes = append(sizes, found.integer())
	}
	return sizes, err
}
