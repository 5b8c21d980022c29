package access

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tizon-mcp/tizon/core/mcp/access/oauth"
	"github.com/tizon-mcp/tizon/core/mcp/web"
)

// A pace says how many requests may come at once, and how many a second after those.
type pace struct {
	burst     int
	perSecond rate.Limit
}

// These are far above real use, where a screen asks a few times a second.
var (
	requestRate = pace{1000, 100}    // of each key or grant
	renewalRate = pace{30, 1.0 / 60} // of each grant, since each renewal is stored
	fetchRate   = pace{50, 5}        // of clients' metadata, for everyone together

	// Past this, each wrong credential waits guessDelay for its 401. The count is
	// for all callers together: a right credential never waits, so nobody can be
	// locked out. That slows a client that loops, but not guesses sent in parallel.
	// What stops those is that only a strong token is ever tried beyond loopback.
	guessRate = pace{20, 0.2}
)

const (
	guessDelay    = time.Second
	guessLogEvery = 10 * time.Second
)

// A Throttle counts the requests that callers have lately made, and caches OAuth clients'
// documents. The zero value is ready to use.
type Throttle struct {
	requests, renewals, fetches, guesses limiters

	documents oauth.DocumentCache

	mu       sync.Mutex
	unlogged int // wrong credentials since the last line of the log
	loggedAt time.Time
}

// limiters holds a limiter for each id that has been busy lately.
type limiters struct {
	mu   sync.Mutex
	byID map[string]*rate.Limiter
}

func (l *limiters) allow(p pace, id string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byID[id] == nil {
		busy := map[string]*rate.Limiter{id: rate.NewLimiter(p.perSecond, p.burst)}
		for other, limiter := range l.byID {
			if limiter.Tokens() < float64(p.burst) {
				busy[other] = limiter
			}
		}
		l.byID = busy
	}
	return l.byID[id].Allow()
}

// limit refuses a request that goes past its pace.
func (v *visit) limit(l *limiters, p pace, id string) error {
	if l.allow(p, id) {
		return nil
	}
	seconds := max(1, int(1/p.perSecond))
	v.w.Header().Set("Retry-After", strconv.Itoa(seconds))
	return web.Errorf(http.StatusTooManyRequests, "demasiadas_peticiones",
		"Se admiten %d peticiones así seguidas, y después %.0f por minuto. Nada cambió. Repite en %d s.",
		"Up to %d such requests are allowed in a row, and then %.0f a minute. Nothing changed. Try again in %d s.", p.burst, float64(p.perSecond)*60, seconds)
}

// SlowGuess logs that a credential was wrong, but not its text. After many, it delays the reply.
func (v *visit) SlowGuess() {
	if count := v.Throttle.countGuess(); count > 0 {
		v.router.Log.Warn("wrong credential", "since_last_warning", count, "from", v.r.RemoteAddr, "server", v.Name)
	}
	if !v.Throttle.guesses.allow(guessRate, "") && v.Delay != nil {
		v.Delay(v.w, v.r, guessDelay)
	}
}

// countGuess counts one guess. Once every guessLogEvery it returns how many to log, and otherwise 0.
func (t *Throttle) countGuess() (due int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.unlogged++
	if time.Since(t.loggedAt) >= guessLogEvery {
		due, t.unlogged, t.loggedAt = t.unlogged, 0, time.Now()
	}
	return due
}
