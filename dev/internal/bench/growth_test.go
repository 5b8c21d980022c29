//go:build e2e

package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/dev/internal/bench/usage"
	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestHistory(t *testing.T) {
	compareSizes(t, engines(t), [2]string{"1,000 tickets", "100,000 tickets"}, [2]restaurant{
		{dishes: 80, tickets: size(1000), open: inProgress},
		{dishes: 80, tickets: size(100_000), open: inProgress},
	})
}

func TestScale(t *testing.T) {
	compareSizes(t, []engine{sqlite}, [2]string{"500 dishes, 200 open tickets", "5,000 and 2,000"}, [2]restaurant{
		{dishes: size(500), tickets: size(200), open: size(200)},
		{dishes: size(5000), tickets: size(2000), open: size(2000)},
	})
}

const startRow, memoryRow, stepRow = "Start, to the first answer", "Memory", "avanzar_pedido"

// compareSizes sets a large kitchen against a small one, on each engine.
func compareSizes(t *testing.T, engines []engine, labels [2]string, sizes [2]restaurant) {
	backups := [2]string{sizes[0].backup(t), sizes[1].backup(t)}
	for _, e := range engines {
		dbs := [2]string{e.create(t), e.create(t)}
		for i, db := range dbs {
			if outcome := rig.Run(t, tizon(t, "import", "--db", db), backups[i]); outcome.Status != 0 {
				t.Fatal(outcome.Stderr)
			}
		}
		figures := [2]map[string]series{{}, {}}
		takeTurns(*rounds, len(dbs), func(i int) {
			for name, value := range measureKitchen(t, dbs[i], sizes[i].tickets) {
				figures[i][name] = append(figures[i][name], value)
			}
		})
		show := func(name, label, unit string) {
			small, large := figures[0][name], figures[1][name]
			row(label, small.in(unit), large.in(unit), large.over(small))
		}
		heading(e.name, labels[0], labels[1], "Ratio")
		show(startRow, startRow, "ms")
		show(memoryRow, memoryRow, "MB")
		for _, tool := range []string{reads[0].tool, reads[1].tool, reads[2].tool, stepRow} {
			show(tool, "`"+tool+"`", "ms")
		}
	}
}

// measureKitchen starts a server afresh, and returns its figures by name. Its writes
// stay in the database, so later starts also replay records that follow the checkpoint.
func measureKitchen(t *testing.T, db string, newestFolio int) map[string]float64 {
	started := time.Now()
	server, kitchen := serve(t, "--db", db, "--now", frozen)
	defer server.Kill()
	reads[0].ask(kitchen)
	figures := map[string]float64{startRow: millisSince(started)}

	step := call{stepRow, fmt.Sprintf(`{"folio":%d,"desde":"recibida"}`, newestFolio)}
	for _, c := range append(slices.Clip(reads), step) {
		var took series
		for range size(50) {
			sent := time.Now()
			c.ask(kitchen)
			took.add(millisSince(sent))
			if c == step {
				kitchen.Succeed("POST", fmt.Sprintf("/api/comandas/%d/regresar", newestFolio), "")
			}
		}
		figures[c.tool] = took.median()
	}
	figures[memoryRow] = megabytes(testkit.Must(usage.Of(server.Pid())).Resident)
	return figures
}
