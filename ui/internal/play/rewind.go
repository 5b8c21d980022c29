package play

import (
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (p *Playground) rewind(e *frames.Exchange) {
	p.closeLesson()
	p.begin("rewind", func(v *visit, _ func() bool) error {
		if err := v.conn.Client.Rewind(e, v.conn.Live.Reread); err != nil {
			return err
		}
		p.app.Notify(text.F("La cocina está como quedó tras la llamada %d.", "The kitchen is as call %d left it.", e.N))
		p.app.Platform.Focus(headOf(e))
		return nil
	})
}

func (p *Playground) reset() {
	p.closeLesson()
	p.begin("reset", func(v *visit, _ func() bool) error {
		if err := v.conn.Client.Reset(v.conn.Live.Reread); err != nil {
			return err
		}
		v.suggested = suggestions{}
		v.suggested.update(v.conn.Live.Board)
		v.listTools()
		return nil
	})
}
