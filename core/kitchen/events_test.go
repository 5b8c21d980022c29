package kitchen

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// availabilitySetV2 stands for a later format of availability_set, in which
// the same JSON field has another type.
type availabilitySetV2 struct {
	Dish      string `json:"dish"`
	Available int    `json:"available"`
	journal.Actor
}

func (*availabilitySetV2) Format() (string, int) { return "availability_set", 2 }

func (e *availabilitySetV2) apply(s *state, at time.Time) error {
	return (&availabilitySet{Dish: e.Dish, Available: e.Available > 0}).apply(s, at)
}

func TestAKindGainsAVersionWhileTheOldOneStillReplays(t *testing.T) {
	store := journal.NewMemory()
	for i, e := range []event{
		&menuImported{Dishes: []Dish{{ID: "sope"}, {ID: "agua"}}},
		&availabilitySet{Dish: "sope", Available: true},
		&availabilitySetV2{Dish: "agua", Available: 3},
	} {
		r := journal.Record{Seq: int64(i + 1), Data: testkit.Must(json.Marshal(e))}
		r.Kind, r.Version = e.Format()
		testkit.NoError(t, store.Append(t.Context(), []journal.Record{r}))
	}

	_, err := Open(t.Context(), store, Options{})
	if !errors.Is(err, journal.ErrUnreadable) || !strings.Contains(err.Error(), `record 3 has kind "availability_set", version 2`) {
		t.Errorf("a release without version 2 gave %v", err)
	}

	later := rules
	later.Decoders = slices.Concat(rules.Decoders, journal.Decoders(func() event { return new(availabilitySetV2) }))
	j := testkit.Must(journal.Open(t.Context(), store, &later, journal.Options[*state]{}))
	testkit.NoError(t, j.Read(t.Context(), func(s *state, _ time.Time) error {
		if len(s.Listed) != 2 || !s.Listed[0].Available || !s.Listed[1].Available {
			t.Errorf("the dishes are %+v, want both on sale", s.Listed)
		}
		return nil
	}))
}

// A restore over settings writes DefaultSettings, and a backup's first record then expects a new kitchen's.
func TestTheStoredDefaultSettingsAreThoseOfANewKitchen(t *testing.T) {
	e := &settingsChanged{Settings: defaultSettings()}
	want := journal.Record{Data: testkit.Must(json.Marshal(e))}
	want.Kind, want.Version = e.Format()
	if !reflect.DeepEqual(rules.DefaultSettings, want) {
		t.Errorf("got %s, want %s", rules.DefaultSettings.Data, want.Data)
	}
}
