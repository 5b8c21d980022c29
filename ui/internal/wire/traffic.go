package wire

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
)

const maxLabelBytes = 80

// Traffic is one reply of a native server's feed of its clients' exchanges.
type Traffic struct {
	Epoch     string // changes when the server restarts
	Last      int64
	Lost      int // exchanges that left the server's buffer unread
	Exchanges []*Exchange
}

type trafficItem struct {
	Transport       string            `json:"transporte"`
	Client          string            `json:"cliente"`
	Started         time.Time         `json:"inicio"`
	Millis          float64           `json:"ms"`
	Request         string            `json:"peticion"`
	Response        string            `json:"respuesta"`
	Truncated       bool              `json:"recortado"`
	Status          int               `json:"estado"`
	RequestHeaders  map[string]string `json:"cabeceras_peticion"`
	ResponseHeaders map[string]string `json:"cabeceras_respuesta"`
	Before          int64             `json:"version_antes"`
	After           int64             `json:"version_despues"`
	Probe           string            `json:"sonda"`
}

// DecodeTraffic reads a reply of GET /api/trafico, leaving out the exchanges
// marked with probe. It calls pause between exchanges.
func DecodeTraffic(body, probe string, pause func()) (Traffic, error) {
	var reply struct {
		Epoch string            `json:"epoca"`
		Last  int64             `json:"ultimo"`
		Lost  int               `json:"perdidos"`
		Items []json.RawMessage `json:"intercambios"`
	}
	if json.Unmarshal([]byte(body), &reply) != nil || reply.Epoch == "" {
		return Traffic{}, errors.New("not a traffic feed")
	}
	t := Traffic{Epoch: reply.Epoch, Last: reply.Last, Lost: reply.Lost}
	for _, raw := range reply.Items {
		var item trafficItem
		if err := json.Unmarshal(raw, &item); err != nil {
			return Traffic{}, err
		}
		if item.Probe != probe {
			t.Exchanges = append(t.Exchanges, item.exchange())
		}
		pause()
	}
	return t, nil
}

func (item trafficItem) exchange() *Exchange {
	return &Exchange{
		Client: cmp.Or(Clip(item.label(), maxLabelBytes), "?"), Stdio: item.Transport == "stdio",
		Started: item.Started, Millis: item.Millis, Truncated: item.Truncated, Before: item.Before, After: item.After,
		Request:  Request{Method: "POST", Path: MCPPath, Headers: sorted(item.RequestHeaders), Body: item.Request},
		Response: Response{Status: item.Status, Headers: sorted(item.ResponseHeaders), Body: item.Response},
	}
}

// label is the client's name. One that gave none goes by the first token of its
// User-Agent.
func (item trafficItem) label() string {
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
