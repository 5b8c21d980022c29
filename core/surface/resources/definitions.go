package resources

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func menu() Resource {
	content := fromView(func(v *kitchen.View, _ string) (any, error) { return present.MenuResource(v), nil })
	return Resource{
		URI:   wire.MenuURI,
		name:  "carta",
		title: lang.T("La carta", "The menu"),
		description: lang.T(
			"Todos los platillos, con su precio en centavos, su estación, sus minutos, si hay y cuántos quedan. "+
				"Adjúntala para trabajar con la carta entera; para buscar un platillo basta consultar_carta.",
			"Every dish, with its price in cents, its station, its minutes, whether it is available and how many are left. "+
				"Attach it to work with the whole menu. To find one dish, consultar_carta is enough."),
		read:  content,
		watch: content,
	}
}

func board() Resource {
	return Resource{
		URI:   wire.BoardURI,
		name:  "tablero",
		title: lang.T("El tablero", "The board"),
		description: lang.T(
			"Las comandas abiertas, la más urgente primero, con sus líneas, partes y alergias, y el resumen del turno. "+
				"Sirve para dibujar la cocina o seguirla en vivo; para una pregunta basta pedidos_activos.",
			"The open tickets, most urgent first, with their lines, parts and allergies, and the shift's summary. "+
				"Use it to draw the kitchen or follow it live. For one question, pedidos_activos is enough."),
		read: fromView(func(v *kitchen.View, _ string) (any, error) { return present.BoardResource(v), nil }),
		watch: fromView(func(v *kitchen.View, _ string) (any, error) {
			// The summary is left out, because it resets when a shift begins, with no command.
			// A command that changes it also changes an open ticket or a recently closed one.
			return []any{v.Settings, v.Stations(), v.StationNames, present.Each(v.Open, timeless), present.Each(v.Recent, timeless)}, nil
		}),
	}
}

func ticket() Resource {
	return Resource{
		URI:   wire.TicketURIPrefix + "{folio}",
		name:  "comanda",
		title: lang.T("Una comanda", "A ticket"),
		description: lang.T(
			"Una comanda abierta, o de las últimas mil cerradas, con sus líneas, partes, alergias y anulaciones. Sirve para seguir a una mesa.",
			"An open ticket, or one of the last thousand closed, with its lines, parts, allergies and voids. Use it to follow a table."),
		read: fromView(func(v *kitchen.View, folio string) (any, error) {
			t, err := v.Ticket(folioIn(folio))
			if err != nil {
				return nil, err
			}
			return present.Ticket(t, v.Now), nil
		}),
		watch: fromView(func(v *kitchen.View, folio string) (any, error) {
			t, found := v.Find(folioIn(folio))
			if !found {
				return "not ordered", nil
			}
			return timeless(t), nil
		}),
		accepts: func(folio string) bool { return folioIn(folio) > 0 },
		Choices: func(v *kitchen.View) []string {
			return present.Each(slices.Concat(v.Open, v.Recent), func(t *kitchen.Ticket) string { return strconv.Itoa(t.Folio) })
		},
	}
}

func shift() Resource {
	return Resource{
		URI:   wire.ShiftURIPrefix + "{fecha}",
		name:  "turno",
		title: lang.T("Un turno", "A shift"),
		description: lang.T(
			"Todas las cifras de un turno, por el día en que empezó (AAAA-MM-DD, hoy o ayer). Sirve para comparar turnos; para una pregunta basta resumen_del_turno.",
			"All of a shift's figures, by the day it began: YYYY-MM-DD, hoy (today) or ayer (yesterday). Use it to compare shifts. For one question, resumen_del_turno is enough."),
		read: func(ctx context.Context, k *kitchen.Kitchen, _ *kitchen.View, date string) (any, error) {
			report, err := k.Report(ctx, date)
			if err != nil {
				return nil, err
			}
			return present.Report(report, lang.Of(ctx, lang.Spanish)), nil
		},
		watch: func(ctx context.Context, k *kitchen.Kitchen, _ *kitchen.View, date string) (any, error) {
			report, err := k.Report(ctx, date)
			if _, refused := errors.AsType[*teach.Refusal](err); refused {
				return "not begun", nil // a later cut-off has put the date in the future
			}
			if err != nil {
				return nil, err
			}
			report.Current = false                           // a shift stops being current with no command
			return present.Report(report, lang.Spanish), nil // any language will do, if it is always the same
		},
		Choices: (*kitchen.View).RecentDates,
		// Only recent dates can be followed, because each costs a report at every change.
		watchable: func(v *kitchen.View, date string) bool { return slices.Contains(v.RecentDates(), date) },
	}
}

// folioIn returns 0 unless the text is a number in its plainest spelling, so
// that each ticket has one URI.
func folioIn(text string) int {
	folio, err := strconv.Atoi(text)
	if err != nil || strconv.Itoa(folio) != text {
		return 0
	}
	return folio
}

// timeless shows a ticket without what the clock changes. It asks for the ticket at the
// zero time, when it has waited no minutes and nothing in it is late.
func timeless(t *kitchen.Ticket) wire.Ticket { return present.Ticket(t, time.Time{}) }

// fromView is for content that needs only the kitchen as it is now.
func fromView(content func(v *kitchen.View, value string) (any, error)) contentFunc {
	return func(_ context.Context, _ *kitchen.Kitchen, v *kitchen.View, value string) (any, error) {
		return content(v, value)
	}
}
