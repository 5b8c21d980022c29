//go:build e2e

package main

import (
	"bufio"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tizon-mcp/tizon/dev/internal/bench/usage"
	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A workload is what each connection asks, over and over.
type workload struct {
	name, era string
	calls     func(dish string) []call
}

// The write comes last, because it grows the demo's journal, which is in memory.
var workloads = []workload{
	{"A read", modern, func(string) []call { return reads }},
	{"A read", legacy, func(string) []call { return reads }},
	{"A write", modern, toggle},
}

func TestHTTP(t *testing.T) {
	s := record(t)
	rivals := rivals(t, s, "http")
	servers := make([]*rig.Server, len(rivals))
	for i, r := range rivals {
		servers[i] = rig.Start(t, r.command())
		warmUp := 100
		if r.name == typeScriptSDK {
			warmUp = 2500 // V8 needs 15 s in all to optimise the SDK, which costs twice as much when cold.
		}
		for _, w := range slices.Repeat(workloads, 2) {
			s.load(client(t, servers[i]), w, size(warmUp))
		}
	}
	for _, w := range workloads {
		cpu := make([]series, len(rivals))
		takeTurns(*rounds, len(rivals), func(i int) {
			cpu[i].add(cpuPerCall(servers[i], func() int { return s.load(client(t, servers[i]), w, size(750)) }))
		})
		heading(w.name+" over HTTP, "+w.era, "CPU", "Against Tizón's host")
		for i, r := range rivals {
			row(r.name, cpu[i].in("µs"), against(cpu, i))
		}
	}
}

// against compares a rival's figures with the first rival's.
func against(figures []series, rival int) string {
	if rival == 0 {
		return ""
	}
	return figures[rival].over(figures[0])
}

// load keeps every connection busy for about so many milliseconds, and counts
// the calls. Each connection waits for one answer before it asks again.
func (s script) load(server rig.Client, w workload, millis int) int {
	end := time.Now().Add(time.Duration(millis) * time.Millisecond)
	var made atomic.Int64
	var group errgroup.Group
	for _, dish := range s.dishes {
		group.Go(func() (err error) {
			calls := w.calls(dish)
			for more := true; more; more = err == nil && time.Now().Before(end) {
				err = s.play(server, w.era, calls)
				made.Add(int64(len(calls)))
			}
			return err
		})
	}
	testkit.NoError(server.T, group.Wait())
	return int(made.Load())
}

func TestStdio(t *testing.T) {
	const startsPerRound = 7 // One start is short, and so noisy.
	s := record(t)
	rivals := rivals(t, s, "stdio")
	took, memory := make([]series, len(rivals)), make([]series, len(rivals))
	takeTurns(*rounds*size(startsPerRound), len(rivals), func(i int) {
		cmd := rivals[i].command()
		in, out := testkit.Must(cmd.StdinPipe()), testkit.Must(cmd.StdoutPipe())
		testkit.Must(fmt.Fprintln(in, listTools))

		started := time.Now()
		testkit.NoError(t, cmd.Start())
		stop := func() { _ = cmd.Process.Kill() } // It fails only when the process has already ended.
		defer time.AfterFunc(rig.Patience, stop).Stop()
		defer func() { stop(); _ = cmd.Wait() }()
		reply, err := bufio.NewReader(out).ReadString('\n')
		took[i].add(millisSince(started))
		if err != nil || !s.listsTheTools(reply) {
			t.Fatalf("%s did not list Tizón's tools: %v\n%s", rivals[i].name, err, reply)
		}
		memory[i].add(megabytes(testkit.Must(usage.Of(cmd.Process.Pid)).Resident))
	})
	heading("On stdio, to the first `tools/list`", "Time", "Against Tizón's host", "Memory")
	for i, r := range rivals {
		row(r.name, took[i].in("ms"), against(took, i), memory[i].in("MB"))
	}
}
