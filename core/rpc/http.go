package rpc

import (
	"bytes"
	"log/slog"
	"mime"
	"net/http"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

var streamable = sync.OnceValue(func() *server.StreamableHTTPServer {
	return server.NewStreamableHTTPServer(mcpServer(),
		server.WithStateLess(true),
		server.WithDisableStreaming(true),
		// It would log callers' mistakes, with their text, as its own errors.
		server.WithStreamableHTTPLogger(slog.New(slog.DiscardHandler)),
	)
})

// Post answers a Streamable HTTP POST. The caller has read its body, stopping
// one byte past MaxMessageBytes. The reply is never held open.
func (e Endpoint) Post(w http.ResponseWriter, r *http.Request, body []byte) {
	if len(body) <= MaxMessageBytes {
		body = bytes.TrimPrefix(body, []byte("\uFEFF"))
	}
	var envelope Envelope
	refused := envelope.screen(body)
	if refused == nil && !isJSON(r.Header.Get("Content-Type")) {
		refused = &refusal{http.StatusUnsupportedMediaType,
			envelope.errorReply(mcp.INVALID_REQUEST, "Envía el mensaje con la cabecera Content-Type: application/json.")}
	}
	if refused != nil {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(refused.status)
		_, _ = w.Write(append(refused.reply, '\n')) // a caller that left needs no reply
		return
	}

	// Even when stateless, mcp-go keeps requests apart by a session id that a
	// client offers, so two clients could collide on one.
	header := r.Header
	if header.Get(server.HeaderKeySessionID) != "" {
		header = header.Clone()
		header.Del(server.HeaderKeySessionID)
	}
	streamable().Handle(replyWriter{w, envelope.listens()}, &server.HTTPRequest{
		Method: http.MethodPost, URL: r.URL, Header: header, Body: body, Context: e.enter(r.Context()),
	})
}

func isJSON(contentType string) bool {
	if contentType == "application/json" {
		return true
	}
	mediaType, _, err := mime.ParseMediaType(contentType)
	return err == nil && mediaType == "application/json"
}

// A replyWriter lets mcp-go write an event stream only for a subscription, which
// ends at once and so needs no flushing.
type replyWriter struct {
	http.ResponseWriter
	stream bool
}

func (replyWriter) Flush()            {}
func (w replyWriter) CanStream() bool { return w.stream }
