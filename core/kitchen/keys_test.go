package kitchen_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/caller"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A keyring keeps its own account of which keys should be alive.
type keyring struct {
	f    *fixture
	keys []*ringKey // every one that was issued, oldest first
}

type ringKey struct {
	id, name                  string
	isGrant, isDead, isReused bool
	next                      int
	expires                   time.Time
	spent                     []time.Time // when each credential was first used
}

func (r *keyring) isAlive(key *ringKey) bool { return r.isKept(key) && !key.isReused }

// isKept is also true of a grant of whose revocation for reuse the owner is still told.
func (r *keyring) isKept(key *ringKey) bool {
	return !key.isDead && (key.expires.IsZero() || r.f.now.Before(key.expires))
}

func (r *keyring) alive() []*ringKey {
	return slices.DeleteFunc(slices.Clone(r.keys), func(key *ringKey) bool { return !r.isAlive(key) })
}

// caller returns the context and the name of a live key, or those of the owner's token.
func (r *keyring) caller(random *rand.Rand) (context.Context, string) {
	alive := r.alive()
	if len(alive) == 0 || random.IntN(4) == 0 {
		return r.f.t.Context(), ""
	}
	key := alive[random.IntN(len(alive))]
	return caller.WithPrincipal(r.f.t.Context(), caller.Principal{Key: key.id}), key.name
}

func (r *keyring) randomCommand(random *rand.Rand) command {
	named := func(name string, run func(*kitchen.Kitchen) error) command {
		return command{name: name, run: func(k *kitchen.Kitchen) (kitchen.Outcome, error) { return kitchen.Outcome{}, run(k) }}
	}
	n := random.IntN(10)
	if n < 3 || len(r.keys) == 0 {
		client, within := []string{"", "", "asistente.example"}[n%3], []time.Duration{0, time.Hour, time.Hour}[n%3]
		return named("issue key", func(k *kitchen.Kitchen) error { return r.issue(k, client, within) })
	}
	key := r.keys[max(0, len(r.keys)-1-random.IntN(4))]
	if n < 9 {
		number := max(0, key.next-random.IntN(7)/3)
		return named("redeem key", func(k *kitchen.Kitchen) error { return r.redeem(k, key, number) })
	}
	return named("revoke key", func(k *kitchen.Kitchen) error {
		err := k.Keys.RevokeKey(r.f.t.Context(), key.id)
		same(r.f.t, "revoking "+key.name+" works", err == nil, r.isKept(key))
		key.isDead = key.isDead || err == nil
		return err
	})
}

func (r *keyring) issue(k *kitchen.Kitchen, client string, within time.Duration) error {
	issued, err := k.Keys.IssueKey(r.f.t.Context(), keystore.Key{Name: fmt.Sprint("Llave ", len(r.keys)), Role: protocol.Service, Client: client}, within)
	if err != nil {
		return err
	}
	for _, old := range r.keys {
		old.isDead = !r.isKept(old) // from here on, a clock that goes back does not revive it
	}
	key := &ringKey{id: issued.ID, name: issued.Name, isGrant: client != ""}
	if within > 0 {
		key.expires = r.f.now.Add(within)
	}
	r.keys = append(r.keys, key)
	return nil
}

func (r *keyring) redeem(k *kitchen.Kitchen, key *ringKey, number int) error {
	isRepeat := number > 0 && number < key.next && r.f.now.Sub(key.spent[number]) < time.Hour
	works := r.isAlive(key) && (number == key.next || isRepeat)
	var err error
	switch {
	case key.isGrant:
		_, err = k.Keys.RenewGrant(r.f.t.Context(), keystore.Renewal{ID: key.id, Number: number, Holder: key.name})
	case number == 0:
		_, err = k.Keys.RedeemLink(r.f.t.Context(), key.id)
	default:
		return nil // a device has only its link
	}
	same(r.f.t, fmt.Sprint("credential ", number, " of ", key.name, " works"), err == nil, works)
	switch {
	case !works:
		if key.isGrant && r.isAlive(key) {
			key.isReused, key.expires = true, r.f.now.AddDate(0, 0, 30)
		}
	case !isRepeat:
		key.next, key.spent, key.expires = number+1, append(key.spent, r.f.now), time.Time{}
		if key.isGrant {
			key.expires = r.f.now.AddDate(0, 0, 90)
		}
	}
	return err
}

func (r *keyring) check(where string) {
	var got, want []string
	for _, key := range testkit.Must(r.f.Keys.Keys(r.f.t.Context())) {
		if key.Reused.IsZero() {
			got = append(got, fmt.Sprint(key.ID, key.Name, key.Next, key.Expires.UnixMilli()))
		}
	}
	for _, key := range r.alive() {
		want = append(want, fmt.Sprint(key.id, key.name, key.next, key.expires.UnixMilli()))
	}
	if !slices.Equal(got, want) {
		r.f.t.Fatalf("%s: the live keys are %q, want %q", where, got, want)
	}
}

// TestWhoVoidedWhatEqualsARecount has three shifts of 700 tickets, so that at the
// end the first is in the archive, the second is partly there, and the third is not.
// Each has more kinds of void than keep their dish.
func TestWhoVoidedWhatEqualsARecount(t *testing.T) {
	f, j := newFaultyFixture(t)
	random, ring, first := rand.New(rand.NewPCG(1, 3)), &keyring{f: f}, f.view().Shift.Date
	var recounts []map[kitchen.KeyVoid]int
	for range 3 {
		for range 2 {
			testkit.NoError(t, ring.issue(f.Kitchen, "", 0))
		}
		recount := map[kitchen.KeyVoid]int{}
		for range 700 {
			folio, reason := f.place("arrachera", "agua"), fmt.Sprint("motivo ", random.IntN(40))
			ctx, voider := ring.caller(random)
			testkit.Must(f.Void(ctx, kitchen.Portions{Folio: folio, Line: 1, Reason: reason}))
			if random.IntN(2) == 0 {
				ctx, canceller := ring.caller(random)
				testkit.Must(f.Cancel(ctx, folio, reason))
				countVoid(recount, kitchen.KeyVoid{Key: canceller, Dish: "Agua", Reason: reason, Cancelled: true})
			} else {
				f.deliver(folio)
			}
			countVoid(recount, kitchen.KeyVoid{Key: voider, Dish: "Arrachera", Reason: reason})
		}
		same(t, "some voids have lost their dish", len(recount) > 100, true)
		recounts = append(recounts, recount)
		testkit.NoError(t, f.Keys.RevokeKey(t.Context(), ring.alive()[0].id))
		ring.alive()[0].isDead = true
		f.now = f.now.AddDate(0, 0, 1)
	}

	fromCheckpoint := f.reopen()
	j.checkpoint = func(c *journal.Checkpoint) { *c = journal.Checkpoint{} }
	for source, k := range map[string]*kitchen.Kitchen{"live": f.Kitchen, "read again": f.Kitchen, "from the checkpoint": fromCheckpoint, "from the start": f.reopen()} {
		reports := testkit.Must(k.Reports(t.Context(), first, ""))
		slices.SortFunc(reports, func(a, b kitchen.Report) int { return a.Shift.Start.Compare(b.Shift.Start) })
		for i, want := range recounts {
			got := map[kitchen.KeyVoid]int{}
			for _, v := range reports[i].Summary.ByKey {
				got[kitchen.KeyVoid{Key: v.Key, Dish: v.Dish, Reason: v.Reason, Cancelled: v.Cancelled}] = v.Portions
			}
			if !maps.Equal(got, want) {
				t.Errorf("%s, shift %d: got %v, want %v", source, i+1, got, want)
			}
		}
	}
}

// countVoid counts one portion. Past 100 entries, one of a new kind does not name its dish.
func countVoid(recount map[kitchen.KeyVoid]int, v kitchen.KeyVoid) {
	if len(recount) >= 100 && recount[v] == 0 {
		v.Dish = ""
	}
	if v.Key != "" {
		recount[v]++
	}
}
