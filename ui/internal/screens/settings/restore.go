package settings

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// partBytes keeps each request of a restore short on a slow network.
const partBytes = wire.MaxRestoreBytes / 8

// restoring is the subject of each part's write.
var restoring = app.Named("restore")

// restorer sends a backup to the kitchen, a part at a time. The kitchen skips the
// records that it already has, so a restore that stopped can be sent again.
type restorer struct {
	app  *app.App
	file *backupFile // nil until one is chosen
	err  error
}

type backupFile struct {
	name    string
	parts   []backupPart // those still to send
	lines   int
	missing int64 // how many of the records that its first line announces it lacks
	begun   bool  // the kitchen has some of it, or may have
}

type backupPart struct {
	text      string
	firstLine int
}

// asUTF8 reads a file that may have a byte order mark, or be in UTF-16.
func asUTF8(content []byte) *bufio.Reader {
	return bufio.NewReader(transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(encoding.Nop.NewDecoder())))
}

// firstRecord reports false for a file that is not a backup.
func firstRecord(content []byte) (wire.BackupLine, bool) {
	var line wire.BackupLine
	err := json.NewDecoder(asUTF8(content)).Decode(&line)
	return line, err == nil && line.IsRecord()
}

func isBackup(content []byte) bool {
	_, ok := firstRecord(content)
	return ok
}

// readBackup cuts a file into parts, between lines.
func readBackup(chosen dom.File) (*backupFile, error) {
	content, err := chosen.Read()
	if err != nil {
		return nil, errors.New(text.F("El navegador no pudo leer el archivo (%v).", "The browser could not read the file (%v).", err))
	}
	first, ok := firstRecord(content)
	if !ok {
		return nil, errors.New(text.F("%s no es un respaldo de Tizón: su primera línea no es un registro.", "%s is not a Tizón backup: its first line is not a record.", chosen.Name))
	}
	f, lines := &backupFile{name: chosen.Name}, asUTF8(content)
	var part strings.Builder
	firstLine, records := 1, int64(0)
	for {
		line, err := lines.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if line == "" {
			f.parts, f.missing = append(f.parts, backupPart{part.String(), firstLine}), first.Total-records
			return f, nil
		}
		f.lines++
		// A part starts with a record, so that none is only blank lines.
		if strings.TrimSpace(line) != "" {
			records++
			if part.Len()+len(line) > partBytes && records > 1 {
				f.parts = append(f.parts, backupPart{part.String(), firstLine})
				part.Reset()
				firstLine = f.lines
			}
		}
		part.WriteString(line)
	}
}

// open reads a file and shows it, which changes nothing.
func (r *restorer) open(chosen dom.File) {
	if r.app.Pending(restoring) {
		return
	}
	r.file, r.err = nil, nil
	r.app.Go(func() {
		r.file, r.err = readBackup(chosen)
		r.app.Redraw()
		r.app.Platform.Reveal("#setup-restore")
	})
}

func (r *restorer) start() {
	if r.file != nil && !r.app.Pending(restoring) {
		r.err = nil
		r.send(r.file, r.app.Connection, r.app.Live.Board.Version)
	}
}

// send sends the file's next part, and then the others, while the page stays on
// the server at which it began.
func (r *restorer) send(f *backupFile, began *app.Connection, versionBefore int64) {
	request := frames.Request{Method: "PUT", Path: "api/diario?reanudar=1", Body: f.parts[0].text}
	r.app.Write(app.Write{Request: request, About: restoring, Unlogged: true}, func(err error) {
		if r.app.Connection != began {
			r.app.Fail(errors.New(text.T("Cambiaste de servidor durante la restauración. Vuelve a él y elige el mismo archivo para terminarla.",
				"You changed servers during the restore. Go back to it and choose the same file to finish.")))
			return
		}
		if err != nil {
			refusal, refused := errors.AsType[*wire.Problem](err)
			r.err, f.begun = err, f.begun || !refused || refusal.Status >= 500
			return
		}
		f.parts, f.begun = f.parts[1:], true
		switch {
		case len(f.parts) > 0:
			r.send(f, began, versionBefore)
			return
		case r.app.Live.Board.Version == versionBefore:
			r.app.Notify(text.T("La cocina ya tiene todo lo de este respaldo.", "The kitchen has everything in this backup."))
		default:
			r.app.Notify(text.T("Respaldo restaurado.", "Backup restored."))
		}
		r.file = nil
	})
}

func (r *restorer) view() g.Node {
	return h.Div(h.ID("setup-restore"), h.Class("stack"),
		h.P(h.Class("muted"), kit.T("Un respaldo se restaura en una cocina nueva, sin carta, comandas ni llaves. Elígelo, o suéltalo en cualquier parte de la página.",
			"A backup is restored into a new kitchen, with no menu, tickets or keys. Choose it, or drop it anywhere on the page.")),
		h.Div(h.Class("row"), h.Label(h.Class("button"), kit.Icon(kit.IconUpload), kit.T("Elegir un respaldo", "Choose a backup"),
			kit.FileInput("setup-file", r.open))),
		kit.Problem(r.err),
		g.Iff(r.file != nil, func() g.Node { return r.fileView(r.file) }))
}

func (r *restorer) fileView(f *backupFile) g.Node {
	running, stopped, next := r.app.Pending(restoring), r.err != nil && f.begun, f.parts[0].firstLine
	label := text.T("Restaurar", "Restore")
	switch {
	case running:
		label = text.F("Restaurando… %d %%", "Restoring… %d%%", 100*(next-1)/f.lines)
	case stopped:
		label = text.T("Continuar", "Go on")
	}
	return g.Group{
		g.If(stopped, h.P(h.Class("callout bad"), h.Role("alert"), g.Text(text.F(
			"La restauración no terminó: se detuvo en la parte que empieza en la línea %d de %d, y desde ahí cuentan las líneas del error. No uses la cocina todavía. Continúa, o vuelve a elegir este respaldo más tarde: sigue donde quedó.",
			"The restore is not finished: it stopped in the part that starts at line %d of %d, and the error counts lines from there. Do not use the kitchen yet. Go on, or choose this backup again later: it picks up where it stopped.",
			next, f.lines)))),
		g.If(f.missing > 0, h.P(h.Class("callout bad"), h.Role("alert"), g.Text(text.F(
			"Este respaldo está cortado. Registros que le faltan al final: %d. Si tienes una copia entera, elige esa.",
			"This backup is cut short. Records missing from its end: %d. If you have a whole copy, choose that one.", f.missing)))),
		h.Div(h.Class("row"), kit.Button("primary setup-restore", r.start, widget.Busy(running), g.Text(label)), h.Strong(g.Text(f.name))),
	}
}
