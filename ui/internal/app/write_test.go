package app

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform/platformtest"
)

func TestAFailedMoveIsExplainedToACook(t *testing.T) {
	refusal := frames.Response{Status: 409, Body: `{"detail":"Las palabras del servidor."}`}
	for want, c := range map[string]struct {
		answer frames.Response // none, if it is zero
		open   string
	}{
		"Sin conexión":              {},
		"ya no está abierta":        {refusal, ``},
		"Alguien ya movió":          {refusal, `{"folio":7,"estado":"lista"}`},
		"Las palabras del servidor": {refusal, `{"folio":7,"estado":"recibida"}`},
	} {
		platformtest.Run(t, func(t *testing.T, b *platformtest.Browser) {
			b.Serve = func(_ context.Context, _ string, r frames.Request) (frames.Response, error) {
				switch {
				case r.Reads():
					return frames.Response{Status: 200, Body: `{"ahora":"2026-03-14T20:30:00Z","comandas":[` + c.open + `]}`}, nil
				case c.answer.Status == 0:
					return frames.Response{}, errors.New("refused")
				}
				return c.answer, nil
			}
			a := New(b)
			a.Bump(wire.Ticket{Folio: 7, State: wire.Received})
			b.Until("a notice", func() bool { return a.Notice != nil })
			if !a.Notice.Error || !strings.Contains(a.Notice.Text, want) {
				t.Errorf("got %+v, want %q", a.Notice, want)
			}
		})
	}
}
