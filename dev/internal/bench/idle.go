package main

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// idleWatchers is how many boards, and how many listeners, follow the idle kitchen.
const idleWatchers = 3

// objectTotals is what peers/worker-idle.js has counted since it started.
type objectTotals struct {
	PendingMs float64
	Instances int
}

// watchIdleObject leaves a watched Durable Object alone, and then changes it.
// Timers are not counted, but workerd makes a new instance only of an object
// that has had neither a request nor a timer for ten seconds.
func (l *lab) watchIdleObject(s *script) error {
	room, err := l.openWorkerRoom(s)
	if err != nil {
		return err
	}
	l.pause(settleTime)
	before, err := l.totals(room.server)
	if err != nil {
		return err
	}
	l.pause(idleWindow)
	after, err := l.totals(room.server)
	if err != nil {
		return err
	}
	if len(room.seen) > 0 {
		return errors.Join(errors.New("an idle board failed or changed"), (<-room.seen).err)
	}
	l.pause(12 * time.Second) // so that the first change finds the object hibernating
	room.cook, err = l.connect(room.server)
	if err != nil {
		return err
	}
	for range l.rounds {
		if err := room.change(l); err != nil {
			return err
		}
	}

	pending := 100 * (after.PendingMs - before.PendingMs) / millis(idleWindow)
	woken, slowest := after.Instances-before.Instances, slices.Max(room.slowest)
	l.table([][]string{
		{"An idle Durable Object", "Time with a request pending", "Hibernations", "Median to see a change", "Slowest"},
		{"3 boards and 3 listeners", figure(pending) + " %", strconv.Itoa(woken), room.typical.in("ms"), figure(slowest) + " ms"},
	})
	l.judge("workerd: a watched object's time with something pending", figure(pending)+" %", "at most 1 %, and it hibernates", pending <= 1 && woken > 0)
	l.atMost("workerd: slowest to see a change", slowest, 250, "ms")
	return nil
}

func (l *lab) openWorkerRoom(s *script) (room *diningRoom, err error) {
	room = &diningRoom{name: "workerd", dish: s.dishes[0], seen: make(chan sighting, idleWatchers*len(audiences))}
	room.server, err = l.workerd(s, "worker-idle.js")
	if err != nil {
		return nil, err
	}
	for _, kind := range slices.Repeat(audiences, idleWatchers) {
		c, err := l.connect(room.server)
		if err != nil {
			return nil, err
		}
		go kind.follow(room, c)
	}
	if _, err := room.awaitAll(time.Now()); err != nil {
		return nil, err
	}
	return room, nil
}

// totals uses a connection of its own, since workerd closes one that stays idle.
func (l *lab) totals(server *process) (objectTotals, error) {
	c, err := l.connect(server)
	if err != nil {
		return objectTotals{}, err
	}
	r, err := c.send(c.request(http.MethodGet, "/totals", nil, nil))
	if err != nil {
		return objectTotals{}, err
	}
	var totals objectTotals
	err = json.Unmarshal(r.body, &totals)
	return totals, err
}
