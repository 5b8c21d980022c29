package board

import (
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/forms"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
)

const maxListed = 100

// suggestions are the real values that a field shows until it is typed in or
// submitted. Each stays for as long as it is valid.
type suggestions struct {
	folio int
	dish  string
}

func (s *suggestions) update(b *wire.Board) {
	if t, found := b.Ticket(s.folio); !found || !t.IsOpen() {
		s.folio = 0
		for _, t := range b.Open {
			if s.folio == 0 || t.State == wire.Received {
				s.folio = t.Folio
			}
			if t.State == wire.Received {
				break
			}
		}
	}
	if _, found := b.Dish(s.dish); !found {
		s.dish = ""
		if at := slices.IndexFunc(b.Menu, func(d wire.Dish) bool { return d.Available }); at >= 0 {
			s.dish = b.Menu[at].ID
		}
	}
}

// hints offer the kitchen's folios, dish ids and stations to the tools' forms. Only a demo
// has its writing forms filled in.
func (s *suggestions) hints(b *wire.Board) forms.Hints {
	listed := map[string][]forms.Value{"folio": nil, "platillo": nil, "estacion": nil}
	for _, t := range kit.First(b.Open, maxListed) {
		listed["folio"] = append(listed["folio"], forms.Value{Value: strconv.Itoa(t.Folio), Label: restaurant.TableName(t.Table) + " · " + t.State})
	}
	for _, d := range kit.First(b.Menu, maxListed) {
		listed["platillo"] = append(listed["platillo"], forms.Value{Value: d.ID, Label: d.Name})
	}
	for _, station := range kit.First(b.Stations, maxListed) {
		listed["estacion"] = append(listed["estacion"], forms.Value{Value: station})
	}
	suggested := map[string]string{"platillo": s.dish, "folio": kit.When(s.folio != 0, strconv.Itoa(s.folio))}
	return forms.Hints{Suggested: suggested, FillWrites: b.Demo, Listed: listed}
}
