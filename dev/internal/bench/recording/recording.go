// Package recording carries Tizón's tools and answers to the peers, which
// play them back: they pay for the protocol, and for no kitchen.
package recording

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
)

// A Recording is what Tizón said.
type Recording struct {
	Tools   json.RawMessage   `json:"tools"`   // as in tools/list
	Answers map[string]string `json:"answers"` // by the tool's name, a space, and its arguments as sent
}

// Read loads the recording in the file that $RECORDING names.
func Read() (r Recording, err error) {
	data, err := os.ReadFile(os.Getenv("RECORDING"))
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	return r, err
}

// Answer returns the text for a call, or "" for one that was not recorded.
func (r Recording) Answer(tool string, arguments []byte) string {
	return r.Answers[tool+" "+string(arguments)]
}

// Serve answers on a free loopback port, which it announces as tizon does.
func Serve(handler http.Handler) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "url=http://%s\n", listener.Addr())
	return http.Serve(listener, handler)
}
