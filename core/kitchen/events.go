package kitchen

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// eventVersion is the format version of every kind of event.
const eventVersion = 1

// An event is a fact. Applying one never checks the rules again, because they
// may have changed since; it fails, leaving the state as it was, only when the
// fact cannot belong to this journal.
type event interface {
	kind() string
	apply(s *state, at time.Time) error
}

var eventKinds = byKind(
	func() event { return new(ticketPlaced) },
	func() event { return new(ticketMoved) },
	func() event { return new(ticketCancelled) },
	func() event { return new(availabilitySet) },
	func() event { return new(menuImported) },
	func() event { return new(categorySet) },
	func() event { return new(settingsChanged) },
)

func byKind(makers ...func() event) map[string]func() event {
	kinds := make(map[string]func() event, len(makers))
	for _, maker := range makers {
		kinds[maker().kind()] = maker
	}
	return kinds
}

func encode(e event, seq int64, at time.Time) (Record, error) {
	r := Record{Seq: seq, At: at.UnixMilli(), Kind: e.kind(), Version: eventVersion}
	if !plausible(r.At) {
		return r, fmt.Errorf("the clock reads %v, which cannot be recorded", at)
	}
	var err error
	r.Data, err = json.Marshal(e)
	return r, err
}

func isKnown(r Record) bool { return eventKinds[r.Kind] != nil && r.Version == eventVersion }

func decode(r Record) (event, error) {
	if !isKnown(r) {
		return nil, fmt.Errorf("%w: record %d has kind %s, version %d, which this release does not know; upgrade Tizón",
			ErrUnreadable, r.Seq, prose.Echo(r.Kind), r.Version)
	}
	if !plausible(r.At) {
		return nil, damaged(r, errors.New("its time is out of range"))
	}
	e := eventKinds[r.Kind]()
	if err := json.Unmarshal(r.Data, e); err != nil {
		return nil, damaged(r, err)
	}
	return e, nil
}

// plausible reports whether a time falls between the years 1970 and 9000.
func plausible(ms int64) bool { return ms >= 0 && ms < 221845392000000 }

func damaged(r Record, cause error) error {
	return fmt.Errorf("%w: record %d (%s) is damaged: %w", ErrUnreadable, r.Seq, r.Kind, cause)
}

type ticketPlaced struct {
	Folio int    `json:"folio"`
	Table string `json:"table"`
	Lines []Line `json:"lines"`
	Key   string `json:"key,omitempty"`
}

func (*ticketPlaced) kind() string { return "ticket_placed" }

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

func (*ticketMoved) kind() string { return "ticket_moved" }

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

func (*ticketCancelled) kind() string { return "ticket_cancelled" }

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

func (*availabilitySet) kind() string { return "availability_set" }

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

func (*menuImported) kind() string { return "menu_imported" }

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

func (*categorySet) kind() string { return "category_set" }

func (e *categorySet) apply(s *state, _ time.Time) error {
	if s.Categories == nil {
		s.Categories = map[string]categorySetting{}
	}
	s.Categories[wire.Fold(e.Category)] = e.categorySetting
	s.menu = nil
	return nil
}

type settingsChanged struct{ Settings }

func (*settingsChanged) kind() string { return "settings_changed" }

func (e *settingsChanged) apply(s *state, _ time.Time) error {
	zone, err := loadZone(e.Zone)
	if err != nil {
		return err
	}
	if _, _, ok := parseCutoff(e.Cutoff); !ok {
		return fmt.Errorf("%s is not a cut-off", prose.Echo(e.Cutoff))
	}
	s.Settings, s.zone, s.totals = e.Settings, zone, shiftTotals{}
	return nil
}
