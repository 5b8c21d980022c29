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
	func() event { return new(ticketMoved) },
	func() event { return new(ticketCancelled) },
	func() event { return new(availabilitySet) },
	func() event { return new(menuImported) },
	func() event { return new(categorySet) },
	func() event { return new(settingsChanged) },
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

type ticketPlaced struct {
	Folio int    `json:"folio"`
	Table string `json:"table"`
	Lines []Line `json:"lines"`
	Key   string `json:"key,omitempty"`
}

func (*ticketPlaced) format() format { return format{"ticket_placed", 1} }

func (e *ticketPlaced) apply(s *state, at time.Time) error {
	const widestGap = 1e9 // keeps the folios to come from overflowing
	if e.Folio <= s.LastFolio || e.Folio-s.LastFolio > widestGap {
		return fmt.Errorf("folio %d cannot follow folio %d", e.Folio, s.LastFolio)
	}
	s.LastFolio = e.Folio
	s.put(&Ticket{Folio: e.Folio, Table: e.Table, Lines: e.Lines, Key: e.Key, State: Received, Created: at})
	return nil
}

// ticketMoved is one step forward, or one step back.
type ticketMoved struct {
	Folio int   `json:"folio"`
	To    State `json:"to"`
}

func (*ticketMoved) format() format { return format{"ticket_moved", 1} }

func (e *ticketMoved) apply(s *state, at time.Time) error {
	if !e.To.IsOpen() && e.To != Delivered {
		return fmt.Errorf("a ticket cannot move to %s", prose.Echo(string(e.To)))
	}
	return s.setState(e.Folio, e.To, "", at)
}

type ticketCancelled struct {
	Folio  int    `json:"folio"`
	Reason string `json:"reason"`
}

func (*ticketCancelled) format() format { return format{"ticket_cancelled", 1} }

func (e *ticketCancelled) apply(s *state, at time.Time) error {
	return s.setState(e.Folio, Cancelled, e.Reason, at)
}

func (s *state) setState(folio int, to State, reason string, at time.Time) error {
	old := s.tickets[folio]
	if old == nil {
		return fmt.Errorf("there is no ticket %d", folio)
	}
	next := *old
	next.State, next.Reason, next.Closed = to, reason, at
	if to.IsOpen() {
		next.Closed = time.Time{}
	}
	s.replace(&next)
	return nil
}

type availabilitySet struct {
	Dish      string `json:"dish"`
	Available bool   `json:"available"`
}

func (*availabilitySet) format() format { return format{"availability_set", 1} }

func (e *availabilitySet) apply(s *state, _ time.Time) error {
	i, ok := s.dishAt[e.Dish]
	if !ok {
		return fmt.Errorf("there is no dish %s", prose.Echo(e.Dish))
	}
	s.Listed[i].Available = e.Available
	if s.menu != nil {
		s.menu = s.menu.withAvailability(i, e.Available)
	}
	return nil
}

// menuImported holds the whole menu, with the ids and marks that it kept.
type menuImported struct {
	Dishes []Dish `json:"dishes"`
}

func (*menuImported) format() format { return format{"menu_imported", 1} }

func (e *menuImported) apply(s *state, _ time.Time) error {
	if len(e.Dishes) == 0 {
		return errors.New("the menu has no dishes")
	}
	s.Listed = e.Dishes
	s.indexDishes()
	return nil
}

type categorySet struct {
	Category string `json:"category"`
	categorySetting
}

func (*categorySet) format() format { return format{"category_set", 1} }

func (e *categorySet) apply(s *state, _ time.Time) error {
	if s.Categories == nil {
		s.Categories = map[string]categorySetting{}
	}
	s.Categories[wire.Fold(e.Category)] = e.categorySetting
	s.menu = nil
	return nil
}

type settingsChanged struct{ Settings }

func (*settingsChanged) format() format { return format{"settings_changed", 1} }

func (e *settingsChanged) apply(s *state, _ time.Time) error {
	zone, err := zones.Load(e.Zone)
	if err != nil {
		return err
	}
	if _, _, ok := parseCutoff(e.Cutoff); !ok {
		return fmt.Errorf("%s is not a cut-off", prose.Echo(e.Cutoff))
	}
	s.Settings, s.totals = e.Settings, shiftTotals{}
	s.setZone(zone)
	return nil
}
