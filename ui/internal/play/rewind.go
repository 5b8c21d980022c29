package play

import (
	"strconv"

	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

func (p *Playground) rewind(e *wire.Exchange) {
	p.lesson = nil
	p.begin("rewind", func(v *visit, _ func() bool) error {
		if err := v.conn.Rewind(e); err != nil {
			return err
		}
		p.app.Notify(text.F("La cocina está como quedó tras la llamada %d.", "The kitchen is as call %d left it.", e.N))
		p.app.Platform.Focus("#exchange-" + strconv.Itoa(e.N) + " .exchange-head")
		return nil
	})
}

func (p *Playground) reset() {
	p.lesson = nil
	p.begin("reset", func(v *visit, _ func() bool) error {
		if err := v.conn.Reset(); err != nil {
			return err
		}
		v.suggested = suggestions{}
		v.suggested.update(v.conn.Board)
		v.takeTools(v.conn.Call("tools/list", nil).Answer)
		return nil
	})
}
