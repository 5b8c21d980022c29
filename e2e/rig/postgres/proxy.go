package postgres

import (
	"bytes"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A Proxy stands between a client and its server, to play a faulty network.
type Proxy struct {
	// URL reaches the database through the proxy.
	URL string
	// Frozen holds every byte back.
	Frozen atomic.Bool
	// DropCommit closes the connection instead of delivering the next COMMIT.
	DropCommit atomic.Bool
	// DropCommitAnswer delivers the next COMMIT and closes the connection instead of passing on its answer.
	DropCommitAnswer atomic.Bool
}

// Proxy returns a proxy to db, one of the server's databases, that lasts as long as the test.
func (s *Server) Proxy(t testing.TB, db string) *Proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.NoError(t, err)
	p := &Proxy{URL: strings.Replace(db, s.Addr, listener.Addr().String(), 1)}
	t.Cleanup(func() {
		p.Frozen.Store(false)
		listener.Close()
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", s.Addr)
			if err != nil {
				near.Close()
				continue
			}
			go p.relay(near, far)
			go p.relay(far, near)
		}
	}()
	return p
}

func (p *Proxy) relay(from, to net.Conn) {
	defer to.Close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		for p.Frozen.Load() {
			time.Sleep(5 * time.Millisecond)
		}
		// A commit is the message Q, 11 bytes long, and its answer is the message C.
		if err != nil ||
			bytes.Contains(buffer[:n], []byte("Q\x00\x00\x00\x0bCOMMIT")) && p.DropCommit.Swap(false) ||
			bytes.Contains(buffer[:n], []byte("C\x00\x00\x00\x0bCOMMIT")) && p.DropCommitAnswer.Swap(false) {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
