package kitchen_test

import (
	"testing"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/kitchen/journaltest"
)

func TestMemoryJournalKeepsTheContract(t *testing.T) {
	journaltest.Run(t, func(*testing.T) kitchen.Journal { return kitchen.NewMemoryJournal() })
}
