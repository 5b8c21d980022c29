package serve

import (
	"net"
	"net/http"
	"sync"
)

// unusedConns are connections that have sent no request yet. Browsers open
// some in advance, and http.Server.Shutdown would wait five seconds for them.
type unusedConns struct{ conns sync.Map }

func trackUnused(server *http.Server) *unusedConns {
	u := new(unusedConns)
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			u.conns.Store(conn, nil)
		case http.StateIdle:
		default:
			u.conns.Delete(conn)
		}
	}
	return u
}

func (u *unusedConns) close() {
	for conn := range u.conns.Range {
		_ = conn.(net.Conn).Close() // it may have closed by itself
	}
}
