package kitchen

import (
	"cmp"
	"context"
	"slices"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// Advance moves some of the selected lines one state forward, and none of them two.
// With From, those are the lines in that state, so a retry never advances twice, and a line
// that arrived meanwhile stays as it is. Without it, they are the active lines that are furthest
// behind. Held lines move only from Held, which fires them. It refuses a closed ticket, and a
// selection in which nothing would move.
func (k *Kitchen) Advance(ctx context.Context, sel Selection) (Outcome, error) {
	return k.changeTicket(ctx, sel.Folio, func(_ *state, t *Ticket, out *Outcome) (event, error) {
		if !t.State.IsOpen() {
			return nil, teach.Refuse(CodeClosed, "La comanda #%d ya está %s y no avanza más.", "Ticket #%d is already %s, and goes no further.", t.Folio, t.State.Word())
		}
		sc, err := sel.on(t)
		if err != nil {
			return nil, err
		}
		out.Station, out.From, out.Mixed = sc.station, sc.state, sc.isMixed()
		switch {
		case sel.From == Held && !sc.has(Held):
			return nil, teach.Refuse(CodeStale, "%s está %s y no tiene líneas en espera.", "%s is %s, and has no held lines.", sc.name(), sc.state.Word())
		case sel.From == Held:
		case sc.state == Held:
			return nil, teach.Refuse(CodeStale, "%s solo tiene líneas en espera, que no avanzan hasta que se disparan.",
				"%s has only held lines, which do not advance until they are fired.", sc.name())
		case sc.state == Delivered:
			return nil, teach.Refuse(CodeClosed, "%s ya está entregada y no avanza más.", "%s is already delivered, and goes no further.", sc.name())
		case sel.From != "" && sel.From != sc.state:
			return nil, sc.stale(sel.From)
		case sel.From != "" && !sc.has(sel.From):
			return nil, teach.Refuse(CodeStale, "%s no tiene ninguna línea %s.%s", "%s has no line that is %s.%s", sc.name(), sel.From.Word(), sc.lineStates())
		}
		from := cmp.Or(sel.From, sc.furthestBehind())
		return out.step(sc.numbersIn(from), from, +1), nil
	})
}

// Recall undoes a step, and keeps the lines' clocks. Of the lines that are in the
// selection's state, it moves one state back those that were named, or else those that got
// there last. So food that is ready is not recalled with food that is cooking, nor an earlier
// course with the last one. It refuses a cancelled ticket, and a selection that was not started.
func (k *Kitchen) Recall(ctx context.Context, sel Selection) (Outcome, error) {
	return k.changeTicket(ctx, sel.Folio, func(s *state, t *Ticket, out *Outcome) (event, error) {
		sc, err := sel.on(t)
		if err != nil {
			return nil, err
		}
		switch {
		case sc.state == Held && sel.From == Delivered && sc.has(Delivered):
			sc.state = Delivered // a course went out, and the next is held
		case sc.state == Held && sel.From == Received:
			sc.state = Received // as such a ticket reads
		}
		out.Station, out.From = sc.station, sc.state
		switch {
		case sel.From != "" && sel.From != sc.state:
			return nil, sc.stale(sel.From)
		case t.State == Cancelled:
			return nil, checkNotCancelled(t)
		case sc.state.Before(Preparing):
			return nil, teach.Refuse(CodeFirstState, "%s está %s, que es el primer estado. Para quitarla, cancélala o anula sus líneas.",
				"%s is %s, which is the first state. To remove it, cancel the ticket or void its lines.", sc.name(), sc.state.Word())
		}
		lines := sc.numbersIn(sc.state)
		if sel.Lines == nil {
			lines = sc.lastStep()
		}
		if len(lines) == 0 {
			return nil, teach.Refuse(CodeStale, "%s no tiene un último paso a %s que deshacer.%s Para regresar algunas, envía lineas y, en desde, el estado de ellas.",
				"%s has no last step to %s to undo.%s To take some lines back, send lineas, with their state in desde.",
				sc.name(), sc.state.Word(), sc.lineStates())
		}
		return valueOrError(out.step(lines, sc.state, -1), s.checkRoomFor(t))
	})
}

// step returns the event that moves some lines one state, forward for +1 and back for -1.
func (out *Outcome) step(lines []int, from State, by int) event {
	out.Lines, out.From, out.To = lines, from, from.step(by)
	if len(lines) == len(out.Before.Lines) {
		return &ticketMoved{Folio: out.Before.Folio, To: out.To}
	}
	return &linesMoved{Folio: out.Before.Folio, Lines: slices.Clone(lines), To: out.To}
}

// MoveLine puts one line in any state, forward or back. When from is not empty
// it must be the line's state. It refuses a cancelled ticket, and reopens a
// delivered one.
func (k *Kitchen) MoveLine(ctx context.Context, folio, number int, from, to State) (Outcome, error) {
	if !to.isOfLine() {
		return Outcome{}, teach.Refuse(teach.CodeInvalid, "Di a qué estado va la línea: %s. Para quitarla, anúlala.",
			"Say which state the line goes to: %s. To remove it, void it.", prose.Some(stateWords[:len(stateWords)-1], 0))
	}
	return k.changeTicket(ctx, folio, func(s *state, t *Ticket, out *Outcome) (event, error) {
		l, err := t.line(number)
		if err := cmp.Or(checkNotCancelled(t), err); err != nil {
			return nil, err
		}
		out.Line, out.From, out.To = number, l.State, to
		switch {
		case from != "" && from != l.State:
			return nil, teach.Refuse(CodeStale, "La línea %d de la comanda #%d está %s, no %s.", "Line %d of ticket #%d is %s, not %s.", number, folio, l.State.Word(), from.Word())
		case to == l.State:
			return nil, nil
		}
		return valueOrError[event](&linesMoved{Folio: folio, Lines: []int{number}, To: to}, s.checkRoomFor(t))
	})
}

func (s State) isOfLine() bool { return s == Held || s.IsOpen() || s == Delivered }
