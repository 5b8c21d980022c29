package wire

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
	MaxMenuBytes    = 5 << 20
	MaxRestoreBytes = 8 << 20 // of one part: twice this nearly fills a Worker's 128 MB
)

// MaxClosedAtTable is the most closed tickets that GET /api/comandas?mesa= lists.
const MaxClosedAtTable = 50

// MaxBoardWaitSeconds is the longest that GET /api/tablero is held. It stays
// under the 30 s at which proxies commonly give up.
const MaxBoardWaitSeconds = 25

// MaxKitchenSize bounds, in bytes, a kitchen's menu and its open and recently closed tickets together.
const MaxKitchenSize = 10 << 20

// MaxBoardSize bounds, in bytes, the tickets that a board shows. A Worker takes about
// 80 ms to encode each MiB of them, and serves no other kitchen meanwhile.
const MaxBoardSize = 3 << 20
