package kitchen

// This file is what every command on a ticket shares: finding the ticket or
// its line, and saying what became of it.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// An Outcome is a ticket as a command left it.
type Outcome struct {
	Ticket *Ticket
	Before *Ticket // nil for a new ticket; Ticket itself if nothing changed

	// From and To are the states of what moved: the Lines of a step, the one Line of an
	// edit, or else the ticket. When a step is refused, From is the state of its selection,
	// and Mixed says whether its lines differ, so that a caller can suggest how to go on.
	From, To State
	Mixed    bool
	Station  string // the one that a step selected
	Lines    []int
	Line     int
	Change   ChangeKind // what an edit did

	Now      time.Time // the clock that the command read
	Repeated bool      // the request's key had already done this
}

// A ticketDecision is a decision about one ticket. It notes in out what it moves.
type ticketDecision func(s *state, t *Ticket, out *Outcome) (event, error)

func (k *Kitchen) changeTicket(ctx context.Context, folio int, decide ticketDecision) (Outcome, error) {
	var out Outcome
	err := k.command(ctx, func(s *state, _ time.Time) (event, error) {
		t := s.tickets[folio]
		if t == nil {
			return nil, unknownFolio(folio, s.Open, s.Closed)
		}
		out = Outcome{Before: t, From: t.State}
		return decide(s, t, &out)
	}, func(s *state, now time.Time) {
		out.Ticket, out.Now = s.tickets[folio], now
		out.To = cmp.Or(out.To, out.Ticket.State)
	})
	return out, err
}

// checkOpen refuses a closed ticket, and says what can still be done.
func checkOpen(t *Ticket) error {
	if t.State == Delivered {
		return teach.Refuse(CodeClosed, "La comanda #%d ya está entregada. Para cambiarla, regrésala primero; para pedir más, haz otra.",
			"Ticket #%d is already delivered. To change it, recall it first; to order more, make another.", t.Folio)
	}
	return checkNotCancelled(t)
}

func checkNotCancelled(t *Ticket) error {
	if t.State == Cancelled {
		return teach.Refuse(CodeClosed, "La comanda #%d está cancelada y ya no cambia. Haz una comanda nueva.",
			"Ticket #%d is cancelled, and can no longer change. Make a new ticket.", t.Folio)
	}
	return nil
}

// line finds a line by its number. It refuses any other, and lists them.
func (t *Ticket) line(number int) (Line, error) {
	if at := t.lineAt(number); at >= 0 {
		return t.Lines[at], nil
	}
	cause := lang.T("no existe", "does not exist")
	if number >= 1 && number <= t.LastLine {
		cause = lang.T("ya se anuló", "was already voided")
	}
	return Line{}, teach.Refuse(CodeUnknownLine, "La línea %d de la comanda #%d %s. Sus líneas son: %s.",
		"Line %d of ticket #%d %s. Its lines are: %s.", number, t.Folio, cause, t.lineChoices())
}

func (t *Ticket) lineChoices() lang.Text {
	labels := make([]string, len(t.Lines))
	for i, l := range t.Lines {
		labels[i] = l.label()
	}
	return someOf(labels)
}

// maxChoices is how many choices a refusal lists.
const maxChoices = 15

// someOf lists the first choices, and counts the others.
func someOf(choices []string) lang.Text {
	return prose.Some(choices[:min(len(choices), maxChoices)], len(choices))
}

// unknownFolio lists the open folios with their tables: all of them, or those nearest to folio.
func unknownFolio(folio int, open, closed []*Ticket) error {
	problem := lang.F("No existe la comanda #%d.", "There is no ticket #%d.", folio)
	if folio > 0 && len(closed) >= closedKept-1 && slices.ContainsFunc(closed, func(t *Ticket) bool { return t.Folio > folio }) {
		problem = lang.F("La comanda #%d no está abierta ni entre las últimas %d cerradas.", "Ticket #%d is neither open nor among the last %d closed.", folio, closedKept)
	}
	if len(open) == 0 {
		return teach.Refuse(CodeUnknownFolio, "%s No hay comandas abiertas.", "%s There are no open tickets.", problem)
	}
	open = slices.SortedFunc(slices.Values(open), func(a, b *Ticket) int { return cmp.Compare(a.Folio, b.Folio) })
	at, _ := slices.BinarySearchFunc(open, folio, func(t *Ticket, folio int) int { return cmp.Compare(t.Folio, folio) })
	first := max(0, min(at-maxChoices/2, len(open)-maxChoices))
	var shown []lang.Text
	for _, t := range open[first:min(first+maxChoices, len(open))] {
		shown = append(shown, lang.F("%d (mesa %s)", "%d (table %s)", t.Folio, prose.Echo(t.Table)))
	}
	andMore := prose.Some(nil, len(open)-len(shown))
	return teach.Refuse(CodeUnknownFolio, "%s Folios abiertos: %s.", "%s Open folios: %s.", problem, lang.Join(shown, ", ").Then(andMore))
}
