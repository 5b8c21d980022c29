// Command bare is the floor: net/http decodes a call and encodes its recorded
// answer, and checks nothing of the protocol. Usage: bare RECORDING.
package main

import (
	"encoding/json"
	"log"
	"net/http"
	"os"

	"github.com/tizon-mcp/tizon/dev/internal/bench/recording"
)

type request struct {
	ID     json.RawMessage
	Params struct {
		Name      string
		Arguments json.RawMessage
	}
}

type response struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  result          `json:"result"`
}

type result struct {
	Content []content `json:"content"`
}

type content struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

func main() {
	recorded, err := recording.Read(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(recording.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var in request
		if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		text := recorded.Answer(in.Params.Name, in.Params.Arguments)
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(response{"2.0", in.ID, result{[]content{{"text", text}}}}) // the caller reports a failure
	})))
}
