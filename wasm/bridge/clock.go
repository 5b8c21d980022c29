package bridge

import (
	"time"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// A Clock is the real one when zero, and otherwise stands still.
type Clock struct{ frozenAt *time.Time }

// ParseClock returns a clock frozen at an RFC 3339 time, or the real one for
// the empty string. Its error is a teach.Refusal.
func ParseClock(text string) (Clock, error) {
	if text == "" {
		return Clock{}, nil
	}
	at, ok := protocol.ParseFrozenTime(text)
	if !ok {
		return Clock{}, teach.Refuse(teach.CodeInvalid,
			`%s no es una fecha RFC 3339 entre 1970-01-02 y el año 8999, como "2026-03-14T20:30:00Z"`,
			`%s is not an RFC 3339 time between 1970-01-02 and the year 8999, such as "2026-03-14T20:30:00Z"`, prose.Echo(text))
	}
	return Clock{&at}, nil
}

// Frozen reports whether the clock stands still.
func (c Clock) Frozen() bool { return c.frozenAt != nil }

// Now reads the clock.
func (c Clock) Now() time.Time {
	if c.Frozen() {
		return *c.frozenAt
	}
	return time.Now()
}
