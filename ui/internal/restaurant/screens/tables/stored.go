package tables

import (
	"encoding/json"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

// stored is a value about one kitchen that outlives a reload, and that the browser's
// tabs share. For the kitchen in the tab, which ends with it, it is only in memory.
type stored[T any] struct {
	value T

	platform platform.Platform
	key      string // empty for the kitchen in the tab
	encoded  string // what the browser's storage held when this tab last used it
}

func newStored[T any](a *restaurant.App, name string) stored[T] {
	if a.Client.Server.InTab() {
		return stored[T]{}
	}
	return stored[T]{platform: a.Platform, key: name + ":" + a.Client.Server.Base}
}

// load takes up the stored value if it is not the one that this tab last saw, and
// reports whether it did. One that cannot be read is the zero value.
func (s *stored[T]) load() bool {
	if s.key == "" {
		return false
	}
	encoded := s.platform.Load(s.key)
	if encoded == s.encoded {
		return false
	}
	var zero T
	s.value, s.encoded = zero, encoded
	if json.Unmarshal([]byte(encoded), &s.value) != nil {
		s.value = zero
	}
	return true
}

func (s *stored[T]) save() {
	if s.key != "" {
		s.platform.Store(s.key, protocol.JSON(s.value))
		s.encoded = s.platform.Load(s.key) // a full storage keeps the value before
	}
}
