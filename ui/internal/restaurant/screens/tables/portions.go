package tables

import (
	"errors"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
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

// portionsDialog asks how many portions to void or remake, and why.
type portionsDialog struct {
	lineRef
	action   action
	quantity int
	reason   string
	// sent has a key from the first attempt until the kitchen gives a definite answer.
	// Meanwhile the fields are locked, so that a retry is the same request.
	sent attempt
	err  error
}

// portionsDialog returns a new dialog, which retries the same action on the line if that
// is unconfirmed.
func (r lineRef) portionsDialog(a action) *portionsDialog {
	d := &portionsDialog{lineRef: r, action: a, quantity: 1}
	d.takeUpAttempt()
	return d
}

// takeUpAttempt locks the dialog on an attempt that was made before a reload or in another
// tab, and reports whether it did.
func (d *portionsDialog) takeUpAttempt() bool {
	if d.locked() {
		return false
	}
	if d.sent = d.attempts.find(d.folio, d.number, d.action); d.locked() {
		d.quantity, d.reason, d.err = d.sent.Quantity, widget.ReasonName(d.sent.Reason), d.unconfirmed()
	}
	return d.locked()
}

func (d *portionsDialog) locked() bool { return d.sent.Key != "" }

func (d *portionsDialog) unconfirmed() error {
	return errors.New(text.F("La cocina no confirmó «%s: %s». Reintenta: si ya había llegado, no se repite. Si lo descartas, revisa antes la mesa.",
		"The kitchen did not confirm “%s: %s”. Retry: if it had arrived, it will not be done twice. Before you discard it, check the table.", d.action.words().verb, d.name))
}

func (d *portionsDialog) view() g.Node {
	t, l, found := d.find()
	switch {
	case d.locked():
		l = d.sent.line()
	case !found || isCancelled(t, l):
		return d.gone()
	}
	d.quantity = min(d.quantity, l.Quantity)
	words, about := d.action.words(), restaurant.Line(d.folio, l)
	doubtful := d.locked() && !d.app.Pending(about)
	submit := words.verb + " " + strconv.Itoa(d.quantity)
	if doubtful {
		submit = text.T("Reintentar", "Retry")
	}
	return d.namedDialog(words.verb+": "+d.name,
		lead(kit.Typed(restaurant.TableName(d.table)), g.Text(" · "+widget.FolioName(d.folio)+kit.When(!d.locked(), " · "+restaurant.StateName(l.State)))),
		h.Form(h.Class("stack"), dom.On("submit", func(dom.Event) { d.send() }),
			g.If(l.Quantity > 1, d.stepper(l.Quantity)),
			widget.ReasonFields(words.reasons, &d.reason, d.locked()),
			g.If(d.action == void, h.P(h.Class("tables-outcome muted"), h.Role("status"), g.Text(d.outcome(t, l)))),
			kit.Problem(d.err),
			h.Div(h.Class("tables-buttons"), d.closer(),
				g.If(doubtful, d.opener("tables-discard", d.discard, kit.T("Descartar", "Discard"))),
				kit.Submit(words.style, d.app.Busy(about), g.Text(submit)))))
}

// outcome says what a void does besides taking the portions off.
func (d *portionsDialog) outcome(t wire.Ticket, l wire.Line) string {
	var effects []string
	if widget.MeansSoldOut(d.reason) {
		effects = append(effects, text.T("El platillo deja de venderse.", "The dish goes off sale."))
	}
	if !d.locked() && t.IsOpen() && len(t.Lines) == 1 && d.quantity == l.Quantity {
		effects = append(effects, text.T("Es todo lo que lleva: la comanda se cancela.", "That is all it has: the ticket will be cancelled."))
	}
	return strings.Join(effects, " ")
}

func (d *portionsDialog) stepper(portions int) g.Node {
	button := func(class, icon, name string, by int) g.Node {
		next := d.quantity
		if !d.locked() {
			next = max(1, min(d.quantity+by, portions))
		}
		return kit.Button(class, func() { d.quantity = next }, widget.Busy(next == d.quantity), widget.Labelled(name), kit.Icon(icon))
	}
	count := text.F("%d de %d", "%d of %d", d.quantity, portions)
	if d.locked() {
		count = strconv.Itoa(d.quantity) // the line may have shrunk by that many
	}
	return h.Div(h.Class("work-stepper"),
		button("tables-fewer", kit.IconMinus, text.T("Uno menos", "One fewer"), -1),
		h.Span(h.Role("status"), g.Text(count)),
		button("tables-more", kit.IconPlus, text.T("Uno más", "One more"), +1))
}

// discard gives an unconfirmed attempt up. It returns the dialog to show next, which is none.
func (d *portionsDialog) discard() dialog {
	d.attempts.remove(d.sent)
	return nil
}

// newAttempt returns the request that the fields ask for, or an error if they lack something.
func (d *portionsDialog) newAttempt() (attempt, error) {
	if err := widget.CheckReason(d.reason); err != nil {
		return attempt{}, err
	}
	t, l, _ := d.find()
	return attempt{
		Key: widget.NewKey(), Action: d.action, Folio: d.folio, Line: d.number, Quantity: d.quantity,
		Reason: strings.TrimSpace(widget.StoredReason(d.reason)), SellOut: d.action == void && widget.MeansSoldOut(d.reason),
		Table: t.Table, Name: d.name, Station: l.Station, Created: t.Created, Sent: d.app.Live.Now(),
	}, nil
}

func (d *portionsDialog) send() {
	_, l, _ := d.find()
	retry := d.locked()
	if retry {
		l = d.sent.line()
	}
	if d.app.Pending(restaurant.Line(d.folio, l)) || d.takeUpAttempt() {
		return
	}
	if !retry {
		if d.sent, d.err = d.newAttempt(); d.err != nil {
			return
		}
	}
	sent, attempts, news := d.sent, d.attempts, d.news
	attempts.add(sent)
	d.err = nil
	var (
		after    wire.Ticket
		replayed bool
	)
	d.app.Write(restaurant.Write{Request: sent.request(), Reply: &after, About: sent.subject(), Replayed: &replayed}, func(err error) {
		if err == nil || widget.ProvesNotDone(err, retry) {
			attempts.remove(sent)
			d.sent, d.err = attempt{}, err
		} else {
			d.err = d.unconfirmed()
		}
		if err == nil && sent.Action == void && !news.client.Closed() {
			news.dismissOwnVoid(&after, sent)
		}
		d.finish(d, d.err, sent.Action.words().done+sent.portions()+"."+
			kit.When(replayed, text.T(" Ya había llegado; no se repitió.", " It had already arrived, and was not done twice.")))
	})
}
