package play

import (
	"errors"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func (p *Playground) exportLog() {
	exchanges := slices.Clone(p.conn.Client.Log.Exchanges)
	if leftOut := practiceLeftOut(p.conn.Client.Log); leftOut != "" {
		p.app.Notify(leftOut)
	}
	p.app.Go(func() {
		p.app.Platform.Download("tizon-tramas.jsonl", "application/jsonl", frames.Export(exchanges, platform.Yielder(p.app.Platform)))
	})
}

// importDropped takes a file that is named as a log is, and leaves any other.
func (p *Playground) importDropped(file dom.File) bool {
	isLog := file.IsJSONLines()
	if isLog {
		p.importLog(file)
	}
	return isLog
}

func (p *Playground) importLog(file dom.File) {
	v := p.visit
	p.app.Go(func() {
		pause := platform.Yielder(p.app.Platform)
		exchanges, err := readLog(file, pause)
		if err != nil {
			p.app.Fail(err)
			return
		}
		for _, e := range exchanges {
			v.conn.Client.Record(e)
			pause()
		}
		v.pinned = false
		p.open(v, exchanges[len(exchanges)-1], false)
		p.app.Redraw()
		p.app.Platform.Reveal("#imported") // it is just above the newest exchange
	})
}

func readLog(file dom.File, pause func()) ([]*frames.Exchange, error) {
	if file.Size > frames.MaxImportBytes {
		return nil, errors.New(text.F("No se importó nada: el archivo pasa de %d MiB.", "Nothing was imported: the file is over %d MiB.", frames.MaxImportBytes>>20))
	}
	data, err := file.Read()
	if err != nil {
		return nil, err
	}
	return frames.Import(string(data), pause)
}

func (v *visit) hasImported() bool {
	return slices.ContainsFunc(v.conn.Client.Log.Exchanges, func(e *frames.Exchange) bool { return e.Imported })
}

func (p *Playground) importedBanner() g.Node {
	if !p.hasImported() {
		return nil
	}
	return h.Div(h.ID("imported"), h.Class("banner info"),
		h.P(kit.T("Lo importado se muestra tal como se grabó: no se envió nada.", "Imported exchanges are shown as recorded: nothing was sent.")),
		kit.Button("small", func() {
			requests, _ := replayable(p.conn.Client.Log, true)
			p.replay(requests)
		}, kit.Icon(kit.IconPlay), kit.T("Repetir en una cocina nueva", "Replay on a fresh kitchen")))
}
