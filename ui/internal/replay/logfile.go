package replay

import (
	"errors"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/logview"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

func export(a *app.App) {
	exchanges := slices.Clone(a.Client.Log.Exchanges)
	if leftOut := practiceLeftOut(a.Client.Log); leftOut != "" {
		a.Notify(leftOut)
	}
	a.Go(func() {
		a.Platform.Download("tizon-tramas.jsonl", "application/jsonl", frames.Export(exchanges, platform.Yielder(a.Platform)))
	})
}

// Import adds the exchanges of an exported log to the connection's, and opens the last. It
// sends nothing.
func Import(a *app.App, selection *logview.Selection, file dom.File) {
	c := a.Client
	a.Go(func() {
		pause := platform.Yielder(a.Platform)
		exchanges, err := readLog(file, pause)
		if err != nil {
			a.Fail(err)
			return
		}
		for _, e := range exchanges {
			c.Record(e)
			pause()
		}
		selection.Clear()
		selection.Follow(exchanges[len(exchanges)-1])
		a.Redraw()
		a.Platform.Reveal("#imported") // it is just above the newest exchange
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

func hasImported(log *frames.Log) bool {
	return slices.ContainsFunc(log.Exchanges, func(e *frames.Exchange) bool { return e.Imported })
}

// ImportedBanner offers to replay the imported exchanges, if there are any.
func ImportedBanner(log *frames.Log, replay func([]frames.Linked)) g.Node {
	if !hasImported(log) {
		return nil
	}
	return h.Div(h.ID("imported"), h.Class("banner info"),
		h.P(kit.T("Lo importado se muestra tal como se grabó: no se envió nada.", "Imported exchanges are shown as recorded: nothing was sent.")),
		kit.Button("small", func() {
			requests, _ := replayable(log, true)
			replay(requests)
		}, kit.Icon(kit.IconPlay), kit.T("Repetir en un servidor nuevo", "Replay on a fresh server")))
}
