package web

import (
	"encoding/json"
	"net/http"
	"slices"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

// A Problem is an error that knows its HTTP status. The caller receives it as a
// protocol.Problem, with the detail in their language.
type Problem struct {
	Status int
	Code   teach.Code
	Detail lang.Text // what was wrong, and what to do

	Role protocol.Role // the one that was needed, when the caller's is too small
	More any           // a value whose JSON members are sent beside the others
}

func (p *Problem) Error() string { return p.Detail.EN }

// Errorf returns a problem whose detail is a format in each language, as in lang.F.
func Errorf(status int, code teach.Code, es, en string, args ...any) *Problem {
	return &Problem{Status: status, Code: code, Detail: lang.F(es, en, args...)}
}

// Refused gives a refusal an HTTP status.
func Refused(status int, refusal *teach.Refusal) *Problem {
	return &Problem{Status: status, Code: refusal.Code, Detail: refusal.Detail}
}

// The problems that hosts and the guard answer with too.
var (
	ErrInternal = Errorf(http.StatusInternalServerError, "fallo_interno",
		"El servidor tuvo un fallo interno. Consulta el estado antes de reintentar.",
		"The server had an internal failure. Check the state before you try again.")
	ErrNoCredential = Errorf(http.StatusUnauthorized, protocol.NoCredentialCode,
		"Falta el token o la llave de este servidor, o no es válido. Envíalo en la cabecera Authorization: Bearer TOKEN.",
		"This server's token or key is missing, or is not valid. Send it in the header Authorization: Bearer TOKEN.")
	ErrNoToken = Errorf(http.StatusConflict, protocol.NoTokenCode,
		"Este servidor no tiene token, así que no pide llaves. Para usarlas, inícialo con TIZON_TOKEN.",
		"This server has no token, so it asks for no keys. To use them, start it with TIZON_TOKEN.")
)

// Challenge is the WWW-Authenticate of a 401. The guard may add parameters to it.
const Challenge = `Bearer realm="tizon"`

// WriteProblem answers with application/problem+json, in the request's Language.
func WriteProblem(w http.ResponseWriter, r *http.Request, p *Problem) {
	if p.Status == http.StatusUnauthorized && w.Header().Get("WWW-Authenticate") == "" {
		w.Header().Set("WWW-Authenticate", Challenge)
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(p.Status)
	body, _ := json.Marshal(protocol.Problem{ // our own values, which always encode
		Type: "about:blank", Title: http.StatusText(p.Status), Status: p.Status, Code: string(p.Code), Detail: p.Detail.In(Language(r)), Role: p.Role,
	})
	if more, _ := json.Marshal(p.More); p.More != nil && string(more) != "{}" {
		body = slices.Concat(body[:len(body)-1], []byte(","), more[1:])
	}
	_, _ = w.Write(append(body, '\n')) // a caller that left needs no reply
}
