package main

import (
	"fmt"
	"time"
)

// A comparison sets a large kitchen against a small one, in one home.
type comparison struct {
	name   string
	labels [2]string
	sizes  [2]restaurant // small, then large
	probes []probe
	limit  float64 // how many times the small one's cost the large one may have
}

// A home is where a comparison's kitchens are stored and served.
type home struct {
	name    string
	rounds  int
	restore func(backup string) (place string, err error)
	serve   func(place string) (*process, error)
}

// native is the home that tizon serve has on an engine.
func (l *lab) native(e engine) home {
	return home{
		name:    e.name,
		rounds:  l.rounds,
		restore: func(backup string) (string, error) { return l.restore(e, backup) },
		serve:   func(db string) (*process, error) { return l.serve("--db", db) },
	}
}

// A measure is one row of a comparison, with a series for each size.
type measure struct {
	name, unit string
	sizes      [2]series
}

func (m measure) ratios() series { return m.sizes[1].over(m.sizes[0]) }

func (l *lab) backUpBoth(c comparison) (backups [2]string, err error) {
	for i, size := range c.sizes {
		if backups[i], err = l.backUp(size); err != nil {
			break
		}
	}
	return backups, err
}

// compare starts both servers afresh in every round. The round's writes stay,
// so later starts also replay records that follow the checkpoint.
func (l *lab) compare(c comparison, e home, backups [2]string) ([]measure, error) {
	var dbs [2]string
	for i, backup := range backups {
		var err error
		if dbs[i], err = e.restore(backup); err != nil {
			return nil, err
		}
	}
	measures := []measure{{name: "start to first answer", unit: "ms"}, {name: "resident memory", unit: "MB"}}
	for _, p := range c.probes {
		measures = append(measures, measure{name: p.name, unit: "ms"})
	}
	for range e.rounds {
		if err := l.compareOnce(c, e, dbs, &measures[0], &measures[1], measures[2:]); err != nil {
			return nil, err
		}
	}
	return measures, nil
}

func (l *lab) compareOnce(c comparison, e home, dbs [2]string, startUp, resident *measure, probed []measure) error {
	var servers [2]*process
	var conns [2]*conn
	for i, db := range dbs {
		var err error
		started := time.Now()
		if servers[i], conns[i], err = l.serveAndAsk(e, db); err != nil {
			return err
		}
		defer servers[i].stop()
		startUp.sizes[i].add(millis(time.Since(started)))
	}
	for n, p := range c.probes {
		var latencies [2]series
		err := l.takeTurns(p.repeats, 2, func(i int) error {
			took, err := p.run(conns[i], c.sizes[i])
			latencies[i].add(millis(took))
			return err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		for i := range latencies {
			probed[n].sizes[i].add(latencies[i].median())
		}
	}
	for i, server := range servers {
		used, err := server.usage()
		if err != nil {
			return err
		}
		resident.sizes[i].add(megabytes(used.Resident))
	}
	return nil
}

func (l *lab) serveAndAsk(e home, db string) (*process, *conn, error) {
	server, err := e.serve(db)
	if err != nil {
		return nil, nil, err
	}
	c, err := l.connect(server)
	if err == nil {
		_, _, err = c.ask(reads[0])
	}
	return server, c, err
}

// conclude prints the measures, and judges the one that grew most.
func (l *lab) conclude(c comparison, e home, measures []measure) {
	rows := [][]string{{e.name, c.labels[0], c.labels[1], "Ratio"}}
	worst := measures[0]
	for _, m := range measures {
		rows = append(rows, []string{m.name, m.sizes[0].in(m.unit), m.sizes[1].in(m.unit), m.ratios().times()})
		if m.ratios().median() > worst.ratios().median() {
			worst = m
		}
	}
	l.table(rows)
	l.within(fmt.Sprintf("%s on %s, worst row: %s", c.name, e.name, worst.name), worst.ratios(), c.limit)
}
