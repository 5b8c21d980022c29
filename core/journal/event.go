package journal

import (
	"encoding/json"
	"fmt"
	"time"
)

// An Event is a fact, which a record stores as JSON. Its type embeds Actor.
//
// Each version of each kind has a Go type of its own. To change what a kind stores or
// means, add a type with the next version. Keep the old type, because stored journals
// still need it.
type Event interface {
	Format() (kind string, version int)
	SetActor(key string)
}

// An Actor is the part of every event that says which key caused it.
type Actor struct {
	By string `json:"by,omitempty"` // a key's id; empty for the owner's token, and on stdio
}

// SetActor implements Event.
func (a *Actor) SetActor(key string) { a.By = key }

// A Decoder reads the records of one kind and version.
type Decoder struct {
	kind     string
	version  int
	newEvent func() Event
}

// Decoders takes functions that each return an empty event, for a record's JSON to fill.
func Decoders[E Event](constructors ...func() E) []Decoder {
	decoders := make([]Decoder, len(constructors))
	for i, newEvent := range constructors {
		kind, version := newEvent().Format()
		decoders[i] = Decoder{kind, version, func() Event { return newEvent() }}
	}
	return decoders
}

func encode(e Event, seq int64, at time.Time) (Record, error) {
	if !isRecordable(at.UnixMilli()) {
		return Record{}, fmt.Errorf("the clock reads %v, which cannot be recorded", at)
	}
	data, err := json.Marshal(e)
	if err != nil {
		return Record{}, err
	}
	kind, version := e.Format()
	return Record{Seq: seq, At: at.UnixMilli(), Kind: kind, Version: version, Data: data}, nil
}

// isRecordable reports whether a time falls between the years 1970 and 9000.
func isRecordable(ms int64) bool { return ms >= 0 && ms < 221845392000000 }

func damaged(r Record, cause error) error {
	return fmt.Errorf("%w: record %d (%s) is damaged: %w", ErrUnreadable, r.Seq, r.Kind, cause)
}
