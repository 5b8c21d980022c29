package tables

import (
	"errors"
	"strconv"
	"strings"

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

// An action is what is done to some of a line's portions. It is the end of its route.
type action string

const (
	void   action = "anular"
	remake action = "rehacer"
)

// actionWords are an action's texts. Done goes before the portions' name.
type actionWords struct {
	verb, done, style string
	reasons           []widget.Reason
}

func (a action) words() actionWords {
	if a == void {
		return actionWords{text.T("Anular", "Void"), text.T("Anulado: ", "Voided: "), "danger", widget.VoidReasons}
	}
	return actionWords{text.T("Rehacer", "Remake"), text.T("Se rehace con urgencia: ", "Being remade first: "), "primary", widget.RemakeReasons}
}

type portionsTarget struct {
	folio, line int
	action      action
}

// portionsDialog asks how many portions to void or remake, and why.
type portionsDialog struct {
	lineRef
	action   action
	quantity int
	reason   string
	// key is set from the first attempt until the kitchen gives a definite answer.
	// Meanwhile the fields are locked, so that a retry is the same request.
	key  string
	line wire.Line // as it was last seen
	err  error
}

// portionsDialog returns a new dialog, unless the same action on the line awaits its retry.
func (r lineRef) portionsDialog(a action) *portionsDialog {
	if d := r.unconfirmed[portionsTarget{r.folio, r.number, a}]; d != nil {
		return d
	}
	_, l, _ := r.find()
	return &portionsDialog{lineRef: r, action: a, quantity: 1, line: l}
}

func (d *portionsDialog) view() g.Node {
	t, l, found := d.find()
	locked := d.key != ""
	if !locked {
		if !found {
			return d.gone()
		}
		d.line, d.quantity = l, min(d.quantity, l.Quantity)
	}
	words, about := d.action.words(), app.Line(d.folio, d.line)
	submit := words.verb + " " + strconv.Itoa(d.quantity)
	if locked && !d.app.Pending(about) {
		submit = text.T("Reintentar", "Retry")
	}
	lastPortions := d.action == void && len(t.Lines) == 1 && d.quantity == l.Quantity
	return kit.Dialog(words.verb+": "+d.name, d.closeDialog,
		lead(kit.TableName(d.table)+" · "+widget.FolioName(d.folio)+" · "+kit.StateName(d.line.State)),
		h.Form(h.Class("stack"), dom.On("submit", func(dom.Event) { d.send() }),
			g.If(d.line.Quantity > 1, d.stepper()),
			widget.Chips(text.T("Motivos frecuentes", "Usual reasons"), g.Map(words.reasons, func(usual widget.Reason) g.Node {
				reason := usual.String()
				return kit.Choice(d.reason == reason, d.unlessLocked(func() { d.reason = reason }), widget.Busy(locked), g.Text(reason))
			})),
			widget.TextField(text.T("Motivo", "Reason"), "motivo", wire.MaxNoteLength, &d.reason, g.If(locked, h.ReadOnly())),
			g.If(lastPortions && !locked, h.P(h.Class("muted"), kit.T("Es todo lo que lleva: la comanda se cancela.", "That is all it has: the ticket will be cancelled."))),
			kit.Problem(d.err),
			h.Div(h.Class("tables-buttons"), d.closer(), kit.Submit(words.style, d.app.Busy(about), g.Text(submit)))))
}

func (d *portionsDialog) unlessLocked(change func()) func() {
	return func() {
		if d.key == "" {
			change()
			d.err = nil
		}
	}
}

func (d *portionsDialog) stepper() g.Node {
	button := func(class, icon, name string, by int) g.Node {
		next := max(1, min(d.quantity+by, d.line.Quantity))
		return kit.Button(class, d.unlessLocked(func() { d.quantity = next }), widget.Busy(next == d.quantity || d.key != ""), widget.Labelled(name), kit.Icon(icon))
	}
	return h.Div(h.Class("work-stepper"),
		button("tables-fewer", kit.IconMinus, text.T("Uno menos", "One fewer"), -1),
		h.Span(h.Role("status"), g.Text(text.F("%d de %d", "%d of %d", d.quantity, d.line.Quantity))),
		button("tables-more", kit.IconPlus, text.T("Uno más", "One more"), +1))
}

func (d *portionsDialog) send() {
	about, retry := app.Line(d.folio, d.line), d.key != ""
	switch {
	case d.app.Pending(about):
		return
	case strings.TrimSpace(d.reason) == "":
		d.err = errors.New(text.T("Elige o escribe un motivo.", "Choose or type a reason."))
		return
	case !retry:
		d.key = widget.NewKey()
	}
	target, unconfirmed := portionsTarget{d.folio, d.number, d.action}, d.unconfirmed
	unconfirmed[target], d.err = d, nil
	request := frames.JSONRequest("POST", linePath(d.folio, d.number)+"/"+string(d.action), wire.Portions{Reason: widget.StoredReason(d.reason), Quantity: &d.quantity})
	replayed := false
	d.app.Write(app.Write{Request: widget.WithKey(request, d.key), About: about, Replayed: &replayed}, func(err error) {
		if err == nil || widget.ProvesNotDone(err, retry) {
			delete(unconfirmed, target)
			d.key, d.err = "", err
		} else {
			d.err = errors.New(text.F("La cocina no confirmó «%s: %s». Reintenta: si ya había llegado, no se repite.",
				"The kitchen did not confirm “%s: %s”. Retry: if it had arrived, it will not be done twice.", d.action.words().verb, d.name))
		}
		done := d.action.words().done + widget.PortionsOf(wire.Line{Name: d.name, Quantity: d.quantity}) + "."
		d.finish(d, d.err, done+kit.When(replayed, text.T(" Ya había llegado; no se repitió.", " It had already arrived, and was not done twice.")))
	})
}
