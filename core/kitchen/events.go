package kitchen

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/tizon-mcp/tizon/core/internal/zones"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// An event is a fact. Applying one never checks the rules again, because they
// may have changed since; it fails, leaving the state as it was, only when the
// fact cannot belong to this journal.
type event interface {
	format() format
	apply(s *state, at time.Time) error
	setActor(key string)
}

// A format is one version of one kind of event, and has a Go type of its own.
// To change what a kind stores or means, add a type with the next version and
// keep the old one, which stored journals still need.
type format struct {
	kind    string
	version int
}

// decoders gives an empty event of each format, for a record's JSON to fill.
var decoders = byFormat(
	func() event { return new(ticketPlaced) },
	func() event { return new(ticketPlacedV2) },
	func() event { return new(ticketMoved) },
	func() event { return new(linesMoved) },
	func() event { return new(linesAdded) },
	func() event { return new(lineVoided) },
	func() event { return new(lineRemade) },
	func() event { return new(lineEdited) },
	func() event { return new(tableChanged) },
	func() event { return new(ticketCancelled) },
	func() event { return new(availabilitySet) },
	func() event { return new(countSet) },
	func() event { return new(menuImported) },
	func() event { return new(menuImportedV2) },
	func() event { return new(dishSaved) },
	func() event { return new(dishRemoved) },
	func() event { return new(categorySet) },
	func() event { return new(settingsChanged) },
	func() event { return new(keyIssued) },
	func() event { return new(keyRedeemed) },
	func() event { return new(keyRevoked) },
)

func byFormat(constructors ...func() event) map[format]func() event {
	table := make(map[format]func() event, len(constructors))
	for _, newEvent := range constructors {
		table[newEvent().format()] = newEvent
	}
	return table
}

// decoderOf returns nil for a record that only a newer release can read.
func decoderOf(r Record) func() event { return decoders[format{r.Kind, r.Version}] }

func encode(e event, seq int64, at time.Time) (Record, error) {
	if !isRecordable(at.UnixMilli()) {
		return Record{}, fmt.Errorf("the clock reads %v, which cannot be recorded", at)
	}
	data, err := json.Marshal(e)
	if err != nil {
		return Record{}, err
	}
	f := e.format()
	return Record{Seq: seq, At: at.UnixMilli(), Kind: f.kind, Version: f.version, Data: data}, nil
}

func decode(r Record) (event, error) {
	newEvent := decoderOf(r)
	if newEvent == nil {
		return nil, fmt.Errorf("%w: record %d has kind %s, version %d, which this release does not know; upgrade Tizón",
			ErrUnreadable, r.Seq, prose.Echo(r.Kind), r.Version)
	}
	if !isRecordable(r.At) {
		return nil, damaged(r, errors.New("its time is out of range"))
	}
	e := newEvent()
	if err := json.Unmarshal(r.Data, e); err != nil {
		return nil, damaged(r, err)
	}
	return e, nil
}

// isRecordable reports whether a time falls between the years 1970 and 9000.
func isRecordable(ms int64) bool { return ms >= 0 && ms < 221845392000000 }

func damaged(r Record, cause error) error {
	return fmt.Errorf("%w: record %d (%s) is damaged: %w", ErrUnreadable, r.Seq, r.Kind, cause)
}

// menuImported holds the whole menu, with the ids and marks that it kept.
type menuImported struct {
	Dishes       []Dish                     `json:"dishes"`
	StationNames map[string]string          `json:"station_names,omitempty"`
	Categories   map[string]categorySetting `json:"categories,omitempty"` // settings to add, by folded name
	actor
}

func (*menuImported) format() format { return format{"menu_imported", 1} }

// menuImportedV2 has Categories, or a dish with allergens or without a price. A
// release that knows none of them must refuse the record, rather than drop them.
type menuImportedV2 struct{ menuImported }

func (*menuImportedV2) format() format { return format{"menu_imported", 2} }

func (e *menuImported) apply(s *state, at time.Time) error {
	if len(e.Dishes) == 0 {
		return errors.New("the menu has no dishes")
	}
	last := s.Listed
	s.Listed, s.StationNames, s.Edited = e.Dishes, e.StationNames, nil
	for name, setting := range e.Categories {
		s.Categories = withEntry(s.Categories, name, setting)
	}
	s.indexDishes()
	s.retire(last, at)
	return nil
}

type categorySet struct {
	Category string `json:"category"`
	categorySetting
	actor
}

func (*categorySet) format() format { return format{"category_set", 1} }

func (e *categorySet) apply(s *state, _ time.Time) error {
	// A new station or new minutes are for all of the category's dishes, even
	// those that had their own.
	category := wire.Fold(e.Category)
	before := s.Categories[category]
	for i, d := range s.Listed {
		if (d.OwnStation || d.OwnMinutes) && wire.Fold(d.Category) == category {
			s.Listed[i].OwnStation = d.OwnStation && (e.Station == before.Station || e.Station == "")
			s.Listed[i].OwnMinutes = d.OwnMinutes && (e.Minutes == before.Minutes || e.Minutes == 0)
		}
	}
	s.Categories = withEntry(s.Categories, category, e.categorySetting)
	s.menu = nil
	return nil
}

type settingsChanged struct {
	Settings
	actor
}

func (*settingsChanged) format() format { return format{"settings_changed", 1} }

func (e *settingsChanged) apply(s *state, _ time.Time) error {
	zone, err := zones.Load(e.Zone)
	if err != nil {
		return err
	}
	if _, _, ok := parseCutoff(e.Cutoff); !ok {
		return fmt.Errorf("%s is not a cut-off", prose.Echo(e.Cutoff))
	}
	s.Settings, s.lastShift, s.summarised = e.Settings, Shift{}, Shift{}
	s.setZone(zone)
	return nil
}
