package serve

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/rpc"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/native/hold"
)

// A subscriber to the board has read its stream's first event, or its refusal.
type subscriber struct {
	net.Conn
	status int
	body   *bufio.Reader
}

func (l pipeListener) subscribe(headers ...string) subscriber {
	message := testkit.Listen(wire.BoardURI)
	conn := l.send(fmt.Sprintf("POST /api/mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"+
		"Mcp-Protocol-Version: 2026-07-28\r\nMcp-Method: subscriptions/listen\r\nContent-Length: %d\r\n%s\r\n%s", len(message), strings.Join(headers, ""), message))
	response := testkit.Must(http.ReadResponse(bufio.NewReader(conn), nil))
	s := subscriber{conn, response.StatusCode, bufio.NewReader(response.Body)}
	s.event()
	return s
}

// event returns the next event or comment, or what is left at the end.
func (s subscriber) event() (text string) {
	for !strings.HasSuffix(text, "\n\n") {
		line, err := s.body.ReadString('\n')
		text += line
		if err != nil {
			break
		}
	}
	return text
}

func TestAStreamOutlivesTheTimeoutsHearsOtherProcessesAndEndsWell(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, journal := newServer(t)
		l, stop := start(t, s)
		listener := l.subscribe()
		for range 2 * idleTimeout / keepAlive {
			if event := listener.event(); event != ":\n\n" {
				t.Fatalf("a quiet stream carried %q", event)
			}
		}

		began, otherProcess := time.Now(), testkit.Must(kitchen.Open(t.Context(), journal, kitchen.Options{}))
		testkit.Must(otherProcess.Advance(t.Context(), kitchen.Selection{Folio: 104}))
		testkit.Says(t, listener.event(), "resources/updated", wire.BoardURI)
		if took := time.Since(began); took > hold.PollEvery {
			t.Errorf("another process's write took %v", took)
		}

		feed := testkit.Decode[protocol.Traffic](t, string(testkit.Must(io.ReadAll(l.get("/api/trafico", "").Body)))).Exchanges
		if len(feed) != 2 || feed[1].Stream != feed[0].Number || feed[1].Client != "test" || !strings.Contains(feed[1].Reply, "resources/updated") {
			t.Errorf("the traffic is %+v", feed)
		}

		rest := make(chan []byte, 1)
		go func() { rest <- testkit.Must(io.ReadAll(listener.body)) }()
		stop()
		testkit.Says(t, string(<-rest), `"id":"oigo","result"`)
	})
}

func TestDeafListenersLoseTheirPlacesAndHoldUpNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k, _ := demoKitchen(t)
		l, stop := start(t, serverOf(k))
		wantStatus := func(when string, want int) {
			synctest.Wait()
			listener := l.subscribe()
			if listener.status != want {
				t.Fatalf("%s: status %d, want %d", when, listener.status, want)
			}
		}
		first := l.subscribe()
		for range rpc.MaxStreams - 1 {
			l.subscribe()
		}
		wantStatus("past the limit", http.StatusTooManyRequests)
		testkit.NoError(t, first.Close())
		wantStatus("after one left", http.StatusOK)

		testkit.Must(k.Advance(t.Context(), kitchen.Selection{Folio: 104}))
		wantStatus("while nobody reads a notification", http.StatusTooManyRequests)
		time.Sleep(replyTimeout)
		wantStatus("after their time to read it", http.StatusOK)

		testkit.Must(k.Advance(t.Context(), kitchen.Selection{Folio: 104}))
		synctest.Wait()
		began := time.Now()
		stop()
		if took := time.Since(began); took >= shutdownTimeout/2 {
			t.Errorf("stopping took %v", took)
		}
	})
}

func TestRevokingAKeyInAnotherProcessEndsWhatItHolds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, journal := newServer(t)
		s.Access.Token = "brasa-de-mezquite-y-encino"
		l, stop := start(t, s)
		defer stop()
		const asked = `{"nombre":"Oficina","rol":"dueno"}`
		issued := l.send(fmt.Sprintf("POST /api/llaves HTTP/1.0\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s", s.Access.Token, len(asked), asked))
		_, body, _ := strings.Cut(string(testkit.Must(io.ReadAll(issued))), "\r\n\r\n")
		key := testkit.Decode[protocol.Key](t, body)
		bearer := "Authorization: Bearer " + key.Secret + "\r\n"

		listener, seen := l.subscribe(bearer), l.get("/api/tablero", bearer).Header.Get("ETag")
		statuses := make(chan int)
		for _, path := range []string{"/api/tablero", "/api/trafico?tras=1"} {
			go func() { statuses <- l.get(path, bearer+"Prefer: wait=20\r\nIf-None-Match: "+seen+"\r\n").StatusCode }()
		}
		synctest.Wait()

		began, otherProcess := time.Now(), testkit.Must(kitchen.Open(t.Context(), journal, kitchen.Options{}))
		testkit.NoError(t, otherProcess.Keys.RevokeKey(t.Context(), key.ID))
		testkit.Must(otherProcess.Advance(t.Context(), kitchen.Selection{Folio: 104}))
		if rest := string(testkit.Must(io.ReadAll(listener.body))); !strings.Contains(rest, `"result"`) || strings.Contains(rest, "updated") {
			t.Errorf("the stream went on with %q", rest)
		}
		// The end of the stream is traffic, and so wakes the feed.
		if board, feed := <-statuses, <-statuses; board != http.StatusUnauthorized || feed != http.StatusUnauthorized || time.Since(began) > hold.PollEvery {
			t.Errorf("the held requests got %d and %d, after %v", board, feed, time.Since(began))
		}
	})
}
