package frames

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

const maxLabelBytes = 80

// FromTraffic returns an entry of a native server's traffic feed as an exchange.
func FromTraffic(item protocol.TrafficExchange) *Exchange {
	return &Exchange{
		Client: cmp.Or(protocol.Clip(clientName(item), maxLabelBytes), "?"), Transport: Transport(item.Transport),
		Started: item.Started, Millis: item.Millis, Truncated: item.Clipped, After: item.After,
		Request:  Request{Method: "POST", Path: MCPPath, Headers: sorted(item.RequestHeaders), Body: item.Request},
		Response: Response{Status: item.Status, Headers: sorted(item.ReplyHeaders), Body: item.Reply},
	}
}

// clientName shortens the name of a client that gave none, which the server lists
// by its whole User-Agent, to the first word.
func clientName(item protocol.TrafficExchange) string {
	if item.Client != item.RequestHeaders["User-Agent"] {
		return item.Client
	}
	product, _, _ := strings.Cut(item.Client, " ")
	return product
}

func sorted(byName map[string]string) Headers {
	var headers Headers
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		headers = append(headers, Header{name, byName[name]})
	}
	return headers
}
