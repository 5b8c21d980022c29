//go:build e2e

// Package worker tests the built Worker on local workerd.
package worker

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const (
	token  = "brasa-de-mezquite-y-encino"
	frozen = "2026-03-14T20:30:00Z"
	menu   = "nombre,categoria,precio\nArrachera,Cortes,385\nElote,Entradas,60\n"
)

// client adds the steps of a kitchen's service to rig.Client.
type client struct{ rig.Client }

func root(t *testing.T, s *rig.Server) client { return client{rig.NewClient(t, s.URL)} }

func kitchen(t *testing.T, s *rig.Server, id string) client {
	return client{rig.NewClient(t, s.URL+"/cocinas/"+id)}
}

func (c client) with(name, value string) client { return client{c.With(name, value)} }

func (c client) withToken() client { return client{c.WithToken(token)} }

type ticket struct {
	Folio int    `json:"folio"`
	Table string `json:"mesa"`
	State string `json:"estado"`
}

type board struct {
	Version  int64             `json:"version"`
	Demo     bool              `json:"demo"`
	Settings map[string]string `json:"ajustes"`
	Tickets  []ticket          `json:"comandas"`
	Dishes   []struct {
		ID string `json:"id"`
	} `json:"carta"`
}

func (b board) has(table string) bool {
	for _, t := range b.Tickets {
		if t.Table == table {
			return true
		}
	}
	return false
}

func (c client) board() board {
	c.T.Helper()
	return testkit.Decode[board](c.T, c.Want("GET", "/api/tablero", "", 200).Body)
}

func (c client) backup() string {
	c.T.Helper()
	return c.Want("GET", "/api/diario", "", 200).Body
}

func (c client) order(table string) ticket {
	c.T.Helper()
	return testkit.Decode[ticket](c.T, c.Want("POST", "/api/comandas", orderOf(table, 1, 1, ""), 201).Body)
}

func orderOf(table string, lines, quantity int, note string) string {
	line := fmt.Sprintf(`{"platillo":"arrachera","cantidad":%d,"nota":%q}`, quantity, note)
	return fmt.Sprintf(`{"mesa":%q,"lineas":[%s%s]}`, table, line, strings.Repeat(","+line, lines-1))
}

// heavyOrder takes some 120 KB of journal.
var heavyOrder = orderOf("banquete", 200, 1, strings.Repeat("x", 500))

// probe reaches the routes that worker/internal/probe adds for a kitchen.
func probe(t *testing.T, s *rig.Server, id string) client {
	return client{rig.NewClient(t, s.URL+"/probe/"+id)}
}

// waitFor waits until a probed kitchen counts n of something: "pending" requests, which it has
// received and not answered, or the sockets of "boards" or "streams".
func (c client) waitFor(n int, what string) {
	c.T.Helper()
	testkit.WaitUntil(c.T, fmt.Sprint("the kitchen counts ", n, " ", what), func() bool { return c.count(what) == n })
}

func (c client) count(what string) int {
	c.T.Helper()
	return testkit.Decode[int](c.T, c.Want("GET", "/"+what, "", 200).Body)
}

// sql runs statements in a probed kitchen's storage, and returns the last one's rows as JSON.
func (c client) sql(statements string) string {
	c.T.Helper()
	return c.Want("POST", "/sql", statements, 200).Body
}

// subtests runs checks that share one Worker, since each takes seconds to start.
type subtests []struct {
	name string
	run  func(*testing.T, *rig.Server)
}

func (list subtests) on(t *testing.T, s *rig.Server) {
	for _, test := range list {
		t.Run(test.name, func(t *testing.T) { test.run(t, s) })
	}
}
