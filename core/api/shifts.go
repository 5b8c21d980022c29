package api

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"net/http"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (h *handler) getShift(w http.ResponseWriter, r *http.Request) error {
	report, err := h.kitchen.Report(r.Context(), r.PathValue("fecha"))
	if err != nil {
		return err
	}
	shift := present.Report(report, web.Language(r))
	if wantsCSV(r) {
		return writeCSV(w, r, []wire.ShiftReport{shift})
	}
	return web.WriteJSON(w, http.StatusOK, shift)
}

func (h *handler) getShifts(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	reports, err := h.kitchen.Reports(r.Context(), cmp.Or(query.Get("desde"), query.Get("hasta")), query.Get("hasta"))
	if err != nil {
		return err
	}
	shifts := present.Each(reports, func(report kitchen.Report) wire.ShiftReport { return present.Report(report, web.Language(r)) })
	if wantsCSV(r) {
		return writeCSV(w, r, shifts)
	}
	return web.WriteJSON(w, http.StatusOK, wire.Shifts{Shifts: shifts})
}

func wantsCSV(r *http.Request) bool { return strings.Contains(r.Header.Get("Accept"), "text/csv") }

// A sheet is one way to lay shifts out as a table. Every row starts with its date.
type sheet struct {
	columns string
	rows    func(wire.ShiftReport) [][]any
}

// sheets are chosen by ?detalle=.
var sheets = map[string]sheet{
	"": {"entregadas,canceladas,entregadas_tarde,olvidadas,espera_promedio_min,valor,valor_centavos,mas_vendido,porciones_anuladas,porciones_sin_precio,moneda", func(s wire.ShiftReport) [][]any {
		best, voided := "", 0
		if len(s.Dishes) > 0 {
			best = s.Dishes[0].Name
		}
		for _, v := range s.Voids {
			voided += v.Portions
		}
		return [][]any{{s.Delivered, s.Cancelled, s.DeliveredLate, s.Forgotten, s.AverageWait, prose.FormatPrice(s.ValueCents), s.ValueCents, best, voided, s.Unpriced, s.Currency}}
	}},
	"platillos": {"id,nombre,porciones", func(s wire.ShiftReport) [][]any {
		return present.Each(s.Dishes, func(d wire.DishPortions) []any { return []any{d.Dish, d.Name, d.Portions} })
	}},
	"estaciones": {"estacion,mediana_min,p90_min,tarde,partes", func(s wire.ShiftReport) [][]any {
		return present.Each(s.Stations, func(t wire.StationTimes) []any {
			return []any{t.Station, t.MedianMinutes, t.P90Minutes, t.Late, t.Timed}
		})
	}},
	"anulaciones": {"motivo,porciones,tipo,quien,platillo", func(s wire.ShiftReport) [][]any {
		return append(removalRows(s.Voids, s.ByKey, false), removalRows(s.Cancellations, s.ByKey, true)...)
	}},
}

// removalRows divides the portions of each reason among the keys that voided or cancelled
// them. What was done without a key gets a row with no name, so the rows add up to the total.
func removalRows(reasons []wire.ReasonCount, byKey []wire.KeyVoid, cancelled bool) (rows [][]any) {
	kind := "anulacion"
	if cancelled {
		kind = "cancelacion"
	}
	for _, reason := range reasons {
		for _, v := range byKey {
			if v.Cancelled == cancelled && v.Reason == reason.Reason {
				rows = append(rows, []any{v.Reason, v.Portions, kind, v.Key, v.Dish})
				reason.Portions -= v.Portions
			}
		}
		if reason.Portions > 0 {
			rows = append(rows, []any{reason.Reason, reason.Portions, kind, "", ""})
		}
	}
	return rows
}

func writeCSV(w http.ResponseWriter, r *http.Request, shifts []wire.ShiftReport) error {
	detail := r.URL.Query().Get("detalle")
	chosen, known := sheets[detail]
	if !known {
		return web.Errorf(http.StatusBadRequest, teach.CodeInvalid,
			"No existe el detalle %s. Quítalo, o usa platillos, estaciones o anulaciones.",
			"There is no detalle %s. Remove it, or use platillos, estaciones or anulaciones.", prose.Echo(detail))
	}
	records := [][]string{strings.Split("fecha,"+chosen.columns, ",")}
	for _, shift := range shifts {
		for _, row := range chosen.rows(shift) {
			records = append(records, append([]string{shift.Date}, present.Each(row, cell)...))
		}
	}
	body := bytes.NewBufferString("\uFEFF") // without it, Excel reads UTF-8 as Windows-1252
	table := csv.NewWriter(body)
	table.UseCRLF = true
	if err := table.WriteAll(records); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%s-%s.csv"`, cmp.Or(detail, "turnos"), shifts[0].Date, shifts[len(shifts)-1].Date))
	_, _ = w.Write(body.Bytes()) // a caller that left needs no reply
	return nil
}

// cell puts an apostrophe before text that a spreadsheet would run as a formula.
func cell(value any) string {
	text := fmt.Sprint(value)
	if strings.IndexAny(text, "=+-@") == 0 {
		return "'" + text
	}
	return text
}
