package kitchen

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/zones"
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
var decoders = byFormat(slices.Concat(ticketEvents, stockEvents, menuEvents, keyEvents, recoveryEvents,
	[]func() event{func() event { return new(settingsChanged) }}))

func byFormat(constructors []func() event) map[format]func() event {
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

type settingsChanged struct {
	Settings
	actor
}

func (*settingsChanged) format() format { return format{"settings_changed", 1} }

func (e *settingsChanged) apply(s *state, at time.Time) error {
	zone, err := zones.Load(e.Zone)
	if err != nil {
		return err
	}
	if _, _, ok := parseCutoff(e.Cutoff); !ok {
		return fmt.Errorf("%s is not a cut-off", prose.Echo(e.Cutoff))
	}
	if e.Currency != s.Settings.Currency {
		s.endCurrency(at)
	}
	s.Settings, s.lastShift, s.summarised = e.Settings, Shift{}, Shift{}
	s.setZone(zone)
	return nil
}
