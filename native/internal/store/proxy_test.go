//go:build e2e

package store

import (
	"bytes"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A proxy stands between a store and its server, to play a faulty network.
type proxy struct {
	url string
	// frozen holds every byte back.
	frozen atomic.Bool
	// losingCommit delivers the next COMMIT and closes the connection instead of passing on its answer.
	losingCommit atomic.Bool
}

func newProxy(t *testing.T, db, server string) *proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.NoError(t, err)
	p := &proxy{url: strings.Replace(db, server, listener.Addr().String(), 1)}
	t.Cleanup(func() {
		p.frozen.Store(false)
		listener.Close()
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", server)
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

func (p *proxy) relay(from, to net.Conn) {
	defer to.Close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		for p.frozen.Load() {
			time.Sleep(5 * time.Millisecond)
		}
		// The server's answer to a commit is the message C, 11 bytes long.
		if err != nil || bytes.Contains(buffer[:n], []byte("C\x00\x00\x00\x0bCOMMIT")) && p.losingCommit.Swap(false) {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
