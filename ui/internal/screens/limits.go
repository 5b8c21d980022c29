package screens

// The server's limits, so that a field stops before a refusal.
const (
	maxLines         = 200
	maxQuantity      = 999
	maxNoteLength    = 500
	maxTableLength   = 60
	maxStationLength = 40
	maxMinutes       = 1440
	maxMenuBytes     = 5 << 20
)
