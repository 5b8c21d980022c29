package api

import (
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

// The types in this file are the kitchen as the wire shows it. Programs are
// written against their JSON names: add to them, and rename nothing.

type ticketJSON struct {
	Folio        int        `json:"folio"`
	Table        string     `json:"mesa"`
	State        string     `json:"estado"`
	Created      time.Time  `json:"creada"`
	Closed       time.Time  `json:"cerrada,omitzero"`
	Reason       string     `json:"motivo,omitempty"`
	Minutes      int        `json:"minutos"`
	LimitMinutes int        `json:"limite_min"`
	Late         bool       `json:"retrasada"`
	Lines        []lineJSON `json:"lineas"`
}

type lineJSON struct {
	Dish       string `json:"platillo"`
	Name       string `json:"nombre"`
	Quantity   int    `json:"cantidad"`
	Station    string `json:"estacion"`
	Note       string `json:"nota"`
	PriceCents int64  `json:"precio_centavos"`
	Minutes    int    `json:"minutos"`
}

func wireTicket(t *kitchen.Ticket, now time.Time) ticketJSON {
	return ticketJSON{
		Folio: t.Folio, Table: t.Table, State: t.State.Word(), Created: t.Created, Closed: t.Closed, Reason: t.Reason,
		Minutes: t.MinutesWaited(now), LimitMinutes: t.LimitMinutes(), Late: t.IsLate(now),
		Lines: each(t.Lines, func(l kitchen.Line) lineJSON {
			return lineJSON{l.Dish, l.Name, l.Quantity, l.Station, l.Note, l.PriceCents, l.Minutes}
		}),
	}
}

type dishJSON struct {
	ID         string `json:"id"`
	Name       string `json:"nombre"`
	Category   string `json:"categoria"`
	PriceCents int64  `json:"precio_centavos"`
	Station    string `json:"estacion"`
	Minutes    int    `json:"minutos"`
	Available  bool   `json:"disponible"`
}

func wireDish(d kitchen.Dish) dishJSON { return dishJSON(d) }

type categoryJSON struct {
	Name    string `json:"nombre"`
	Dishes  int    `json:"platillos"`
	Station string `json:"estacion"`
	Minutes int    `json:"minutos"`
}

func wireCategory(c kitchen.Category) categoryJSON { return categoryJSON(c) }

type settingsJSON struct {
	Zone     string `json:"zona"`
	Cutoff   string `json:"corte"`
	Currency string `json:"moneda"`
}

type shiftJSON struct {
	Start time.Time `json:"inicio"`
	End   time.Time `json:"fin"`
}

type summaryJSON struct {
	Delivered      int            `json:"entregadas"`
	Cancelled      int            `json:"canceladas"`
	Late           int            `json:"retrasadas"`
	AverageMinutes float64        `json:"espera_promedio_min"`
	Open           int            `json:"abiertas"`
	MostCancelled  *dishCountJSON `json:"mas_cancelado"`
	Waits          []waitBandJSON `json:"esperas"`
}

type dishCountJSON struct {
	Dish     string `json:"platillo"`
	Name     string `json:"nombre"`
	Portions int    `json:"cantidad"`
}

type waitBandJSON struct {
	From    int  `json:"desde_min"`
	To      *int `json:"hasta_min"`
	Tickets int  `json:"comandas"`
}

func wireSummary(v *kitchen.View) summaryJSON {
	sum := summaryJSON{
		Delivered: v.Summary.Delivered, Cancelled: v.Summary.Cancelled, Late: v.Late(),
		AverageMinutes: v.Summary.AverageMinutes(), Open: len(v.Open),
	}
	if len(v.Summary.MostCancelled) > 0 {
		sum.MostCancelled = new(dishCountJSON(v.Summary.MostCancelled[0]))
	}
	for i, tickets := range v.Summary.Waits {
		band := waitBandJSON{From: i * kitchen.WaitBandMinutes, Tickets: tickets}
		if i < len(v.Summary.Waits)-1 {
			band.To = new(band.From + kitchen.WaitBandMinutes)
		}
		sum.Waits = append(sum.Waits, band)
	}
	return sum
}

// each converts a list. An empty one is [] on the wire, never null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
