package play

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

const (
	// With the board's, a hold this long keeps an idle page under 5,000 requests a day.
	feedHold      = 60 * time.Second
	feedRetry     = time.Second
	feedBreak     = 50 * time.Millisecond // gathers a busy client's exchanges into batches
	feedIdleCheck = 250 * time.Millisecond
)

var errNoFeed = errors.New("the server has no traffic feed")

// feed is the page's place in a native server's list of its clients' exchanges.
type feed struct {
	probe string
	epoch string
	last  int64
	lost  int
}

// joinFeed starts showing other clients' exchanges, if the server lists them.
func (p *Playground) joinFeed(v *visit) {
	server := v.conn.Server
	ownWorker := p.onWorker && strings.HasPrefix(p.app.Folder(), server.Origin+"/")
	if v.watching || server.InTab() || !server.HasBoard() || ownWorker {
		return
	}
	f := p.feeds[server]
	if f == nil {
		f = &feed{probe: fmt.Sprintf("%016x", rand.Uint64())}
	}
	if _, err := p.readFeed(v, f, 0); errors.Is(err, errNoFeed) {
		return
	}
	p.feeds[server], v.conn.Probe, v.watching = f, f.probe, true
	p.app.Go(func() { p.watch(v, f) })
}

// watch holds no connection while the frames are out of sight, because a browser
// allows only six to a host and other tabs need them.
func (p *Playground) watch(v *visit, f *feed) {
	for unheld := 0; !v.conn.Closed(); {
		if p.app.Platform.Hidden() || p.app.Screen != screenID || v.conn.Trouble != nil {
			unheld = 0
			v.conn.Sleep(feedIdleCheck)
			continue
		}
		start := p.app.Platform.Uptime()
		moved, err := p.readFeed(v, f, feedHold)
		switch {
		case errors.Is(err, errNoFeed):
			v.watching, v.conn.Probe = false, ""
			return
		case err == nil && (moved || p.app.Platform.Uptime()-start > feedHold/4):
			unheld = 0
			v.conn.Sleep(feedBreak)
		default:
			v.conn.Sleep(min(feedRetry<<unheld, feedHold))
			unheld = min(unheld+1, 6)
		}
	}
}

func (p *Playground) readFeed(v *visit, f *feed, hold time.Duration) (moved bool, err error) {
	response, err := v.conn.Hold(wire.Request{Method: "GET", Path: fmt.Sprintf("api/trafico?tras=%d", f.last)}, hold)
	if err != nil || response.Status != 200 && response.Status != 404 {
		return false, errors.Join(err, errors.New("the feed did not answer"))
	}
	pause := v.conn.Breather()
	traffic, err := wire.DecodeTraffic(response.Body, f.probe, pause)
	if err != nil {
		return false, errNoFeed
	}
	if restarted := f.epoch != traffic.Epoch && f.last > 0; restarted {
		f.epoch, f.last = traffic.Epoch, 0
		return true, nil
	}
	moved = traffic.Last != f.last
	f.epoch, f.last, f.lost = traffic.Epoch, traffic.Last, f.lost+traffic.Lost
	for _, e := range traffic.Exchanges {
		v.conn.Record(e)
		pause()
	}
	if n := len(traffic.Exchanges); n > 0 && v == p.visit {
		p.follow(traffic.Exchanges[n-1])
		p.app.Redraw()
	}
	return moved, nil
}

// connectBar gives the command that connects a real host to what the page shows.
func (p *Playground) connectBar() g.Node {
	lead := text.T("Conecta Claude Code a esta cocina", "Connect Claude Code to this kitchen")
	command := "claude mcp add --transport http tizon " + wire.ShellQuote(p.conn.Server.MCP)
	if p.conn.HasToken() {
		command += " --header " + wire.TokenHeader
	}
	if p.conn.Server.InTab() {
		lead = text.T("Con Tizón instalado, mira en vivo las tramas de Claude Code", "With Tizón installed, watch Claude Code's frames live")
		command = "claude mcp add tizon -- tizon stdio --watch 127.0.0.1:3000"
	} else if p.watching {
		lead = text.T("Conecta Claude Code y sus tramas aparecerán aquí", "Connect Claude Code and its frames will show here")
	}
	return h.Div(h.Class("play-connect"), kit.Icon(kit.IconPlug), h.P(g.Text(lead)), h.Code(h.ID("connect-command"), g.Text(command)),
		kit.Button("quiet small", func() { p.copyText(command, text.T("Comando copiado.", "Command copied.")) },
			kit.Icon(kit.IconCopy), kit.T("Copiar", "Copy")))
}
