package kitchen

import (
	"encoding/json"
	"maps"
	"slices"
)

// An archive holds, by shift, the figures of the closed tickets that the state no
// longer keeps (see closedKept). Nothing can recall those, so a figure is never taken out.
//
// It is part of every checkpoint. To keep a year of it small, a shift stays
// encoded until someone asks for it, and names its dishes by number.
type archive struct {
	Date    string                     `json:"date,omitempty"` // the shift that is being added to
	Filling tally                      `json:"filling"`
	Shifts  map[string]json.RawMessage `json:"shifts,omitempty"` // packed, by date
	Dishes  []archivedDish             `json:"dishes,omitempty"`
}

type archivedDish struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// A packedTally has Portions in place of its tally's Dishes.
type packedTally struct {
	tally
	Portions [][3]int `json:"portions"` // an index in archive.Dishes, delivered, cancelled
}

func (a *archive) add(date string, t *Ticket) {
	if date != a.Date {
		a.packFilling()
		a.Date, a.Filling = date, a.unpack(date)
	}
	a.Filling.add(t)
}

// load returns a copy of what the archive has of a shift.
func (a *archive) load(date string) tally {
	if date != a.Date {
		return a.unpack(date)
	}
	sum := a.Filling
	sum.Dishes, sum.Stations = maps.Clone(sum.Dishes), maps.Clone(sum.Stations)
	sum.Voids, sum.Cancellations, sum.ByKey = slices.Clone(sum.Voids), slices.Clone(sum.Cancellations), slices.Clone(sum.ByKey)
	for id, station := range sum.Stations {
		station.ByMinute = slices.Clone(station.ByMinute)
		sum.Stations[id] = station
	}
	return sum
}

func (a *archive) packFilling() {
	if a.Date == "" {
		return
	}
	numbers := make(map[archivedDish]int, len(a.Dishes))
	for i, d := range a.Dishes {
		numbers[d] = i
	}
	packed := packedTally{tally: a.Filling}
	packed.Dishes = nil
	for _, id := range slices.Sorted(maps.Keys(a.Filling.Dishes)) {
		d := a.Filling.Dishes[id]
		number, known := numbers[archivedDish{id, d.Name}]
		if !known {
			number, a.Dishes = len(a.Dishes), append(a.Dishes, archivedDish{id, d.Name})
		}
		packed.Portions = append(packed.Portions, [3]int{number, d.Delivered, d.Cancelled})
	}
	if a.Shifts == nil {
		a.Shifts = map[string]json.RawMessage{}
	}
	a.Shifts[a.Date], _ = json.Marshal(packed) // texts and numbers always encode
}

func (a *archive) unpack(date string) tally {
	var packed packedTally
	_ = json.Unmarshal(a.Shifts[date], &packed) // a shift that it lacks stays all zeros
	packed.Dishes = make(map[string]dishTally, len(packed.Portions))
	for _, p := range packed.Portions {
		d := a.Dishes[p[0]]
		packed.Dishes[d.ID] = dishTally{Name: d.Name, Delivered: p[1], Cancelled: p[2]}
	}
	return packed.tally
}
