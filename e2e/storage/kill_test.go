package storage

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A ledger holds every write that a server acknowledged, in the words that facts uses.
type ledger struct {
	mu     sync.Mutex
	writes []string
	tables int
}

func (l *ledger) add(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.writes = append(l.writes, fmt.Sprintf(format, args...))
}

func (l *ledger) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.writes)
}

func (l *ledger) newTable() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tables++
	return fmt.Sprint("mesa ", l.tables)
}

// cook takes tickets from order to delivery until a call fails, and returns that failure.
func (l *ledger) cook(c client) error {
	for {
		if err := l.cookOne(c); err != nil {
			return err
		}
	}
}

func (l *ledger) cookOne(c client) error {
	table := l.newTable()
	placed, err := c.order(table)
	if err != nil {
		return err
	}
	l.add("%d %s", placed.Folio, table)
	for i, stored := range []string{"preparing", "ready", "delivered"} {
		if err := c.advance(placed.Folio, states[i]); err != nil {
			return err
		}
		l.add("%d %s", placed.Folio, stored)
	}
	return nil
}

// strikeUnderLoad keeps four cooks writing, calls strike once they have made that many writes, and waits for them to fail.
func (l *ledger) strikeUnderLoad(t *testing.T, c client, writes int, strike func()) {
	t.Helper()
	const cooks = 4
	failures, goal := make(chan error, cooks), l.count()+writes
	for range cooks {
		go func() { failures <- l.cook(c) }()
	}
	testkit.WaitUntil(t, "the cooks have made their writes", func() bool {
		if len(failures) > 0 {
			t.Fatalf("a write failed too early: %v", <-failures)
		}
		return l.count() >= goal
	})
	strike()
	for range cooks {
		<-failures
	}
}

// check fails the test unless the backup holds each acknowledged write exactly once.
func (l *ledger) check(t *testing.T, backup string) {
	t.Helper()
	stored := facts(t, backup)
	for _, write := range l.writes {
		if stored[write] != 1 {
			t.Errorf("the acknowledged write %q is stored %d times", write, stored[write])
		}
	}
	t.Logf("%d writes acknowledged, %d stored", len(l.writes), len(stored))
}

// facts counts a backup's orders, as "FOLIO TABLE", and its moves, as "FOLIO STATE".
func facts(t *testing.T, backup string) map[string]int {
	t.Helper()
	counts := map[string]int{}
	for line := range strings.Lines(backup) {
		var record struct {
			Data struct {
				Folio     int
				Table, To string
			}
		}
		testkit.NoError(t, json.Unmarshal([]byte(line), &record))
		if d := record.Data; d.Folio != 0 {
			counts[fmt.Sprint(d.Folio, " ", d.Table, d.To)]++
		}
	}
	return counts
}

func testKills(t *testing.T, db string, kills int) {
	var acknowledged ledger
	random := rand.New(rand.NewPCG(1, 2))
	for range kills {
		server := serveMenu(t, db)
		acknowledged.strikeUnderLoad(t, server.client, 10+random.IntN(100), server.Kill)
	}
	backup := export(t, db)
	acknowledged.check(t, backup)

	// The survivor starts from a checkpoint written between kills; the copy replays every record.
	replayed := newFile(t)
	testkit.NoError(t, restore(t, replayed, backup))
	wantSameKitchen(t, db, replayed)
}
