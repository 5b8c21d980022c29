package kitchen

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// recentShown is how many closed tickets a View holds.
const recentShown = 20

// A View is the kitchen at one instant. Later commands leave it as it is.
// Views share their contents, which must not be changed.
type View struct {
	Version    int64  // the journal's last sequence number
	Digest     uint64 // differs between journals of the same length
	Now        time.Time
	Settings   Settings
	Shift      Shift
	Dishes     []Dish     // in the menu's order
	Categories []Category // in the menu's order
	Open       []*Ticket  // most urgent first
	Recent     []*Ticket  // the last 20 closed, newest first
	Summary    Summary    // of Shift

	menuStations []string
}

// View returns the kitchen as it is now. It never writes.
func (k *Kitchen) View(ctx context.Context) (*View, error) {
	var v *View
	err := k.read(ctx, func(s *state, now time.Time) error {
		m, shift := s.currentMenu(), s.shift(now)
		v = &View{
			Version: s.Seq, Digest: s.Digest, Now: now, Settings: s.Settings, Shift: shift,
			Dishes: m.dishes, Categories: m.categories, menuStations: m.stations,
			Open:    slices.Clone(s.Open),
			Recent:  slices.Clone(s.Closed[max(0, len(s.Closed)-recentShown):]),
			Summary: s.summary(shift),
		}
		slices.Reverse(v.Recent)
		return nil
	})
	return v, err
}

// Late counts the open tickets that are late.
func (v *View) Late() int {
	late := 0
	for late < len(v.Open) && v.Open[late].IsLate(v.Now) {
		late++
	}
	return late
}

// Stations returns, in order, every station that has a dish or an open line.
func (v *View) Stations() []string {
	stations := append([]string{}, v.menuStations...)
	for _, t := range v.Open {
		for _, l := range t.Lines {
			if at, found := slices.BinarySearch(stations, l.Station); !found {
				stations = slices.Insert(stations, at, l.Station)
			}
		}
	}
	return stations
}

// Station returns the station that a caller means, in any case or accents.
// It refuses an unknown one, and lists the others.
func (v *View) Station(wanted string) (string, error) {
	stations := v.Stations()
	switch {
	case slices.Contains(stations, wire.Slug(wanted)):
		return wire.Slug(wanted), nil
	case len(stations) == 0:
		return "", refuse(CodeUnknownStation, "No existe la estación %s: la carta está vacía.", prose.Echo(wanted))
	}
	return "", refuse(CodeUnknownStation, "No existe la estación %s. Estaciones: %s.", prose.Echo(wanted), prose.List(prose.Closest(wanted, stations), len(stations)))
}

// ClosestDishes returns up to 20 dish ids, those most like wanted first.
func (v *View) ClosestDishes(wanted string) []string { return closestDishes(wanted, v.Dishes) }

// AverageMinutes is the average wait in minutes, to one decimal.
func (s Summary) AverageMinutes() float64 { return math.Round(s.AverageWait.Minutes()*10) / 10 }
