package main

import (
	"fmt"
	"net/http"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// measureBump weighs the board that follows a bump, with 30 open tickets and the 20
// closed ones that a board lists. Sizes do not vary, so it takes no rounds.
func measureBump(l *lab) error {
	rows := [][]string{{"One bump, 30 open tickets", "The plain board", "With gzip", "As the page asks"}}
	for _, dishes := range []int{50, 5000} {
		sizes, err := l.weighBump(restaurant{dishes: dishes, tickets: 100, open: 30})
		if err != nil {
			return err
		}
		row := []string{fmt.Sprint(dishes, " dishes")}
		for _, size := range sizes {
			row = append(row, figure(size)+" KB")
		}
		rows = append(rows, row)
		l.atMost("One bump to each screen, "+row[0], sizes[len(sizes)-1], 5, "KB")
	}
	l.table(rows)
	return nil
}

// weighBump returns the kilobytes of the body for each column of the table.
func (l *lab) weighBump(r restaurant) (sizes series, err error) {
	backup, err := l.backUp(r)
	if err != nil {
		return nil, err
	}
	db, err := l.restore(l.sqlite(), backup)
	if err != nil {
		return nil, err
	}
	server, err := l.serve("--db", db)
	if err != nil {
		return nil, err
	}
	c, err := l.connect(server)
	if err != nil {
		return nil, err
	}
	before, err := c.send(c.request(http.MethodGet, "/api/tablero", nil, nil))
	if err != nil {
		return nil, err
	}
	if _, _, err := c.ask(call{"avanzar_pedido", fmt.Sprintf(`{"folio":%d}`, r.tickets)}); err != nil {
		return nil, err
	}
	asThePage := map[string]string{"Accept-Encoding": "gzip", "If-None-Match": before.etag, wire.KnownHeader: before.known}
	for _, header := range []map[string]string{nil, {"Accept-Encoding": "gzip"}, asThePage} {
		after, err := c.send(c.request(http.MethodGet, "/api/tablero", header, nil))
		if err != nil {
			return nil, err
		}
		if after.status != http.StatusOK {
			return nil, fmt.Errorf("the board after a bump has status %d", after.status)
		}
		sizes.add(float64(len(after.body)) / 1e3)
	}
	return sizes, nil
}
