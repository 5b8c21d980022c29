package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// recordsPerRequest keeps each request short, however long the history is.
const recordsPerRequest = 5000

// backup saves the kitchen's journal as a file.
type backup struct {
	app     *restaurant.App
	running bool
	err     error
}

func (b *backup) view() g.Node {
	label, empty := text.T("Descargar respaldo", "Download a backup"), b.app.Live.Board.Version == 0
	if b.running {
		label = text.T("Descargando…", "Downloading…")
	}
	return g.Group{
		h.P(kit.T("Un solo archivo con la carta, los ajustes y todas las comandas, con sus notas. Guárdalo fuera de este equipo.",
			"One file with the menu, the settings and every ticket, notes included. Keep it somewhere other than this device.")),
		kit.Problem(b.err),
		h.Div(h.Class("row"),
			kit.Button("setup-download", b.download, widget.Busy(b.running || empty), kit.Icon(kit.IconDownload), g.Text(label)),
			g.If(empty, h.Span(h.Class("muted"), kit.T("Aún no hay nada que respaldar.", "There is nothing to back up yet.")))),
	}
}

// download saves a file only once the whole journal has arrived.
func (b *backup) download() {
	if b.running || b.app.Live.Board.Version == 0 {
		return
	}
	b.running, b.err = true, nil
	c, name := b.app.Client, b.app.Live.Now().UTC().Format("tizon-2006-01-02T1504Z.jsonl")
	b.app.Go(func() {
		journal, records, err := readJournal(c)
		b.running, b.err = false, err
		if err == nil {
			b.app.Platform.Download(name, "application/jsonl", journal)
			b.app.Notify(text.F("Respaldo descargado: %s.", "Backup downloaded: %s.",
				text.Count(records, text.T("registro", "record"), text.T("registros", "records"))))
		}
	})
}

// readJournal returns exactly the records that the first one announces. A network
// that asks its users to sign in answers any request with 200, so every line is checked.
func readJournal(c *client.Client) (journal string, records int, err error) {
	var all strings.Builder
	for total := recordsPerRequest; records < total; {
		wanted := min(recordsPerRequest, total-records)
		part, err := c.FetchWhole(frames.Request{Method: "GET", Path: fmt.Sprintf("api/diario?tras=%d&limite=%d", records, wanted)})
		if err != nil {
			return "", 0, err
		}
		last, announced, ok := checkRange(part, records)
		if !ok {
			return "", 0, errors.New(text.T(
				"Lo que llegó no es el respaldo entero, así que no se guardó nada. Si esta red pide iniciar sesión, hazlo, y vuelve a descargarlo.",
				"What arrived is not the whole backup, so nothing was saved. If this network asks you to sign in, do so, and download it again."))
		}
		if records == 0 {
			total = announced
		}
		if last != min(records+wanted, total) {
			return "", 0, errors.New(text.F("Llegaron %d de los %d registros del respaldo, así que no se guardó nada. Vuelve a descargarlo.",
				"%d of the backup's %d records arrived, so nothing was saved. Download it again.", last, total))
		}
		all.WriteString(part)
		records = last
	}
	return all.String(), records, nil
}

// checkRange reports whether every line is a whole record, in order from the one that
// follows after. It returns the last one's number, and the total that record 1 announces.
func checkRange(part string, after int) (last, total int, ok bool) {
	last = after
	for raw := range strings.Lines(part) {
		last++
		var line wire.BackupLine
		if json.Unmarshal([]byte(raw), &line) != nil || !line.IsRecord() || line.Seq != int64(last) || !strings.HasSuffix(raw, "\n") {
			return 0, 0, false
		}
		total = max(total, int(line.Total))
	}
	return last, total, after > 0 || total > 0
}
