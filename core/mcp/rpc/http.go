package rpc

// Streamable HTTP adds only headers and status codes to the dispatcher.

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/internal/lang"
)

// HTTPRequest returns the Request in a POST. The caller has read its body,
// stopping one byte past MaxMessageBytes.
func HTTPRequest(r *http.Request, body []byte) Request {
	if len(body) <= MaxMessageBytes {
		body = bytes.TrimPrefix(body, []byte("\uFEFF"))
	}
	return Request{Message: body, Version: r.Header.Get(mcp.HeaderProtocolVersion), HTTP: r}
}

// ContentType returns the media type of the reply's HTTP body, if it has one.
func (r Reply) ContentType() string {
	switch {
	case r.Stream != nil:
		return "text/event-stream"
	case r.Message != nil:
		return "application/json"
	}
	return ""
}

// WriteHTTP writes the reply. If it opens a stream, the caller goes on with WriteEvent.
func (r Reply) WriteHTTP(w http.ResponseWriter) {
	if r.Message != nil {
		w.Header().Set("Content-Type", r.ContentType())
	}
	if r.Stream != nil {
		w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the events back
	}
	w.WriteHeader(r.Status)
	switch {
	case r.Stream != nil:
		WriteEvent(w, r.Message)
	case r.Message != nil:
		_, _ = w.Write(append(r.Message, '\n')) // a caller that left needs no reply
	}
}

// WriteEvent writes one message of a stream, as a server-sent event.
func WriteEvent(w io.Writer, message []byte) {
	fmt.Fprintf(w, "event: message\ndata: %s\n\n", message)
}

func isJSON(header http.Header) bool {
	mediaType, _, err := mime.ParseMediaType(header.Get("Content-Type"))
	return err == nil && mediaType == "application/json"
}

// checkHeaders refuses a 2026-07-28 message that disagrees with its headers, since a
// proxy may have routed or allowed it by those alone.
func checkHeaders(l lang.Language, header http.Header, m message) *Problem {
	version, declared := header.Get(mcp.HeaderProtocolVersion), m.Params.Meta.Version
	switch {
	case version == "":
		return Problemf(l, mcp.HEADER_MISMATCH, "Falta la cabecera %s, con la misma versión que _meta.",
			"The header %s is missing. It must have the same version as _meta.", mcp.HeaderProtocolVersion)
	case declared == "":
		return Problemf(l, mcp.INVALID_PARAMS, "Falta %s en params._meta, con la misma versión que la cabecera.",
			"params._meta lacks %s. It must have the same version as the header.", mcp.MetaKeyProtocolVersion)
	case version != declared:
		return Problemf(l, mcp.HEADER_MISMATCH, "La cabecera %s y %s deben decir la misma versión.",
			"The header %s and %s must give the same version.", mcp.HeaderProtocolVersion, mcp.MetaKeyProtocolVersion)
	case m.ID == nil, isUnknown(version):
		return nil
	}
	name := m.Params.Name
	if m.method() == mcp.MethodResourcesRead {
		name = m.Params.URI
	}
	if err := mcp.ValidateStandardHeadersFunc(header.Get, version, m.method(), func() (string, bool) { return name, true }); err != nil {
		return &Problem{Code: mcp.HEADER_MISMATCH, Message: err.Error()}
	}
	return nil
}

// statusOf returns the HTTP status of an error in answer to m. From 2026-07-28
// it tells the error's kind, so that a proxy need not read the body.
func (m message) statusOf(code int) int {
	switch {
	case !mcp.IsModernProtocol(m.Params.Meta.Version), code == mcp.INTERNAL_ERROR:
		return http.StatusOK
	case code == mcp.METHOD_NOT_FOUND:
		return http.StatusNotFound
	}
	return http.StatusBadRequest
}
