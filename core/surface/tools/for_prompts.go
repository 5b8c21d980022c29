package tools

// A prompt carries the very text that a reading tool would answer, so that a model is told
// about the kitchen in one way only.

import (
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
)

// ShiftSummary returns what resumen_del_turno answers about a shift.
func ShiftSummary(l lang.Language, k *kitchen.Kitchen, v *kitchen.View, report kitchen.Report) string {
	a := newAnswerFrom(l, v)
	writeShift(a, v, report)
	return withDemoNotice(a, k)
}

// OpenTickets returns what pedidos_activos answers for a station's id, or for all stations if it is "".
func OpenTickets(l lang.Language, k *kitchen.Kitchen, v *kitchen.View, station string) string {
	list := newTicketList(l, v, station)
	writeTickets(list, v, "", false)
	return withDemoNotice(list.answer, k)
}

func withDemoNotice(a *answer, k *kitchen.Kitchen) string {
	if notice := demoNotice(a.Language, k); notice != "" {
		a.line(notice)
	}
	return a.String()
}
