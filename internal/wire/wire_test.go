package wire_test

import (
	"fmt"
	"hash/crc32"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func TestSearch(t *testing.T) {
	for _, c := range []struct {
		query, id, name, category string
		want                      wire.Match
	}{
		{" ", "tacos", "Tacos", "", wire.WordsMatch},
		{"bagel", "bagel", "Bagel", "Pan", wire.ExactMatch},
		{"bagel", "bagel-box", "Bagel box", "Pan", wire.StartMatch},
		{"pho", "phở", "Phở", "", wire.ExactMatch},
		{"lodz", "x", "Pierogi de Łódź", "", wire.WordsMatch},
		{"coctel PIÑA", "colada", "Piña colada", "Cócteles", wire.WordsMatch},
		{"rib-eye", "rib-eye", "Rib eye", "", wire.ExactMatch},
		{"寿", "x", "寿司", "", wire.StartMatch},
		{"piña mole", "colada", "Piña colada", "", wire.NoMatch},
	} {
		search := wire.NewSearch(c.query, wire.SearchFold(norm.NFD.String))
		if got := search.Match(c.id, c.name, c.category); got != c.want {
			t.Errorf("%q on %q is match %d, want %d", c.query, c.name, got, c.want)
		}
	}
}

// The sum is that of the first release, over the scripts that Unicode has long
// finished assigning.
func TestFoldAndSlugNeverChange(t *testing.T) {
	sum := crc32.NewIEEE()
	for _, span := range [][2]rune{{0, 0x52F}, {0x1E00, 0x206F}, {0x3000, 0x30FF}, {0xFE00, 0xFE0F}} {
		for r := span[0]; r <= span[1]; r++ {
			text := " a" + string(r) + "B "
			fmt.Fprintln(sum, prose.Fold(text), prose.Slug(text))
		}
	}
	if got, want := sum.Sum32(), uint32(4289304484); got != want {
		t.Errorf("the sum is %d, want %d", got, want)
	}
}

func TestATicketAgesUntilItCloses(t *testing.T) {
	start := time.Date(2026, 3, 14, 20, 0, 0, 0, time.UTC)
	open := wire.Ticket{Created: start, Due: start.Add(10 * time.Minute)}
	closed := wire.Ticket{Created: start, Closed: start.Add(12 * time.Minute)}
	for _, c := range []struct {
		ticket wire.Ticket
		after  time.Duration
		waited int
		late   bool
	}{
		{open, -time.Hour, 0, false},
		{open, 10 * time.Minute, 10, false},
		{open, 10*time.Minute + time.Millisecond, 10, true},
		{closed, time.Hour, 12, false},
	} {
		now := start.Add(c.after)
		if waited, late := c.ticket.WaitedAt(now), c.ticket.LateAt(now); waited != c.waited || late != c.late {
			t.Errorf("after %v: waited %d and late %t, want %d and %t", c.after, waited, late, c.waited, c.late)
		}
	}
}
