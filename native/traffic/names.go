package traffic

import (
	"cmp"
	"encoding/json"
	"strings"
)

// clientNames labels the exchanges of legacy clients, which give their name
// only in initialize. It goes by connection, then by User-Agent, so it is a
// good guess for a person to read and nothing more.
type clientNames map[string]string

// nameOf learns the name in an initialize, and returns the one known for e.
func (n *clientNames) nameOf(e *exchange) string {
	if strings.Contains(e.Request, `"initialize"`) {
		if name := clientName(e.Request); name != "" {
			if *n == nil || len(*n) >= capacity {
				*n = clientNames{}
			}
			(*n)[e.peer], (*n)[e.fallbackName] = name, name
		}
	}
	return cmp.Or((*n)[e.peer], (*n)[e.fallbackName])
}

// clientName returns the name that a request carries, in either era, if any.
func clientName(request string) string {
	type info struct{ Name string }
	var message struct {
		Params struct {
			ClientInfo info
			Meta       struct {
				ClientInfo info `json:"io.modelcontextprotocol/clientInfo"`
			} `json:"_meta"`
		}
	}
	_ = json.Unmarshal([]byte(request), &message) // a malformed request has no name
	name := cmp.Or(message.Params.Meta.ClientInfo.Name, message.Params.ClientInfo.Name)
	return strings.ToValidUTF8(name[:min(len(name), maxLabel)], "")
}
