package kitchen

import (
	"context"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/teach"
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
	Recovery   Recovery

	// StationNames holds, by id, the stations that were typed otherwise than as their id.
	StationNames map[string]string

	menuStations []string
	closed       []*Ticket // all that the state keeps, oldest first
}

// Recovery is what screens must say about a restore or a rollback.
type Recovery struct {
	// Restored and Total count a backup's records while its restore is unfinished.
	Restored, Total int64

	// Loss is nil unless the store went back in time in this shift or the one before.
	Loss *RecentLoss
}

// IsRestoring reports whether a restore is unfinished.
func (r Recovery) IsRestoring() bool { return r.Restored < r.Total }

// View returns the kitchen as it is now.
func (k *Kitchen) View(ctx context.Context) (*View, error) {
	var v *View
	err := k.Journal.Read(ctx, func(s *state, now time.Time) error {
		m, shift := s.currentMenu(), s.shiftAt(now)
		v = &View{
			Version: s.Seq, Digest: s.Digest, Now: now, Settings: s.Settings, Shift: shift,
			Dishes: m.dishes, Categories: m.categories, menuStations: m.stations, StationNames: m.stationNames, closed: s.Closed,
			Open:    slices.Clone(s.Open),
			Recent:  slices.Clone(s.Closed[max(0, len(s.Closed)-recentShown):]),
			Summary: s.summaryOf(shift, k.options.Earlier), Recovery: Recovery{Loss: s.recentLoss(now)},
		}
		v.Recovery.Restored, v.Recovery.Total = journal.UnfinishedRestore(s)
		slices.Reverse(v.Recent)
		return nil
	})
	return v, err
}

// Late counts the open tickets that are late.
func (v *View) Late() int {
	late := 0
	for _, t := range v.Open {
		if t.IsLate(v.Now) {
			late++
		}
	}
	return late
}

// Ticket returns an open or recently closed ticket. It refuses any other
// folio, and lists the open ones.
func (v *View) Ticket(folio int) (*Ticket, error) {
	if t, found := v.Find(folio); found {
		return t, nil
	}
	return nil, unknownFolio(folio, v.Open, v.closed)
}

// Find is Ticket without the refusal, which has to sort every open folio.
func (v *View) Find(folio int) (*Ticket, bool) {
	for _, list := range [][]*Ticket{v.Open, v.closed} {
		if i := slices.IndexFunc(list, func(t *Ticket) bool { return t.Folio == folio }); i >= 0 {
			return list[i], true
		}
	}
	return nil, false
}

// AtTable returns a table's open tickets, most urgent first, and those that closed
// in this shift or just before it, newest first.
func (v *View) AtTable(table string) (open, closed []*Ticket) {
	key, since := wire.TableKey(table), wire.TableSince(v.Shift.Start, v.Now)
	for _, t := range v.Open {
		if wire.TableKey(t.Table) == key {
			open = append(open, t)
		}
	}
	for _, t := range slices.Backward(v.closed) {
		if !t.Closed.Before(since) && t.Closed.Before(v.Shift.End) && wire.TableKey(t.Table) == key {
			closed = append(closed, t)
		}
	}
	return open, closed
}

// ClosedInShift returns the tickets that closed during this shift, newest first, and
// whether they are surely all of them: the state keeps only the latest.
func (v *View) ClosedInShift() (closed []*Ticket, whole bool) {
	for _, t := range slices.Backward(v.closed) {
		if v.Shift.holds(t.Closed) {
			closed = append(closed, t)
		}
	}
	return closed, len(v.closed) < closedKept || !v.Shift.holds(v.closed[0].Closed)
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
	case slices.Contains(stations, prose.Slug(wanted)):
		return prose.Slug(wanted), nil
	case len(stations) == 0:
		return "", teach.Refuse(CodeUnknownStation, "No existe la estación %s: la carta está vacía.", "There is no station %s: the menu is empty.", prose.Echo(wanted))
	}
	return "", teach.Refuse(CodeUnknownStation, "No existe la estación %s. Estaciones: %s.",
		"There is no station %s. Stations: %s.", prose.Echo(wanted), prose.Some(prose.Closest(wanted, stations), len(stations)))
}

// ClosestDishes returns up to 20 dish ids, those most like wanted first.
func (v *View) ClosestDishes(wanted string) []string { return closestDishes(wanted, v.Dishes) }
