package settings

import (
	"errors"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// restoring is the subject of each part's write.
var restoring = restaurant.Named("restore")

// restorer sends a backup to the kitchen, a part at a time. The kitchen skips the
// records that it already has, so a restore that stopped can be sent again.
type restorer struct {
	app  *restaurant.App
	file *backupFile // nil until one is chosen
	err  error

	endAsked bool // the owner is being asked whether to do without the rest of a restore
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
	r.app.Write(restaurant.Write{Request: f.nextRequest(), About: restoring, Unlogged: true}, func(err error) {
		if r.app.Connection != began {
			r.app.Fail(errors.New(text.T("Cambiaste de servidor durante la restauración. Vuelve a él y elige el mismo archivo para terminarla.",
				"You changed servers during the restore. Go back to it and choose the same file to finish.")))
			return
		}
		if err != nil {
			refusal, refused := errors.AsType[*protocol.Problem](err)
			r.err, f.begun = err, f.begun || !refused || refusal.Status >= 500
			return
		}
		f.parts, f.begun = f.parts[1:], true
		switch {
		case len(f.parts) > 0:
			r.send(f, began, versionBefore)
			return
		case r.app.Live.Board.Restoring != nil:
			r.err = errors.New(text.T("Ese archivo no trae el final del respaldo.", "That file does not have the end of the backup."))
		case r.app.Live.Board.Version == versionBefore:
			r.app.Notify(text.T("La cocina ya tiene todo lo de este respaldo.", "The kitchen has everything in this backup."))
		case f.missing > 0:
			r.app.Notify(text.T("Respaldo restaurado, sin su final.", "Backup restored, without its end."))
		default:
			r.app.Notify(text.T("Respaldo restaurado.", "Backup restored."))
		}
		r.file = nil
	})
}

// end has the kitchen do without the rest of its unfinished restore.
func (r *restorer) end() {
	r.endAsked = false
	request := frames.Request{Method: "PUT", Path: "api/diario?parcial=1"}
	r.app.Write(restaurant.Write{Request: request, About: restoring, Unlogged: true}, func(err error) {
		r.err = err
		if err == nil {
			r.file = nil
			r.app.Notify(text.T("La cocina ya trabaja con lo restaurado.", "The kitchen is working with what was restored."))
		}
	})
}

func (r *restorer) chooser() g.Node {
	return h.Label(h.Class("button"), kit.Icon(kit.IconUpload), kit.T("Elegir un respaldo", "Choose a backup"), kit.FileInput("setup-file", r.open))
}

// choicesView offers to choose a backup. After a restore that stopped, whichever page
// began it, it also offers to do without the rest.
func (r *restorer) choicesView() g.Node {
	progress := r.app.Live.Board.Restoring
	if progress == nil || r.app.Pending(restoring) {
		return h.Div(h.Class("row"), r.chooser())
	}
	dismiss := func() { r.endAsked = false }
	return h.Div(h.ID("setup-unfinished"), h.Class("stack"),
		h.P(h.Class("callout bad"), g.Text(text.F(
			"La cocina tiene %d de los %d registros de su respaldo. Elige ese mismo respaldo para terminar: sigue donde quedó.",
			"The kitchen has %d of its backup's %d records. Choose that same backup to finish: it picks up where it stopped.", progress.Records, progress.Total))),
		h.Div(h.Class("row"), r.chooser(), kit.Button("setup-end", func() { r.endAsked = true }, kit.T("Ya no tengo el resto…", "I do not have the rest…"))),
		g.If(r.endAsked, kit.Dialog(text.T("¿Quedarse con lo restaurado?", "Keep what was restored?"), dismiss,
			h.P(g.Text(text.F(
				"Los registros que faltan (%d) son los más recientes: comandas, precios y llaves revocadas. Cuando la cocina tome un pedido o cambie algo, ya no se podrán agregar.",
				"The missing records (%d) are the newest: tickets, prices and revoked keys. Once the kitchen takes an order or changes anything, they can never be added.",
				progress.Total-progress.Records))),
			h.Div(h.Class("row end"), kit.Button("", dismiss, kit.T("Volver", "Back")),
				kit.Button("danger setup-end-confirm", r.end, kit.T("Quedarse con lo restaurado", "Keep what was restored"))))))
}

func (r *restorer) view() g.Node {
	return h.Div(h.ID("setup-restore"), h.Class("stack"),
		h.P(h.Class("muted"), kit.T(
			"Un respaldo se restaura en una cocina nueva, sin carta, comandas ni llaves. Elígelo, o suéltalo en cualquier parte de la página. Sus llaves quedan suspendidas hasta que las admitas aquí, en Ajustes.",
			"A backup is restored into a new kitchen, with no menu, tickets or keys. Choose it, or drop it anywhere on the page. Its keys stay suspended until you admit them here, in Settings.")),
		r.choicesView(),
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
	case f.missing > 0:
		label = text.T("Restaurar sin el final", "Restore without the end")
	}
	return g.Group{
		g.If(stopped, h.P(h.Class("callout bad"), h.Role("alert"), g.Text(text.F(
			"La restauración no terminó: se detuvo en la parte que empieza en la línea %d de %d, y desde ahí cuentan las líneas del error. Continúa, o vuelve a elegir este respaldo más tarde: sigue donde quedó.",
			"The restore is not finished: it stopped in the part that starts at line %d of %d, and the error counts lines from there. Go on, or choose this backup again later: it picks up where it stopped.",
			next, f.lines)))),
		g.If(f.missing > 0, h.P(h.Class("callout bad"), h.Role("alert"), g.Text(text.F(
			"Este respaldo está cortado. Registros que le faltan al final: %d. Si tienes una copia entera, elige esa.",
			"This backup is cut short. Records missing from its end: %d. If you have a whole copy, choose that one.", f.missing)))),
		h.Div(h.Class("row"), kit.Button("primary setup-restore", r.start, widget.Busy(running), g.Text(label)), h.Strong(kit.Verbatim(), g.Text(f.name))),
	}
}
