package wire

import "time"

// The limits of a ticket. Lengths count characters.
const (
	MaxLines         = 200 // counting those that were voided
	MaxQuantity      = 999
	MaxNoteLength    = 500 // of a reason too
	MaxAllergyLength = 120
	MaxTableLength   = 60
	MaxKeyLength     = 255
	MaxOpenTickets   = 2000
)

// The limits of a menu.
const (
	MaxDishes          = 5000
	MaxNameLength      = 120
	MaxCategoryLength  = 80
	MaxStationLength   = 40
	MaxAllergensLength = 500
	MaxMinutes         = 1440
	MaxPortionsLeft    = 9999
	MaxPriceCents      = 1_000_000_000_000
)

// The limits of a request's body.
const (
	MaxMessageBytes = 256 << 10 // an MCP message, or any body without a limit below
	MaxAccessBytes  = 16 << 10  // a request about keys or OAuth, which may be a stranger's; a client's metadata
	MaxMenuBytes    = 5 << 20
	MaxRestoreBytes = 8 << 20 // of one part: twice this nearly fills a Worker's 128 MB
)

// MaxClosedAtTable is the most closed tickets that GET /api/comandas?mesa= lists.
const MaxClosedAtTable = 50

// MaxBoardWaitSeconds is the longest that GET /api/tablero is held. It stays
// under the 30 s at which proxies commonly give up.
const MaxBoardWaitSeconds = 25

// MaxTrafficWaitSeconds is the longest that GET /api/trafico is held. A page
// holds the board too, and the two stay within 5,000 requests on an idle day.
const MaxTrafficWaitSeconds = 60

// MaxKitchenWeight bounds, in bytes, a kitchen's menu and its open and recently closed tickets together.
const MaxKitchenWeight = 10 << 20

// MaxBoardWeight bounds, in bytes, the tickets that a board shows. A Worker takes about
// 80 ms to encode each MiB of them, and serves no other kitchen meanwhile.
const MaxBoardWeight = 3 << 20

// ParseFrozenTime reads the RFC 3339 time at which a host is told to freeze its clock.
// It must be one that a journal can record, with a day before it for the demo's tickets.
func ParseFrozenTime(text string) (at time.Time, ok bool) {
	at, err := time.Parse(time.RFC3339, text)
	return at, err == nil && at.Add(-24*time.Hour).Unix() >= 0 && at.UTC().Year() < 9000
}
