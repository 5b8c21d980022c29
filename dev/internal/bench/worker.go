package main

import (
	"fmt"
	"net/http"
	"strconv"
)

const (
	workerWarmUp = 1000 // times through the reads: V8 optimises WebAssembly as it runs, too
	workerTurn   = 150
	kitchens     = 100
)

// A workerRival is one Worker in a workerd of its own.
type workerRival struct {
	name, main string
	prefix     string

	*process
	reads, writes series // median ms, by round
	cpu           series // ms for each read
}

func measureWorker(l *lab) error {
	s, err := l.script()
	if err != nil {
		return err
	}
	rivals := []*workerRival{
		{name: "Tizón", main: "worker-tizon.js"},
		{name: "plain JavaScript", main: "worker-plain.js"},
		{name: "JavaScript in a Durable Object", main: "worker-plain.js", prefix: "/object"},
	}
	for _, r := range rivals {
		if err := r.start(l, s); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	if err := l.takeTurns(l.rounds, len(rivals), func(i int) error { return rivals[i].measure(s) }); err != nil {
		return err
	}
	tizon, plain := rivals[0], rivals[1]
	rows := [][]string{{"Warm tools/call", "Median read", "CPU per read", "Median write", "Tizón's read against it"}}
	for _, r := range rivals {
		row := []string{r.name, r.reads.in("ms"), r.cpu.in("ms"), r.writes.in("ms")}
		if r != tizon {
			row = append(row, tizon.reads.over(r.reads).times())
		}
		rows = append(rows, row)
	}
	l.table(rows)
	l.within("workerd: a warm read against a plain JavaScript Worker", tizon.reads.over(plain.reads), 6)
	if err := l.fillIsolate(s); err != nil {
		return err
	}
	return l.watchIdleObject(s)
}

func (r *workerRival) start(l *lab, s *script) (err error) {
	if r.process, err = l.workerd(s, r.main); err != nil {
		return err
	}
	_, err = r.repeat(s, reads, workerWarmUp)
	return err
}

func (r *workerRival) measure(s *script) error {
	before, err := r.usage()
	if err != nil {
		return err
	}
	read, err := r.repeat(s, reads, workerTurn)
	if err != nil {
		return err
	}
	after, err := r.usage()
	if err != nil {
		return err
	}
	r.cpu.add(millis(after.CPU-before.CPU) / float64(workerTurn*len(reads)))
	write, err := r.repeat(s, toggle(s.dishes[0]), workerTurn/5)
	r.reads.add(read)
	r.writes.add(write)
	return err
}

// repeat makes the calls one at a time, and returns their median milliseconds.
func (r *workerRival) repeat(s *script, calls []call, times int) (float64, error) {
	c, err := dial(r.url)
	if err != nil {
		return 0, err
	}
	defer c.Close()
	c.prefix = r.prefix
	var latencies series
	cues := s.cues(c, modern, calls)
	for range times {
		if err := c.play(cues, &latencies); err != nil {
			return 0, fmt.Errorf("%s: %w", r.name, err)
		}
	}
	return latencies.median(), nil
}

// fillIsolate uses one demo kitchen after another in a new Worker, twice over.
// WebAssembly memory never shrinks, so its size at the end is its peak.
func (l *lab) fillIsolate(s *script) error {
	server, err := l.workerd(s, "worker-tizon.js")
	if err != nil {
		return err
	}
	c, err := l.connect(server)
	if err != nil {
		return err
	}
	rows := [][]string{{"Kitchens in one isolate", "Go's memory", "All of workerd, resident"}}
	var mebibytes float64
	for _, n := range []int{1, kitchens} {
		if mebibytes, err = useKitchens(s, c, n); err != nil {
			return err
		}
		used, err := server.usage()
		if err != nil {
			return err
		}
		rows = append(rows, []string{strconv.Itoa(n), figure(mebibytes) + " MiB", figure(megabytes(used.Resident)) + " MB"})
	}
	l.table(rows)
	l.atMost("workerd: Go's memory with 100 kitchens", mebibytes, 48, "MiB")
	return nil
}

func useKitchens(s *script, c *conn, n int) (mebibytes float64, err error) {
	for i := range 2 * n {
		c.prefix = "/cocinas/k" + strconv.Itoa(i%n)
		if err := c.play(s.cues(c, modern, append(toggle(s.dishes[0]), reads...)), new(series)); err != nil {
			return 0, err
		}
		if _, err := c.send(c.request(http.MethodGet, "/api/tablero", nil, nil)); err != nil {
			return 0, err
		}
	}
	c.prefix = ""
	r, err := c.send(c.request(http.MethodGet, "/memory", nil, nil))
	if err != nil {
		return 0, err
	}
	bytes, err := strconv.ParseUint(string(r.body), 10, 64)
	if err != nil || bytes == 0 {
		return 0, fmt.Errorf("the Worker gave %q for its memory", r.body)
	}
	return float64(bytes) / (1 << 20), nil
}
