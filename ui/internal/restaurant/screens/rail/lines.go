package rail

import (
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
)

// LinesAt returns the lines that keep accepts at a station, or for "" at any.
func LinesAt(t *wire.Ticket, station string, keep func(wire.Line) bool) []wire.Line {
	var lines []wire.Line
	for _, l := range t.Lines {
		if (station == "" || l.Station == station) && keep(l) {
			lines = append(lines, l)
		}
	}
	return lines
}

// IsHeld reports whether a line waits to be fired.
func IsHeld(l wire.Line) bool { return l.State == wire.Held }

// IsCooking reports whether a line has been fired and is not ready.
func IsCooking(l wire.Line) bool { return wire.IsCooking(l.State) }

// IsUrgent reports whether a line is a remake that is not ready.
func IsUrgent(l wire.Line) bool { return l.Remade != "" && IsCooking(l) }

// isReady reports whether a line waits to be delivered.
func isReady(l wire.Line) bool { return l.State == wire.Ready }

// notDelivered reports whether a line is still in the kitchen.
func notDelivered(l wire.Line) bool { return l.State != wire.Delivered }

// Portions adds up the quantities of some lines.
func Portions(lines []wire.Line) (sum int) {
	for _, l := range lines {
		sum += l.Quantity
	}
	return sum
}

// Dishes names the first of some lines, enough to recognise them.
func Dishes(lines []wire.Line) string { return widget.FirstOf(lines, 5, widget.PortionsOf) }
