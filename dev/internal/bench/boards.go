package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tizon-mcp/tizon/internal/wire"
)

const (
	openBoards = 500

	// idleWindow holds one renewal of every board's 25 s wait.
	idleWindow = 26 * time.Second

	// settleTime lets every board ask again. It is no multiple of the server's
	// polling period, so changes fall at different points of that.
	settleTime = 330 * time.Millisecond

	nearZeroCPU = 1 // per cent of a core
)

// A diningRoom is one server with its open boards or subscriptions, and the cook who changes it.
type diningRoom struct {
	name   string
	server *process
	cook   *conn
	dish   string
	seen   chan sighting // with room for one from each board

	typical, slowest series // ms from a change to a board, by change
}

// An audience is a way to follow a kitchen. It reports a sighting when it is
// ready, and one for each change.
type audience struct {
	name   string
	follow func(*diningRoom, *conn)
}

var audiences = []audience{{"boards", (*diningRoom).follow}, {"listeners", (*diningRoom).listen}}

// A sighting is one board learning of a new version, or failing.
type sighting struct {
	at  time.Time
	err error
}

func measureBoards(l *lab) error {
	for _, kind := range audiences {
		if err := measureAudience(l, kind); err != nil {
			return fmt.Errorf("%s: %w", kind.name, err)
		}
	}
	return nil
}

func measureAudience(l *lab, kind audience) error {
	engines, err := l.engines()
	if err != nil {
		return err
	}
	var rooms []*diningRoom
	for _, e := range append([]engine{{name: "memory"}}, engines...) {
		room, err := l.openRoom(e, kind)
		if err != nil {
			return fmt.Errorf("%s: %w", e.name, err)
		}
		rooms = append(rooms, room)
	}
	if err := l.takeTurns(l.rounds, len(rooms), func(i int) error { return rooms[i].change(l) }); err != nil {
		return err
	}
	idle, resident, err := l.idle(rooms)
	if err != nil {
		return err
	}
	rows := [][]string{{"500 " + kind.name, "Median", "Slowest of all", "Idle CPU", "Resident"}}
	for i, room := range rooms {
		slowest := slices.Max(room.slowest)
		rows = append(rows, []string{room.name, room.typical.in("ms"), figure(slowest) + " ms", figure(idle[i]) + " % of a core", figure(resident[i]) + " MB"})
		l.atMost("500 "+kind.name+", "+room.name+": slowest to see a change", slowest, 250, "ms")
		l.atMost("500 "+kind.name+", "+room.name+": idle CPU", idle[i], nearZeroCPU, "%")
	}
	l.table(rows)
	return nil
}

// openRoom serves the demo on the real clock, since the minutes move a board.
// With a database, the cook writes through a second process: the slow way.
func (l *lab) openRoom(e engine, kind audience) (room *diningRoom, err error) {
	room = &diningRoom{name: e.name, seen: make(chan sighting, openBoards)}
	args := []string{"serve", "--addr", "127.0.0.1:0", "--demo"}
	if e.create != nil {
		db, err := e.create()
		if err != nil {
			return nil, err
		}
		args = append(args, "--db", db)
	}
	if room.server, err = l.listen(l.tizon(args...)); err != nil {
		return nil, err
	}
	writer := room.server
	if e.create != nil {
		if writer, err = l.listen(l.tizon(args...)); err != nil {
			return nil, err
		}
	}
	if room.cook, err = l.connect(writer); err != nil {
		return nil, err
	}
	dishes, err := room.cook.availableDishes(1)
	if err != nil {
		return nil, err
	}
	room.dish = dishes[0]
	for range openBoards {
		c, err := l.connect(room.server)
		if err != nil {
			return nil, err
		}
		go kind.follow(room, c)
	}
	_, err = room.awaitAll(time.Now())
	return room, err
}

// follow does what a page does, until its connection is closed.
func (d *diningRoom) follow(c *conn) {
	var version []byte
	header := map[string]string{"Prefer": "wait=25"}
	for {
		r, err := c.send(c.request(http.MethodGet, "/api/tablero", header, nil))
		if err != nil {
			d.seen <- sighting{err: err}
			return
		}
		header["If-None-Match"] = r.etag
		// The version is the board's first member.
		if latest, _, _ := bytes.Cut(r.body, []byte(",")); r.status == http.StatusOK && !bytes.Equal(latest, version) {
			version = bytes.Clone(latest)
			d.seen <- sighting{at: time.Now()}
		}
	}
}

// listen subscribes to the menu, which the cook changes, and to the board.
func (d *diningRoom) listen(c *conn) {
	filter := map[string]any{"resourceSubscriptions": []string{wire.MenuURI, wire.BoardURI}}
	_, _ = c.Write(c.mcpRequest(modern, "subscriptions/listen", map[string]any{"notifications": filter})) // the read fails too
	response, err := http.ReadResponse(c.in, nil)
	if err != nil {
		d.seen <- sighting{err: err}
		return
	}
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		// The acknowledgement names the menu, and so does each of its notifications.
		if bytes.Contains(lines.Bytes(), []byte(wire.MenuURI)) {
			d.seen <- sighting{at: time.Now()}
		}
	}
	d.seen <- sighting{err: errors.Join(fmt.Errorf("a stream with status %s ended", response.Status), lines.Err())}
}

// awaitAll returns how many milliseconds after since each board saw a new version.
func (d *diningRoom) awaitAll(since time.Time) (delays series, err error) {
	giveUp := time.After(patience)
	for range cap(d.seen) {
		select {
		case s := <-d.seen:
			if s.err != nil {
				return nil, s.err
			}
			delays.add(millis(s.at.Sub(since)))
		case <-giveUp:
			return nil, fmt.Errorf("only %d boards saw the change", len(delays))
		}
	}
	return delays, nil
}

// change sells out a dish and brings it back, timing from before each is sent.
func (d *diningRoom) change(l *lab) error {
	for _, call := range toggle(d.dish) {
		l.pause(settleTime)
		sent := time.Now()
		if _, _, err := d.cook.ask(call); err != nil {
			return err
		}
		delays, err := d.awaitAll(sent)
		if err != nil {
			return fmt.Errorf("%s: %w", d.name, err)
		}
		d.typical.add(delays.median())
		d.slowest.add(slices.Max(delays))
	}
	return nil
}

// idle leaves all the rooms alone, and returns each server's share of a core in
// per cent and its megabytes.
func (l *lab) idle(rooms []*diningRoom) (cpu, resident series, err error) {
	l.pause(settleTime)
	before := make([]time.Duration, len(rooms))
	for i, room := range rooms {
		used, err := room.server.usage()
		if err != nil {
			return nil, nil, err
		}
		before[i] = used.CPU
	}
	l.pause(idleWindow)
	for i, room := range rooms {
		used, err := room.server.usage()
		if err != nil {
			return nil, nil, err
		}
		if len(room.seen) > 0 {
			return nil, nil, errors.Join(fmt.Errorf("%s: an idle board failed or changed", room.name), (<-room.seen).err)
		}
		cpu.add(100 * (used.CPU - before[i]).Seconds() / idleWindow.Seconds())
		resident.add(megabytes(used.Resident))
	}
	return cpu, resident, nil
}
