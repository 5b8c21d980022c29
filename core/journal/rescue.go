package journal

import (
	"context"
	"errors"
	"fmt"
	"io"
)

// maxUnreadable is how many records in a row Rescue fails to read before it gives
// up, since a damaged store may never say where it ends.
const maxUnreadable = 10_000

// A LeftOut is a run of records that Rescue left out.
type LeftOut struct {
	First, Last int64
	Cause       error // of the first
}

func (l LeftOut) String() string {
	switch {
	case l.First == l.Last:
		return fmt.Sprintf("Left out record %d: %v", l.First, l.Cause)
	case l.Last-l.First+1 >= maxUnreadable:
		return fmt.Sprintf("Left out record %d and all after it: %v", l.First, l.Cause)
	}
	return fmt.Sprintf("Left out records %d to %d: %v", l.First, l.Last, l.Cause)
}

// Rescue writes a backup of every record of a damaged journal that can be read
// and replayed, numbered anew, and returns the others. A record about a ticket
// that was lost is lost too. It ignores the checkpoint, and changes nothing.
func Rescue[S State](ctx context.Context, damaged Store, rules *Rules[S], w io.Writer) ([]LeftOut, error) {
	s, err := rules.emptyState()
	if err != nil {
		return nil, err
	}
	var lost []LeftOut
	unreadable, kept := 0, int64(0)
	// One record at a time, because a store refuses a whole read for one bad record.
	for seq := int64(1); unreadable < maxUnreadable; seq++ {
		found, err := damaged.Read(ctx, seq-1, 1)
		switch {
		case errors.Is(err, ErrUnreadable) && unreadable > 0:
			lost[len(lost)-1].Last = seq
			unreadable++
			continue
		case errors.Is(err, ErrUnreadable):
			lost, unreadable = append(lost, LeftOut{seq, seq, err}), 1
			continue
		case err != nil:
			return nil, err
		case len(found) == 0 && missingRecords(s) > 0:
			return append(lost, LeftOut{seq, s.position().Seq + missingRecords(s), errors.New("the kitchen's own restore stopped before them")}), nil
		case len(found) == 0:
			return lost, nil
		}
		unreadable = 0
		r := found[0]
		s.position().Seq = r.Seq - 1 // steps over what was lost
		if err := rules.replay(s, r); err != nil {
			lost = append(lost, LeftOut{seq, seq, err})
			continue
		}
		kept++
		r.Seq = kept
		if err := rules.writeRecord(w, r, 0); err != nil {
			return nil, err
		}
	}
	return lost, nil
}
