//go:build e2e

package storage

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/e2e/rig/postgres"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestPostgresGoesBackToACopy(t *testing.T) {
	server := postgres.New(t)
	testRollback(t, server.Database(t), func() func() {
		older := server.Copy(t)
		return func() { server.GoBackTo(t, older) }
	})
}

// The failover loses the revocation of a lost tablet, and ticket 8.
func TestARevocationAndAFolioOutliveAFailover(t *testing.T) {
	server := postgres.New(t)
	db := server.Database(t)
	witness, idle := serveKept(t, db, "--menu", menuFile), serveKept(t, db)
	lost, trusted := witness.newKey(t, "Perdida"), witness.newKey(t, "Parrilla")
	witness.mustOrderEach(t, "1", "2", "3", "4", "5", "6", "7")
	lagging := server.Copy(t)
	witness.mustOrder(t, "Terraza")
	witness.revoke(lost)

	server.GoBackTo(t, lagging)
	testkit.Eventually(t, witness.health)
	witness.wantAdmitted(lost, false)
	witness.Kill()

	// Neither of these ever saw the revocation or the ticket.
	testkit.Eventually(t, idle.health)
	for i, r := range []replica{idle, serveKept(t, db)} {
		r.wantAdmitted(lost, false)
		r.wantAdmitted(trusted, true)
		r.wantLost(t, "#8 Terraza")
		if next := r.mustOrder(t, "next"); next.Folio != 9+i {
			t.Errorf("the next order is #%d, want #%d", next.Folio, 9+i)
		}
	}
}

func TestAnOrderIsUnconfirmedUntilTheStandbyHasIt(t *testing.T) {
	primary := postgres.New(t)
	db := primary.Database(t)
	standby := primary.SynchronousStandby(t)
	standbyFirst := strings.Replace(db, primary.Addr, standby.Addr+","+primary.Addr, 1)
	a := serveMenu(t, standbyFirst)
	a.mustOrder(t, "before")

	testkit.NoError(t, standby.Crash())
	b := serve(t, standbyFirst)
	wantUnconfirmed := func(r replica) {
		t.Helper()
		_, err := r.with("Idempotency-Key", "once").order("during")
		testkit.WantError(t, err, "status 503", "no confirmó")
	}
	wantUnconfirmed(a)
	// The primary shows the order, so a retry finds its key and has nothing to write.
	testkit.WaitUntil(t, "the primary shows the order", func() bool {
		shown, err := b.board()
		return err == nil && len(shown.Open) == 2
	})
	wantUnconfirmed(b)
	testkit.WantError(t, b.health(), "status 503")

	testkit.NoError(t, standby.Start())
	testkit.Eventually(t, func() error {
		_, err := a.with("Idempotency-Key", "once").order("during")
		return err
	})
	testkit.NoError(t, primary.Crash())
	standby.Promote(t)
	testkit.Eventually(t, a.health)
	a.mustOrder(t, "after")
	wantTables(t, a.mustBoard(t), "before", "during", "after")
	wantOneKitchen(t, standbyFirst, a, b)
}

// cookUntil takes tickets to delivery, through any failure, until one gets there and done holds.
func (l *ledger) cookUntil(c client, done func() bool) (err error) {
	for deadline := time.Now().Add(testkit.Patience); time.Now().Before(deadline); {
		err = l.cookOne(c)
		if err == nil && done() {
			return nil
		}
	}
	return errors.Join(errors.New("the cook gave up"), err)
}

// TestMixedFaultsLeaveOneKitchen strikes two replicas while cooks write through both.
func TestMixedFaultsLeaveOneKitchen(t *testing.T) {
	server := postgres.New(t)
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { testMixedFaults(t, server, rand.New(rand.NewPCG(seed, 0))) })
	}
}

func testMixedFaults(t *testing.T, server *postgres.Server, random *rand.Rand) {
	db := server.Database(t)
	networks := []*postgres.Proxy{server.Proxy(t, db), server.Proxy(t, db)}
	replicas := serveEach(t, networks[0].URL, networks[1].URL)

	var acknowledged ledger
	serveUntil := func(done func() bool) {
		results := make(chan error, len(replicas))
		for _, r := range replicas {
			go func() { results <- acknowledged.cookUntil(r.client, done) }()
		}
		for range replicas {
			testkit.NoError(t, <-results)
		}
	}
	afterWrites := func(n int) func() bool {
		goal := acknowledged.count() + n
		return func() bool { return acknowledged.count() >= goal }
	}

	// A copy is made at the start and after each rollback. What was acknowledged before it must survive.
	older, safe := server.Copy(t), 0
	faults := slices.Repeat([]string{"kill", "cut a commit", "cut its answer", "roll back"}, 2)
	random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	for _, fault := range faults {
		i, writes := random.IntN(2), 5+random.IntN(60)
		t.Logf("%s, at replica %d", fault, i)
		switch fault {
		case "kill":
			acknowledged.strikeUnderLoad(t, replicas[i].client, writes, replicas[i].Kill)
			replicas[i] = serve(t, networks[i].URL)
		case "cut a commit":
			networks[i].DropCommit.Store(true)
			serveUntil(func() bool { return !networks[i].DropCommit.Load() })
		case "cut its answer":
			networks[i].DropCommitAnswer.Store(true)
			serveUntil(func() bool { return !networks[i].DropCommitAnswer.Load() })
		case "roll back":
			serveUntil(afterWrites(writes))
			server.GoBackTo(t, older)
			acknowledged.writes = acknowledged.writes[:safe]
			// The other replica hears nothing while this one writes a history of some other length.
			testkit.NoError(t, acknowledged.cookUntil(replicas[i].client, afterWrites(random.IntN(2*writes))))
			older, safe = server.Copy(t), acknowledged.count()
		}
		serveUntil(afterWrites(5))
	}
	acknowledged.check(t, wantOneKitchen(t, db, replicas...))
}
