package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// MaxRestoreBytes bounds one part of a restore.
const MaxRestoreBytes = wire.MaxRestoreBytes

// A request is one that has been matched to its route.
type request struct {
	*http.Request
	bodyLimit int64
}

// readPastLimit stops one byte past the route's limit, which is enough to tell
// a body that is too large.
func (r request) readPastLimit() ([]byte, error) {
	if r.Body == nil {
		return nil, nil
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, r.bodyLimit+1))
	switch {
	case err == nil:
		return body, nil
	case r.ContentLength > r.bodyLimit:
		return nil, tooLarge(r.bodyLimit)
	}
	return nil, newProblem(http.StatusBadRequest, "cuerpo_incompleto", "El cuerpo de la petición no llegó completo a tiempo. Nada cambió: envíala de nuevo.")
}

// readBody refuses a body past its route's limit.
func (r request) readBody() ([]byte, error) {
	body, err := r.readPastLimit()
	if int64(len(body)) > r.bodyLimit {
		return nil, tooLarge(r.bodyLimit)
	}
	return body, err
}

func tooLarge(limit int64) error {
	size := fmt.Sprintf("%d KiB", limit>>10)
	if limit >= 1<<20 {
		size = fmt.Sprintf("%d MiB", limit>>20)
	}
	advice := ""
	if limit == MaxRestoreBytes {
		advice = " Envía el respaldo en partes, cortadas entre líneas, con ?continuar=1."
	}
	return newProblem(http.StatusRequestEntityTooLarge, "cuerpo_demasiado_grande", "El cuerpo pasa del límite de %s. Nada cambió.%s", size, advice)
}

// readJSON decodes the body into a struct, and leaves that alone when there is
// no body. It refuses an unknown field, because a misspelt "nota" may hold an
// allergy. The example shows the caller what would have worked.
func (r request) readJSON(into any, example string) error {
	body, err := r.readBody()
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	if err != nil || len(body) == 0 {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	var cause string
	switch err := decoder.Decode(into); {
	case !utf8.Valid(body):
		cause = "El cuerpo no está en UTF-8"
	case err != nil:
		cause = describeJSONError(err)
	case decoder.InputOffset() < int64(len(body)):
		cause = "Sobra texto después del JSON"
	default:
		return nil
	}
	return newProblem(http.StatusBadRequest, "json_invalido", "%s. Ejemplo: %s", cause, example)
}

func describeJSONError(err error) string {
	if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return "No existe el campo " + prose.Echo(strings.Trim(field, `"`))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("El cuerpo no es JSON válido, o está demasiado anidado, en el byte %d", syntax.Offset)
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return "El JSON está incompleto"
	case mismatch.Field == "":
		return "El cuerpo debe ser un objeto JSON"
	}
	expected := map[reflect.Kind]string{
		reflect.Int: "un número entero", reflect.Int64: "un número entero", reflect.String: "un texto", reflect.Bool: "true o false", reflect.Slice: "una lista", reflect.Struct: "una lista de objetos",
	}
	return "El campo " + mismatch.Field + " debe ser " + expected[mismatch.Type.Kind()]
}

func writeJSON(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	writeEncoded(w, status, append(body, '\n'))
	return nil
}

func writeEncoded(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // a caller that left needs no reply
}
