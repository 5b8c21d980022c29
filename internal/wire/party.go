package wire

import "time"

// partyMemory is how long after a ticket closes its guests may still be at the table.
const partyMemory = 2 * time.Hour

// TableSince returns the time since which a table's closed tickets are listed: the start
// of the shift, or earlier while a party from before the cut-off may still be seated.
func TableSince(shiftStart, now time.Time) time.Time {
	if seated := now.Add(-partyMemory); seated.Before(shiftStart) {
		return seated
	}
	return shiftStart
}

// MayBeSeatedAt reports whether the ticket's guests may be at the table: it is open, or
// it closed within partyMemory.
func (t Ticket) MayBeSeatedAt(now time.Time) bool {
	return t.IsOpen() || now.Sub(t.Closed) <= partyMemory
}
