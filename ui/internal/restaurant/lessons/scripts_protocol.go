package lessons

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/apphost"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/offer"
)

// patience is how long a lesson waits for something that the server sends unasked.
const patience = 10 * time.Second

func ticketURI(t wire.Ticket) string { return wire.TicketURIPrefix + strconv.Itoa(t.Folio) }

// read is a step that reads a resource.
func (r *run) read(name string, holds claim, uri string) {
	r.call(name, holds, "resources/read", frames.Object{member("uri", uri)})
}

func ticketIn(e *frames.Exchange) wire.Ticket {
	content, _ := offer.Content(e.Answer.Result)
	return decode[wire.Ticket]([]byte(content))
}

// offered finds an entry in the answer to a list, or returns the zero Offer.
func offered(list *frames.Exchange, id string) offer.Offer {
	for _, o := range offer.Read(list.Answer.Result) {
		if o.ID == id {
			return o
		}
	}
	return offer.Offer{}
}

func lists(id string) claim {
	return func(e *frames.Exchange) bool { return offered(e, id).ID == id }
}

func teachResource(r *run) {
	t := r.ticket(anyTicket)
	r.call("list", lists(wire.MenuURI), "resources/list", nil)
	r.call("templates", lists(wire.TicketURIPrefix+"{folio}"), "resources/templates/list", nil)
	r.read("read", func(e *frames.Exchange) bool { return ticketIn(e).Folio == t.Folio }, ticketURI(t))
}

func teachPrompt(r *run) {
	const briefing, argument = "repaso_de_estacion", "estacion"
	stations := r.board().Stations
	if len(stations) == 0 {
		r.Stop(unsuitableMenu)
		return
	}
	station := stations[len(stations)-1]
	prompt := offered(r.call("list", lists(briefing), "prompts/list", nil), briefing)

	method, params := prompt.Completion(argument, map[string]string{argument: protocol.Clip(station, 3)})
	r.call("complete", func(e *frames.Exchange) bool { return slices.Contains(offer.Completions(e.Answer.Result), station) }, method, params)

	method, params = prompt.Request(map[string]string{argument: station})
	r.call("get", succeeds, method, params)
}

func teachSubscription(r *run) {
	t, c := r.ticket(movesAsOne), r.client
	uri := ticketURI(t)
	silent, heard := context.WithCancel(c.Context())
	defer heard()
	var updated []string
	stream := r.step("listen", ends(frames.Pending), func() *frames.Exchange {
		return c.Listen(frames.Object{member("resourceSubscriptions", []string{uri, wire.MenuURI})}, func(m frames.Message) {
			if m.Method == "notifications/resources/updated" {
				updated = append(updated, m.URI)
				r.Platform.Go(heard)
			}
		})
	})
	defer c.Stop(stream)

	r.tool("bump", succeeds, advance, member("folio", t.Folio), member("desde", t.State))
	r.step("notified", func(*frames.Exchange) bool {
		return slices.Contains(updated, uri) && !slices.Contains(updated, wire.MenuURI)
	},
		func() *frames.Exchange {
			r.Platform.Sleep(silent, patience)
			return stream
		})
	r.read("read", func(e *frames.Exchange) bool { return succeeds(e) && ticketIn(e).State != t.State }, uri)
	r.ReturnTo(stream)
}

func teachInput(r *run) {
	const vague, field = "tacos", "platillo"
	c := r.client
	params := frames.ToolParams(mark, frames.Object{member(field, vague), member("disponible", false)})
	fitting := slices.DeleteFunc(slices.Clone(r.board().Menu), func(d wire.Dish) bool { return !strings.HasPrefix(d.ID, vague+"-") })
	if _, exact := r.board().Dish(vague); exact || len(fitting) < 2 {
		r.Stop(tooFewTacos)
		return
	}

	r.call("fallback", isRefused, "tools/call", params)
	asked := r.step("asked", func(e *frames.Exchange) bool { return len(e.Answer.Questions) == 1 },
		func() *frames.Exchange { return c.Call("tools/call", params, frames.Elicitation) })
	responses := r.Ask(asked)
	if !r.Going() {
		return
	}
	caption := "answered"
	if responses == nil {
		onSale := max(slices.IndexFunc(fitting, func(d wire.Dish) bool { return d.Available }), 0)
		caption, responses = "scripted", []frames.Member{asked.Answer.Questions[0].Accept(map[string]string{field: fitting[onSale].ID})}
	}
	retry := func() *frames.Exchange { return c.Retry(asked, responses...) }
	chosen := decode[struct{ Content map[string]string }]([]byte(protocol.JSON(responses[0].Value))).Content[field]
	switch d, found := r.board().Dish(chosen); {
	case !found:
		r.step("declined", changesNothing, retry)
	case !d.Available:
		r.step("already", changesNothing, retry)
	default:
		defer r.restockIfStopped(d, r.step(caption, leaves(wire.SoldOut), retry))
		r.tool("restocked", leaves(wire.Available), mark, restocking(d)...)
	}
	r.ReturnTo(asked)
}

func teachCaching(r *run) {
	type hints struct {
		TTL   int64  `json:"ttlMs"`
		Scope string `json:"cacheScope"`
	}
	says := func(want hints) claim {
		return func(e *frames.Exchange) bool { return decode[hints](e.Answer.Result) == want }
	}
	r.call("public", says(hints{time.Hour.Milliseconds(), "public"}), "resources/list", nil)
	r.read("private", says(hints{0, "private"}), wire.MenuURI)
}

func teachApp(r *run) {
	r.ticket(anyTicket)
	call := r.step("call", succeeds, func() *frames.Exchange {
		return r.client.Call("tools/call", frames.ToolParams("pedidos_activos", nil), apphost.Capability)
	})
	var host *apphost.Host
	r.step("read", succeeds, func() *frames.Exchange {
		var err error
		if host, err = r.Visit.OpenApp("ui://tizon/tablero", call); err != nil {
			r.Stop(noApp)
			return &frames.Exchange{}
		}
		if !r.Going() {
			host.Close()
		}
		return host.Read
	})
	r.step("greeted", succeeds, func() *frames.Exchange {
		if greeting := host.Greeting(); greeting != nil {
			return greeting
		}
		r.Stop(silentApp)
		return &frames.Exchange{}
	})
}
