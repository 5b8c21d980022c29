package restaurant

import (
	"reflect"
	"testing"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
)

func TestAnEffectIsWhatTheServerSaid(t *testing.T) {
	tool := func(effect string) string { return `{"result":{"_meta":{"tizon/efecto":` + effect + `}}}` }
	for body, want := range map[string]*wire.Effect{
		tool(`{"folio":104,"de":"preparando","a":"lista"}`): {Folio: 104, From: wire.Preparing, To: wire.Ready},
		tool(`{}`):              {},
		tool(`null`):            nil,
		tool(`{"folio":"104"}`): nil,
		`{"result":{"content":[{"text":"Comanda #104: preparando → lista."}]}}`: nil,
		`{"folio":7}`: nil,
	} {
		if got := effectIn(frames.MCPPath, frames.Response{Status: 200, Body: body}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", body, got, want)
		}
	}
	for _, want := range []wire.Effect{{}, {Folio: 7, To: wire.Received}, {Dish: "寿司", To: wire.SoldOut}} {
		route := frames.Response{Status: 200, Body: `{"folio":7}`, Headers: frames.Headers{{Name: "tizon-efecto", Value: want.Header()}}}
		if got := effectIn("api/comandas", route); got == nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("a route's effect is %+v, want %+v", got, want)
		}
	}
}

func effectIn(path string, response frames.Response) *wire.Effect {
	return EffectOf(&frames.Exchange{Request: frames.Request{Path: path}, Response: response, Answer: response.Answer()})
}
