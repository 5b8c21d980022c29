package tools

// The small phrases that several tools share.

import (
	"strconv"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// count writes a number with its noun: "1 dish", "2 dishes".
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

func countDishes(l lang.Language, n int) string {
	return count(n, l.T("platillo", "dish"), l.T("platillos", "dishes"))
}

func countLines(l lang.Language, n int) string {
	return count(n, l.T("línea", "line"), l.T("líneas", "lines"))
}

func countPortions(l lang.Language, n int) string {
	return count(n, l.T("porción", "portion"), l.T("porciones", "portions"))
}

func countOpen(l lang.Language, n int) string {
	return count(n, l.T("abierta", "open"), l.T("abiertas", "open"))
}

func folioOf(folio int) string { return "#" + strconv.Itoa(folio) }

// ticketName writes `#104 table "7"`.
func ticketName(l lang.Language, folio int, table string) string {
	return folioOf(folio) + l.T(" mesa ", " table ") + prose.Quote(table)
}

// portionsOf writes `2 × "Michelada"`.
func portionsOf(quantity int, dish string) string {
	return strconv.Itoa(quantity) + " × " + prose.Echo(dish)
}

// named gives a dish's name for the person and its id for the next call.
func named(name, id string) string { return prose.Quote(name) + " (" + id + ")" }

// stationChoices names the stations, for an answer that says how to narrow.
func stationChoices(l lang.Language, v *kitchen.View) string {
	stations := v.Stations()
	return within(l, 200, len(stations), func(i int) string { return stations[i] })
}

var weekdays = [...]lang.Text{
	lang.T("domingo", "Sunday"), lang.T("lunes", "Monday"), lang.T("martes", "Tuesday"), lang.T("miércoles", "Wednesday"),
	lang.T("jueves", "Thursday"), lang.T("viernes", "Friday"), lang.T("sábado", "Saturday"),
}

// dateOf puts the weekday beside a date, so that a model asked about last Friday has one to count from.
func dateOf(l lang.Language, day time.Weekday, date string) string {
	return weekdays[day].In(l) + " " + date
}
