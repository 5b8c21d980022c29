package tools

import (
	"context"
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/tool"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (s Set) avanzarPedido() tool.Tool {
	l := s.Language
	return tool.Tool{
		Name:  "avanzar_pedido",
		Title: l.T("Avanzar una comanda", "Advance a ticket"),
		Description: l.T(
			"Avanza un solo paso: recibida → preparando → lista → entregada. "+
				"Úsala cuando avisen que algo se empezó, quedó listo o se entregó. "+
				"Si nombran platillos («ya está el pollo»), envía lineas; si nombran una estación, estacion. Sin ellas avanza lo más atrasado de toda la comanda. "+
				"Envía desde, y un reintento nunca avanzará dos veces. No cancela ni regresa.",
			"Moves food one step: recibida (received) → preparando (cooking) → lista (ready) → entregada (delivered). "+
				"Call it when someone says that food was started, is ready or went out. "+
				"If they name dishes (“the chicken is done”), send lineas; if they name a station, send estacion. With neither, whatever is furthest behind on the ticket moves. "+
				"Send desde, so that a retry never moves it twice. It cannot cancel or go back."),
		Effect: tool.Steps,
		Params: []tool.Param{
			{
				Name: "folio", Type: tool.Int, Required: true, Example: 104, Advice: s.openFolios,
				Description: l.T("Folio de la comanda, como lo da pedidos_activos.", "The ticket's number, from pedidos_activos."),
			},
			{Name: "estacion", Example: "parrilla", Description: l.T("Solo la parte de esta estación.", "Only this station's part of the ticket.")},
			{
				Name: "lineas", Type: tool.Ints,
				Description: l.T("Solo estas líneas, por su número en pedidos_activos.", "Only these lines, by their numbers in pedidos_activos."),
			},
			{
				Name: "desde", Example: wire.Preparing,
				Choices: []string{wire.Received, wire.Preparing, wire.Ready, wire.Held},
				Lenient: true, // the kitchen knows two more states, and says why nothing moves from them
				Description: l.T(
					"El estado en que viste la comanda, la parte o las líneas: solo avanza lo que está en él. Si ya es otro, nada cambia. en_espera dispara lo retenido.",
					"The state in which you saw the ticket, part or lines. Only lines in that state move. If it has moved on since, nothing changes. en_espera fires held lines."),
			},
		},
		Run: s.advance,
	}
}

func (s Set) advance(ctx context.Context, call *tool.Call) (string, error) {
	from, err := kitchen.ParseState(call.Text("desde"))
	if err != nil {
		return "", err
	}
	out, err := s.Kitchen(ctx).Advance(ctx, kitchen.Selection{Folio: call.Int("folio"), Station: call.Text("estacion"), Lines: call.Ints("lineas"), From: from})
	if teach.CodeOf(err) == kitchen.CodeStale {
		return "", advisedRefusal{err, staleAdvice(from, out)}
	}
	if err != nil {
		return "", err
	}
	call.Meta = map[string]any{wire.EffectKey: present.Effect(out)}

	a, t := newAnswer(s.Language), out.Ticket
	a.line(a.T("Comanda ", "Ticket "), ticketName(a.Language, t.Folio, t.Table))
	switch {
	case len(out.Lines) < len(t.Lines) && (out.Station == "" || call.Has("lineas") || out.Mixed):
		a.add(a.F(", solo %s", ", %s only", countLines(a.Language, len(out.Lines))))
	case out.Station != "":
		a.add(a.F(", solo %s", ", %s only", out.Station))
	}
	a.add(": ", out.From.Word(), " → ", out.To.Word(), ".")
	if t.State != out.To && !t.OnHold() {
		a.add(a.F(" La comanda está %s.", " The ticket as a whole is %s.", t.State.Word()))
	}
	switch waited := t.MinutesWaited(out.Now); {
	case !t.State.IsOpen():
		a.add(a.F(" Quedó cerrada tras %d min de espera.", " It closed after a wait of %d min.", waited))
	case t.IsAhead(out.Now):
		a.add(a.F(" Su %s.", " Its %s.", wrongTime))
	case t.IsLate(out.Now):
		a.add(a.F(" Lleva %d min de espera y va retrasada.", " It has waited %d min and is late.", waited))
	default:
		a.add(a.F(" Lleva %d min de espera.", " It has waited %d min.", waited))
	}

	moved := func(line kitchen.Line) bool { return slices.Contains(out.Lines, line.Number) }
	writeLines(a, a.T("Ahora ", "Now "), out.To, t, moved)
	for _, state := range []kitchen.State{kitchen.Held, kitchen.Received, kitchen.Preparing, kitchen.Ready, kitchen.Delivered} {
		writeLines(a, a.T("No avanzó, sigue ", "Did not move, still "), state, t, func(line kitchen.Line) bool { return line.State == state && !moved(line) })
	}
	if allergies := allergiesOf(a.Language, t); allergies != "" {
		a.line(allergies)
	}
	return a.String(), nil
}

// writeLines names the dishes of the chosen lines, if there are any, after a label and their state.
func writeLines(a *answer, label string, state kitchen.State, t *kitchen.Ticket, chosen func(kitchen.Line) bool) {
	lines := slices.DeleteFunc(slices.Clone(t.Lines), func(line kitchen.Line) bool { return !chosen(line) })
	if len(lines) > 0 {
		a.line(label, state.Word(), ": ", within(a.Language, 900, len(lines), func(i int) string {
			line := lines[i]
			return portionsOf(line.Quantity, line.Name) + a.T(" (línea ", " (line ") + strconv.Itoa(line.Number) + ", " + line.Station + ")"
		}), ".")
	}
}

// openFolios advises a call that has no usable folio.
func (s Set) openFolios(ctx context.Context) (string, error) {
	v, err := s.Kitchen(ctx).View(ctx)
	if err != nil {
		return "", err
	}
	l := s.Language
	if len(v.Open) == 0 {
		return l.T("No hay comandas abiertas.", "There are no open tickets."), nil
	}
	return l.F("Folios abiertos, del más urgente al menos: %s.", "Open folios, most urgent first: %s.", within(l, 900, len(v.Open), func(i int) string {
		return l.F("%d (mesa %s)", "%d (table %s)", v.Open[i].Folio, prose.Echo(v.Open[i].Table))
	})), nil
}

// staleAdvice says how to go on when desde was not the selection's state. It matters most
// whether the step was already taken, because then the model must not take another.
func staleAdvice(seen kitchen.State, refused kitchen.Outcome) lang.Text {
	current := refused.From
	switch {
	case current == kitchen.Held:
		return lang.T(` Solo si piden que ya se preparen, envía desde "en_espera".`, ` Send desde "en_espera" only if you were asked to start them now.`)
	case current == kitchen.Delivered:
		return lang.Text{}
	case refused.Mixed:
		return lang.T(" Si reintentabas, no repitas la llamada. Si algo más debe avanzar, envía sus lineas y, en desde, el estado de ellas.",
			" If you were retrying, do not call again. If something else should move, send its lineas, with their state in desde.")
	}
	cause := lang.T("Aún no llega a ese estado, o alguien la regresó.", "It has not reached that state yet, or someone moved it back.")
	if seen == kitchen.Held { // they may have been fired, or never held
		cause = lang.T("Si reintentabas, no repitas la llamada.", "If you were retrying, do not call again.")
	} else if seen.Before(current) {
		cause = lang.T("Ese paso ya se dio: si reintentabas, no repitas la llamada.", "That step was already taken: if you were retrying, do not call again.")
	}
	return lang.F(" %s Si debe avanzar desde donde está, envía desde %s.", " %s If it should move on from where it is, send desde %s.", cause, prose.Quote(current.Word()))
}
