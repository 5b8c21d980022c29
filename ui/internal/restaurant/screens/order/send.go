package order

import (
	"errors"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// The refusals that the form puts in its own words.
const (
	codeSoldOut   = "platillo_agotado"
	codeKeyReused = "clave_reutilizada"
)

// send places the draft. However often it is called, from however many tabs, and
// whatever is lost on the way, the kitchen takes one draft at most once.
func (f *Form) send() {
	// What another tab has changed is shown before it is sent.
	if f.sending || f.follow() || len(f.draft.Lines) == 0 {
		return
	}
	f.followParty()
	o, view, retry := f.order, f.app.Live, f.draft.locked()
	if !retry && !f.checkDraft() {
		return
	}
	o.draft.Folio = f.addsTo()
	request := o.draft.lock()
	o.sending, o.err = true, nil
	o.save()
	var (
		ticket   wire.Ticket
		replayed bool
	)
	f.app.Write(restaurant.Write{Request: request, Reply: &ticket, Replayed: &replayed}, func(err error) {
		if client.Refusal(err).Code == codeSoldOut {
			view.Refresh()
		}
		o.sending = false
		if o.load() && o.draft.Key != request.Headers.Get("Idempotency-Key") {
			f.notifyHandledElsewhere()
			return
		}
		if err == nil {
			f.accepted(o, ticket, replayed)
		} else {
			o.failed(err, retry, view.Board)
		}
		o.save()
	})
}

// checkDraft reports whether the draft can be sent, and otherwise leads to what it lacks.
func (f *Form) checkDraft() bool {
	short := f.draft.shortages(f.app.Live.Board)
	vague := slices.IndexFunc(f.draft.Lines, draftLine.lacksAllergen)
	switch {
	case strings.TrimSpace(f.draft.Table) == "":
		f.err = errors.New(text.T("Falta la mesa: escribe su número, o «Para llevar».", "The table is missing: type its number, or “Takeaway”."))
		f.platform.Focus("#order-table")
	case len(short) > 0:
		f.reveal(short[0].line)
	case vague >= 0:
		line, field := f.draft.Lines[vague], "note"
		if line.Allergy {
			field = "allergen"
		}
		f.err = errors.New(text.F("Falta decir a qué es la alergia en %s.", "Say what the allergy is to, on %s.", line.Name))
		f.platform.Focus("#" + line.elementID(field))
	default:
		return true
	}
	return false
}

// accepted clears the draft and says how its ticket stands. When the kitchen had
// taken an earlier attempt, the ticket may have changed since.
func (f *Form) accepted(o *order, t wire.Ticket, replayed bool) {
	sent, table := o.draft, restaurant.TableName(t.Table)
	o.draft, o.expanded = draft{}, false
	switch {
	case t.State == wire.Cancelled:
		o.expanded, o.discarded = true, &draft{Table: sent.Table, Lines: sent.Lines}
		o.err = errors.New(text.F(
			"La comanda #%d ya había llegado, y se canceló: «%s». La cocina no la prepara. Para pedirla otra vez, toca Deshacer.",
			"Ticket #%d had already arrived, and was cancelled: “%s”. The kitchen is not making it. To order it again, tap Undo.", t.Folio, widget.ReasonName(t.Reason)))
	case replayed:
		f.notify(text.F("La comanda #%d ya había llegado; no se duplicó. Así está: %s · %s · %s", "Ticket #%d had already arrived, and was not doubled. As it stands: %s · %s · %s",
			t.Folio, table, restaurant.StateName(t.StateOrHeld()), widget.LinesSentence(t)))
	case sent.Folio != 0:
		f.notify(text.F("Agregado a la comanda #%d · %s", "Added to ticket #%d · %s", t.Folio, table))
	default:
		f.notify(text.F("Comanda #%d enviada a la cocina · %s", "Ticket #%d sent to the kitchen · %s", t.Folio, table))
	}
}

// failed unseals the draft if the kitchen certainly did not take it.
func (o *order) failed(err error, retry bool, board *wire.Board) {
	o.err, o.expanded = err, true
	if !widget.ProvesNotDone(err, retry) {
		return
	}
	o.draft.Sent = ""
	short := o.draft.shortages(board)
	switch code := client.Refusal(err).Code; {
	case code == codeKeyReused:
		o.draft.Key = ""
		o.err = errors.New(text.T(
			"Otra pestaña ya envió esta comanda, con otro contenido. Revisa la mesa: si la envías otra vez, será una comanda más.",
			"Another tab already sent this ticket, with other contents. Check the table: sending it again makes one more ticket."))
	case code == codeSoldOut && len(short) > 0:
		o.err = nil // the sheet names the dish for as long as it is short
		o.reveal(short[0].line)
	}
}
