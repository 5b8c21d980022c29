package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/dev/internal/bench/recording"
)

func TestRatiosAreTakenWithinEachRound(t *testing.T) {
	// The medians alone would give 30/10.
	got := series{10, 30, 400}.over(series{5, 10, 400}).times()
	if want := "2.00× (1.00–3.00)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSummaryTellsMetFromMissed(t *testing.T) {
	var out bytes.Buffer
	r := report{out: &out}
	r.atMost("on the limit", 25, 25, "MB")
	r.within("past it", series{1.4, 1.6, 1.7}, 1.5)
	r.unmeasured("no peer", "it is missing", "at most 1×")
	r.summarize(time.Second)
	text := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{"met on the limit 25.0 MB", "MISSED past it 1.60×", "NOT MEASURED no peer", "1 of 3 met"} {
		if !strings.Contains(text, want) {
			t.Errorf("the summary lacks %q:\n%s", want, &out)
		}
	}
}

func TestEachRoundBeginsWithTheNextRival(t *testing.T) {
	var order []int
	err := (&lab{ctx: t.Context()}).takeTurns(3, 3, func(i int) error {
		order = append(order, i)
		return nil
	})
	if want := []int{0, 1, 2, 1, 2, 0, 2, 0, 1}; err != nil || !slices.Equal(order, want) {
		t.Errorf("got %v, %v; want %v", order, err, want)
	}
}

func TestPlayChecksEveryReply(t *testing.T) {
	const right = `{"result":{"content":[{"type":"text","text":"hola"}]}}`
	for name, second := range map[string]struct {
		status int
		body   string
		passes bool
	}{
		"the same":         {200, right, true},
		"as a stream":      {200, "event: message\ndata: " + right + "\n\n", true},
		"another text":     {200, strings.Replace(right, "hola", "adiós", 1), false},
		"a refusal":        {200, strings.Replace(right, `"content"`, `"isError":true,"content"`, 1), false},
		"a protocol error": {200, `{"error":{"code":-32602}}`, false},
		"nothing":          {202, "", false},
		"a failed status":  {500, right, false},
	} {
		t.Run(name, func(t *testing.T) {
			var answered atomic.Bool
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				if !answered.Swap(true) {
					fmt.Fprint(w, right)
					return
				}
				w.WriteHeader(second.status)
				fmt.Fprint(w, second.body)
			}))
			defer server.Close()
			c, err := dial(server.URL)
			if err != nil {
				t.Fatal(err)
			}
			defer c.Close()
			s := script{Recording: recording.Recording{Answers: map[string]string{reads[0].String(): "hola"}}}
			cues := s.cues(c, modern, reads[:1])
			if err := c.play(cues, new(series)); err != nil {
				t.Fatal(err)
			}
			if err := c.play(cues, new(series)); (err == nil) != second.passes {
				t.Errorf("the second reply gave %v", err)
			}
		})
	}
}

func TestPeersMustListTheSameTools(t *testing.T) {
	const a, b = `{"name":"a","inputSchema":{"properties":{"folio":{"type":"integer"}}}}`, `{"name":"b"}`
	s := script{Recording: recording.Recording{Tools: []byte("[" + a + "," + b + "]")}}
	for tools, passes := range map[string]bool{
		b + "," + a: true, a: false, "": false, strings.Replace(a, "integer", "string", 1) + "," + b: false,
	} {
		if err := s.checkTools([]byte(`{"result":{"tools":[` + tools + `]}}`)); (err == nil) != passes {
			t.Errorf("[%s] gave %v", tools, err)
		}
	}
}

func TestRestaurantsDifferOnlyInHistory(t *testing.T) {
	for _, tickets := range []int{2 * ticketsPerDay, 1000} {
		k, err := restaurant{dishes: 80, tickets: tickets, open: inProgress}.live(t.Context(), kitchen.NewMemoryJournal())
		if err != nil {
			t.Fatal(err)
		}
		v, err := k.View(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if closed := v.Summary.Delivered + v.Summary.Cancelled; closed != ticketsPerDay || len(v.Open) != inProgress || v.Dishes[0].ID != firstDish {
			t.Errorf("%d tickets: %d closed in the shift, %d open, first dish %s", tickets, closed, len(v.Open), v.Dishes[0].ID)
		}
	}
	if days := frozen.Sub(orderedAt(100_000-1)) / (24 * time.Hour); days != 364 {
		t.Errorf("100,000 tickets began %d whole days ago, want 364", days)
	}
}

func TestRepliesShareTheSlowLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := behindSlowLink(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write(make([]byte, linkBytesPerSecond)) // its length is checked below
		}))
		started := time.Now()
		var replies sync.WaitGroup
		for range 2 {
			replies.Go(func() {
				w := httptest.NewRecorder()
				link.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/", nil))
				if w.Body.Len() != linkBytesPerSecond {
					t.Errorf("%d bytes arrived", w.Body.Len())
				}
			})
		}
		replies.Wait()
		if took := time.Since(started); took <= 2*time.Second || took > 2*time.Second+linkRoundTrip {
			t.Errorf("two replies of a second each took %s", took)
		}
	})
}
