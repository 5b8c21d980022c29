package tools

import (
	"context"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/tool"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (s Set) marcarDisponibilidad() tool.Tool {
	l := s.Language
	return tool.Tool{
		Name:  "marcar_disponibilidad",
		Title: l.T("Agotar o reponer un platillo", "Sell out or restock a dish"),
		Description: l.T(
			"Marca un platillo como agotado o disponible, o dice cuántos quedan. "+
				"Úsala cuando avisen que algo se acabó, que ya hay otra vez o que queda poco. "+
				"Agotarlo impide pedirlo en comandas nuevas; las abiertas siguen, y la respuesta dice cuáles lo llevan. Repetirla no cambia nada.",
			"Marks a dish as sold out or available, or sets how many are left. "+
				"Call it when someone says that a dish ran out, is back or is running low. "+
				"A sold-out dish cannot go on new tickets. Open tickets keep it, and the answer lists them. Repeating the call changes nothing."),
		Effect: tool.Sets,
		Params: []tool.Param{
			{
				Name: dishField, Required: true, Example: "arrachera",
				Description: l.T("Id del platillo, como lo da consultar_carta.", "The dish's id, from consultar_carta."),
			},
			{
				Name: "disponible", Type: tool.Bool, Required: true, Unless: "quedan", Example: false,
				Description: l.T("false si se agotó; true si hay.", "false if it sold out; true if it is available."),
			},
			{
				Name: "quedan", Type: tool.Int,
				Description: l.T("Porciones que aún se pueden pedir. Bajan con cada comanda, y en 0 se agota solo.",
					"Portions left to order. Each ticket lowers the count, and at 0 the dish sells out."),
			},
		},
		Run: func(ctx context.Context, call *tool.Call) (string, error) {
			if tool.CanAsk(ctx) {
				return s.markOrAsk(ctx, call)
			}
			return s.mark(ctx, call, call.Text(dishField))
		},
	}
}

// mark applies a call to one dish, which is the call's own or the one chosen in a form.
func (s Set) mark(ctx context.Context, call *tool.Call, dish string) (string, error) {
	out, err := setStock(ctx, s.Kitchen(ctx), call, dish)
	if err != nil {
		return "", err
	}
	l, d := s.Language, out.Dish
	var effect wire.Effect
	if out.Changed {
		effect = wire.Effect{Dish: d.ID, Left: present.Dish(d).Left, From: availabilityOf(out.Before), To: availabilityOf(d)}
	}
	call.Meta = map[string]any{wire.EffectKey: effect}

	a := newAnswer(l).line(named(d.Name, d.ID))
	switch {
	case !out.Changed:
		a.add(l.F(" ya estaba %s. Nada cambió.", " was already %s. Nothing changed.", stockOf(l, d)))
	case d.Available:
		a.add(l.F(" ahora está %s. Ya se puede pedir.", " is now %s. It can be ordered.", stockOf(l, d)))
	default:
		a.add(l.F(" ahora está %s. No se aceptará en comandas nuevas.", " is now %s. It will not be accepted on new tickets.", stockOf(l, d)))
	}
	if out.Before.Counted && !d.Counted {
		a.add(l.T(" Sus porciones ya no se cuentan.", " Its portions are no longer counted."))
	}

	if len(out.Holding) == 0 {
		return a.line(l.T("Ninguna comanda abierta lo lleva.", "No open ticket has it.")).String(), nil
	}
	a.line(count(len(out.Holding),
		l.T("comanda abierta lo lleva y sigue igual:", "open ticket has it, and is unchanged:"),
		l.T("comandas abiertas lo llevan y siguen igual:", "open tickets have it, and are unchanged:")))
	shown := a.list(len(out.Holding), func(i int) {
		t := out.Holding[i]
		a.line(ticketName(l, t.Folio, t.Table), ": ", t.State.Word())
	})
	if left := len(out.Holding) - shown; left > 0 {
		a.line(l.F("Respuesta recortada: faltan %s. Acota con pedidos_activos y estacion %s.",
			"Answer cut short: it leaves out %s. To see more, call pedidos_activos with estacion %s.",
			count(left, l.T("comanda", "ticket"), l.T("comandas", "tickets")), d.Station))
	}
	return a.String(), nil
}

func setStock(ctx context.Context, k *kitchen.Kitchen, call *tool.Call, dish string) (kitchen.Availability, error) {
	available, left := call.Bool("disponible"), call.Int("quedan")
	switch {
	case !call.Has("quedan"):
		return k.SetAvailability(ctx, dish, available)
	case call.Has("disponible") && left >= 0 && available != (left > 0):
		return kitchen.Availability{}, teach.Refuse(teach.CodeInvalid,
			"disponible es %t, pero quedan es %d: se contradicen. "+
				"Si hay, envía disponible true, con quedan solo si sabes cuántos; si se acabó, disponible false y nada más.",
			"disponible is %t but quedan is %d, and they contradict each other. "+
				"If there is some, send disponible true, with quedan only if you know how many. If it ran out, send disponible false and no quedan.",
			available, left)
	}
	return k.SetCount(ctx, dish, left)
}

// availabilityOf returns the word that programs get, which is the same in both languages.
func availabilityOf(d kitchen.Dish) string {
	if d.Available {
		return wire.Available
	}
	return wire.SoldOut
}

// stockOf says whether a dish can be ordered, and how many are left if they are counted.
func stockOf(l lang.Language, d kitchen.Dish) string {
	stock := l.T("agotado", "sold out")
	if d.Available {
		stock = l.T("disponible", "available")
	}
	if d.Counted {
		stock += l.F(" (quedan %d)", " (%d left)", d.Left)
	}
	return stock
}
