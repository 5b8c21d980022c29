package main

import (
	"fmt"
	"os/exec"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

const (
	loadTurn = 750 * time.Millisecond

	// nodeWarmUp lets V8 optimise the SDK, which cold costs twice as much.
	nodeWarmUp = 15 * time.Second
)

// A workload is what each connection asks, over and over.
type workload struct {
	name  string
	era   era
	calls func(dish string) []call
}

// The writes come last, because they grow the demo's journal, which is in memory.
var workloads = []workload{
	{"reads", modern, func(string) []call { return reads }},
	{"reads", legacy, func(string) []call { return reads }},
	{"writes", modern, toggle},
	{"writes", legacy, toggle},
}

func (w workload) String() string { return w.name + ", " + string(w.era) }

// An httpRival is a server under load. Tizón's CPU may be limit times its own.
type httpRival struct {
	name   string
	cmd    *exec.Cmd
	warmUp time.Duration
	limit  float64 // 0 for no target

	*process
}

func measureHTTP(l *lab) error {
	s, err := l.script()
	if err != nil {
		return err
	}
	rivals, err := l.httpRivals(s)
	if err != nil {
		return err
	}
	for _, r := range rivals {
		if err := l.prepare(s, r); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	for _, w := range workloads {
		if err := l.compareLoad(s, w, rivals); err != nil {
			return err
		}
	}
	return nil
}

// httpRivals returns Tizón first.
func (l *lab) httpRivals(s *script) ([]*httpRival, error) {
	bare, err := l.buildPeer("bare.exe")
	if err != nil {
		return nil, err
	}
	sdk, err := l.buildPeer("gosdk.exe")
	if err != nil {
		return nil, err
	}
	return []*httpRival{
		{name: "Tizón", cmd: l.tizon(serveArgs...), warmUp: time.Second},
		{name: "net/http", cmd: l.command(bare, s.path), warmUp: time.Second},
		{name: "Go SDK", cmd: l.command(sdk, s.path, "http"), warmUp: time.Second, limit: 0.9},
		// Tizón sets its own collector's pace, so the SDK is also shown with that help.
		{name: "Go SDK, GOGC=400", cmd: repo.With(l.command(sdk, s.path, "http"), "GOGC=400"), warmUp: time.Second},
		{name: "TypeScript SDK", cmd: l.command("node", peersDir+"sdk-http.js", s.path), warmUp: nodeWarmUp, limit: 1.0 / 3},
	}, nil
}

// prepare starts a rival and warms it under load, with the reads of both eras.
func (l *lab) prepare(s *script, r *httpRival) (err error) {
	if r.process, err = l.listen(r.cmd); err != nil {
		return err
	}
	for _, w := range slices.Repeat(workloads[:2], 2) {
		if _, err := s.load(r.url, w, r.warmUp/4); err != nil {
			return err
		}
	}
	return nil
}

// loadFigures are one rival's, by round.
type loadFigures struct{ cpu, rate, p99, resident series }

func (l *lab) compareLoad(s *script, w workload, rivals []*httpRival) error {
	figures := make([]loadFigures, len(rivals))
	err := l.takeTurns(l.rounds, len(rivals), func(i int) error {
		if err := figures[i].measure(s, w, rivals[i].process); err != nil {
			return fmt.Errorf("%s: %w", rivals[i].name, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	rows := [][]string{{w.String(), "CPU per call", "Calls a second", "p99", "Resident", "Tizón's CPU against it"}}
	for i, f := range figures {
		row := []string{rivals[i].name, f.cpu.in("µs"), f.rate.in(""), f.p99.in("ms"), f.resident.in("MB")}
		ratios := figures[0].cpu.over(f.cpu)
		if i > 0 {
			row = append(row, ratios.times())
		}
		if rivals[i].limit > 0 {
			l.within(fmt.Sprintf("CPU per call (%s) against the %s", w, rivals[i].name), ratios, rivals[i].limit)
		}
		rows = append(rows, row)
	}
	l.table(rows)
	return nil
}

func (f *loadFigures) measure(s *script, w workload, server *process) error {
	before, err := server.usage()
	if err != nil {
		return err
	}
	started := time.Now()
	latencies, err := s.load(server.url, w, loadTurn)
	if err != nil {
		return err
	}
	took, calls := time.Since(started), float64(len(latencies))
	after, err := server.usage()
	f.cpu.add((after.CPU - before.CPU).Seconds() * 1e6 / calls)
	f.rate.add(calls / took.Seconds())
	f.p99.add(latencies.quantile(0.99))
	f.resident.add(megabytes(after.Resident))
	return err
}

// load keeps every connection busy for about d, each waiting for one answer
// before it asks again, and returns the milliseconds that each call took.
func (s *script) load(url string, w workload, d time.Duration) (series, error) {
	end := time.Now().Add(d)
	latencies := make([]series, len(s.dishes))
	var group errgroup.Group
	for i, dish := range s.dishes {
		group.Go(func() error {
			c, err := dial(url)
			if err != nil {
				return err
			}
			defer c.Close()
			cues := s.cues(c, w.era, w.calls(dish))
			for more := true; more; more = err == nil && time.Now().Before(end) {
				err = c.play(cues, &latencies[i])
			}
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(latencies...), err
}
