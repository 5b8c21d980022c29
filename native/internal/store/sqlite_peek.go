package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"sync"

	"modernc.org/sqlite"
)

// A peeker answers the question that precedes every call: has anything been appended? It keeps a
// connection outside database/sql and never waits for a lock, so it needs no pool, timer or context.
type peeker struct {
	mu    sync.Mutex
	conn  driver.Conn
	query driver.Stmt // nil once closed
	args  [2]driver.NamedValue
	row   [1]driver.Value
}

func openPeeker(ctx context.Context, file sqliteFile) (*peeker, error) {
	conn, err := new(sqlite.Driver).Open(file.uri(file.readerQuery()))
	if err != nil {
		return nil, err
	}
	query, err := conn.Prepare(`SELECT 1 FROM tizon_records WHERE kitchen = ? AND seq > ? LIMIT 1`)
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	p := &peeker{conn: conn, query: query, args: [2]driver.NamedValue{{Ordinal: 1}, {Ordinal: 2}}}
	if _, err := conn.(driver.ExecerContext).ExecContext(ctx, `PRAGMA busy_timeout = 0`, nil); err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

// endsAt reports whether the kitchen certainly has no record after seq. Any failure answers
// false, and is left for the full read to report.
func (p *peeker) endsAt(kitchenID string, seq int64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.query == nil {
		return false
	}
	p.args[0].Value, p.args[1].Value = kitchenID, seq
	rows, err := p.query.(driver.StmtQueryContext).QueryContext(context.Background(), p.args[:])
	if err != nil {
		return false
	}
	empty := errors.Is(rows.Next(p.row[:]), io.EOF)
	return rows.Close() == nil && empty
}

func (p *peeker) close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var err error
	if p.query != nil {
		err, p.query = p.query.Close(), nil
	}
	return errors.Join(err, p.conn.Close())
}
