package tools

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func avanzarPedido() Tool {
	return Tool{
		name:  "avanzar_pedido",
		title: "Avanzar una comanda",
		description: "Avanza un solo paso: recibida → preparando → lista → entregada. " +
			"Úsala cuando avisen que algo se empezó, quedó listo o se entregó. " +
			"Si nombran platillos («ya está el pollo»), envía lineas; si nombran una estación, estacion. Sin ellas avanza lo más atrasado de toda la comanda. " +
			"Envía desde, y un reintento nunca avanzará dos veces. No cancela ni regresa.",
		behaviour: steps,
		parameters: []parameter{
			{name: "folio", kind: integerKind, required: true, description: "Folio de la comanda, como lo da pedidos_activos.", example: "104", validValues: openFolios},
			{name: "estacion", kind: textKind, description: "Solo la parte de esta estación.", example: `"parrilla"`},
			{name: "lineas", kind: numbersKind, description: "Solo estas líneas, por su número en pedidos_activos."},
			{
				name: "desde", kind: textKind, example: `"preparando"`,
				description: "El estado en que viste la comanda, la parte o las líneas: solo avanza lo que está en él. Si ya es otro, nada cambia. en_espera dispara lo retenido.",
				choices:     []string{wire.Received, wire.Preparing, wire.Ready, wire.Held},
			},
		},
		answer: answerAdvance,
	}
}

func answerAdvance(ctx context.Context, k *kitchen.Kitchen, args arguments) (*answer, error) {
	from, err := kitchen.ParseState(args.text("desde"))
	if err != nil {
		return nil, err
	}
	out, err := k.Advance(ctx, kitchen.Selection{Folio: args.integer("folio"), Station: args.text("estacion"), Lines: args.numbers("lineas"), From: from})
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok && refusal.Code == kitchen.CodeStale {
		refusal.Detail = refusal.Detail.Then(lang.Same(staleAdvice(from, out)))
	}
	if err != nil {
		return nil, err
	}
	t := out.Ticket
	a := newAnswer().line("Comanda ", folioOf(t.Folio), " mesa ", prose.Quote(t.Table))
	switch {
	case len(out.Lines) < len(t.Lines) && (out.Station == "" || args.has("lineas") || out.Mixed):
		a.add(", solo ", count(len(out.Lines), "línea", "líneas"))
	case out.Station != "":
		a.add(", solo ", out.Station)
	}
	a.add(": ", out.From.Word(), " → ", out.To.Word(), ".")
	a.effect = present.Effect(out)
	if t.State != out.To && !t.OnHold() {
		a.add(" La comanda está ", t.State.Word(), ".")
	}
	waited := strconv.Itoa(t.MinutesWaited(out.Now))
	switch {
	case !t.State.IsOpen():
		a.add(" Quedó cerrada tras ", waited, " min de espera.")
	case t.IsAhead(out.Now):
		a.add(" Su ", wrongTime, ".")
	case t.IsLate(out.Now):
		a.add(" Lleva ", waited, " min de espera y va retrasada.")
	default:
		a.add(" Lleva ", waited, " min de espera.")
	}

	moved := func(l kitchen.Line) bool { return slices.Contains(out.Lines, l.Number) }
	writeLines(a, "Ahora "+out.To.Word()+": ", t, moved)
	for _, state := range []kitchen.State{kitchen.Held, kitchen.Received, kitchen.Preparing, kitchen.Ready, kitchen.Delivered} {
		writeLines(a, "No avanzó, sigue "+state.Word()+": ", t, func(l kitchen.Line) bool { return l.State == state && !moved(l) })
	}
	if allergies := allergiesOf(t); allergies != "" {
		a.line(allergies)
	}
	return a, nil
}

// writeLines names the dishes of the chosen lines, if there are any.
func writeLines(a *answer, label string, t *kitchen.Ticket, chosen func(kitchen.Line) bool) {
	lines := slices.DeleteFunc(slices.Clone(t.Lines), func(l kitchen.Line) bool { return !chosen(l) })
	if len(lines) > 0 {
		a.line(label, within(900, len(lines), func(i int) string {
			l := lines[i]
			return strconv.Itoa(l.Quantity) + " × " + prose.Echo(l.Name) + " (línea " + strconv.Itoa(l.Number) + ", " + l.Station + ")"
		}), ".")
	}
}

func openFolios(v *kitchen.View) string {
	if len(v.Open) == 0 {
		return "No hay comandas abiertas."
	}
	return "Folios abiertos, del más urgente al menos: " + within(900, len(v.Open), func(i int) string {
		return strconv.Itoa(v.Open[i].Folio) + " (mesa " + prose.Echo(v.Open[i].Table) + ")"
	}) + "."
}

// staleAdvice tells a step that was already taken from one that is not due.
func staleAdvice(seen kitchen.State, refused kitchen.Outcome) string {
	current := refused.From
	switch {
	case current == kitchen.Held:
		return ` Nada cambió. Solo si piden que ya se preparen, envía desde "en_espera".`
	case current == kitchen.Delivered:
		return " Nada cambió."
	case refused.Mixed:
		return " Nada cambió. Si reintentabas, no repitas la llamada. Si algo más debe avanzar, envía sus lineas y, en desde, el estado de ellas."
	}
	cause := "Aún no llega a ese estado, o alguien la regresó."
	if seen.Before(current) {
		cause = "Ese paso ya se dio: si reintentabas, no repitas la llamada."
	}
	return " Nada cambió. " + cause + " Si debe avanzar desde donde está, envía desde " + prose.Quote(current.Word()) + "."
}
