package restaurant

import (
	"encoding/json"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

// EffectOf returns what a kitchen said that a call changed. It is nil if the kitchen did
// not say, or said it wrongly. That is not the zero Effect, which says that nothing changed.
func EffectOf(e *frames.Exchange) *wire.Effect {
	if !e.IsMCP() && e.Answer.Outcome == frames.Succeeded {
		return wire.EffectInHeader(e.Response.Headers.Get(wire.EffectHeader))
	}
	var effect *wire.Effect
	if json.Unmarshal(e.Answer.Meta[wire.EffectKey], &effect) != nil {
		return nil
	}
	return effect
}
