package journal

import "time"

// A State is what a journal's events add up to. It is a pointer to a struct that embeds
// Position, and its JSON is the format of a checkpoint.
type State interface {
	positioned

	// RestoreProgress returns a field of the state, which only this package changes.
	RestoreProgress() *RestoreProgress

	// Apply changes the state by an event, and never checks the rules again, since they may
	// have changed. It fails, leaving the state as it was, only for an event that cannot
	// belong to this journal. Subject is the number of the thing that changed, such as a
	// ticket's folio, or 0. A Loss lists those of the records that were lost.
	Apply(e Event, at time.Time) (subject int, err error)

	// Reindex rebuilds the fields that the JSON leaves out.
	Reindex() error
}

// A Position says which records a state has applied. Only this package changes it.
type Position struct {
	Seq int64 `json:"seq"` // the number of the last one

	// Digest sums up all of them. It tells apart two journals of the same length, such
	// as a demo before and after a restart.
	Digest  uint64 `json:"digest"`
	LastCRC uint32 `json:"last_crc"` // of record Seq

	recent []recentRecord // the latest since the checkpoint, oldest first
}

// recentKept is how many of its latest records a state remembers, to describe a Loss.
const recentKept = 2000

type recentRecord struct {
	mark    Mark
	subject int
}

// positioned is satisfied by embedding Position.
type positioned interface{ position() *Position }

func (p *Position) position() *Position { return p }

// Mark identifies the last record that was applied.
func (p *Position) Mark() Mark { return Mark{Seq: p.Seq, CRC: p.LastCRC} }

func (p *Position) advance(r Record, subject int) {
	mark := r.Mark()
	p.Seq, p.LastCRC = mark.Seq, mark.CRC
	p.recent = append(p.recent[max(0, len(p.recent)+1-recentKept):], recentRecord{mark, subject})

	const prime = 1099511628211 // FNV-1a, carried from record to record
	p.Digest = (p.Digest ^ uint64(r.At)) * prime
	for _, b := range r.Data {
		p.Digest = (p.Digest ^ uint64(b)) * prime
	}
}

// apply moves the state past r, whose decoded event is e.
func apply(s State, r Record, e Event) (err error) {
	subject := 0
	if _, isOurs := e.(*restoreEnded); !isOurs {
		if subject, err = s.Apply(e, time.UnixMilli(r.At).UTC()); err != nil {
			return damaged(r, err)
		}
	}
	s.position().advance(r, subject)
	s.RestoreProgress().follow(r)
	return nil
}
