package kitchen

import (
	"errors"
	"strings"
	"testing"
	"time"
)

// availabilitySetV2 stands for a later format of availability_set, in which
// the same JSON field has another type.
type availabilitySetV2 struct {
	Dish      string `json:"dish"`
	Available int    `json:"available"`
	actor
}

func (*availabilitySetV2) format() format { return format{"availability_set", 2} }

func (e *availabilitySetV2) apply(s *state, at time.Time) error {
	return (&availabilitySet{Dish: e.Dish, Available: e.Available > 0}).apply(s, at)
}

func TestAKindGainsAVersionWhileTheOldOneStillReplays(t *testing.T) {
	journal := NewMemoryJournal()
	for i, e := range []event{
		&menuImported{Dishes: []Dish{{ID: "sope"}, {ID: "agua"}}},
		&availabilitySet{Dish: "sope", Available: true},
		&availabilitySetV2{Dish: "agua", Available: 3},
	} {
		r, err := encode(e, int64(i+1), time.Unix(0, 0))
		if err != nil {
			t.Fatal(err)
		}
		journal.records = append(journal.records, r)
	}

	_, err := Open(t.Context(), journal, Options{})
	if !errors.Is(err, ErrUnreadable) || !strings.Contains(err.Error(), `record 3 has kind "availability_set", version 2`) {
		t.Errorf("a release without version 2 gave %v", err)
	}

	v2 := new(availabilitySetV2).format()
	decoders[v2] = func() event { return new(availabilitySetV2) }
	t.Cleanup(func() { delete(decoders, v2) })
	k, err := Open(t.Context(), journal, Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range k.state.Listed {
		if !d.Available {
			t.Errorf("the record that put %s on sale was not applied", d.ID)
		}
	}
}
