package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

type bodyLimitKey struct{}

func withBodyLimit(ctx context.Context, limit int64) context.Context {
	return context.WithValue(ctx, bodyLimitKey{}, limit)
}

func bodyLimit(r *http.Request) int64 {
	if limit, ok := r.Context().Value(bodyLimitKey{}).(int64); ok {
		return limit
	}
	return protocol.MaxMessageBytes
}

// readPastLimit stops one byte past the route's limit, which is enough to tell
// a body that is too large.
func readPastLimit(r *http.Request) ([]byte, error) {
	if r.Body == nil {
		return nil, nil
	}
	limit := bodyLimit(r)
	body, err := io.ReadAll(io.LimitReader(r.Body, limit+1))
	switch {
	case err == nil:
		return body, nil
	case r.ContentLength > limit:
		return nil, tooLarge(limit)
	}
	return nil, Errorf(http.StatusBadRequest, "cuerpo_incompleto",
		"El cuerpo de la petición no llegó completo a tiempo. Nada cambió: envíala de nuevo.",
		"The request's body did not all arrive in time. Nothing changed: send it again.")
}

// ReadBody returns a request's body. It refuses one past its route's limit with 413.
func ReadBody(r *http.Request) ([]byte, error) {
	body, err := readPastLimit(r)
	if limit := bodyLimit(r); int64(len(body)) > limit {
		return nil, tooLarge(limit)
	}
	return body, err
}

func tooLarge(limit int64) error {
	size := fmt.Sprintf("%d bytes", limit)
	switch {
	case limit%(1<<20) == 0:
		size = fmt.Sprintf("%d MiB", limit>>20)
	case limit%(1<<10) == 0:
		size = fmt.Sprintf("%d KiB", limit>>10)
	}
	return Errorf(http.StatusRequestEntityTooLarge, "cuerpo_demasiado_grande",
		"El cuerpo pasa del límite de %s. Nada cambió.", "The body is over the limit of %s. Nothing changed.", size)
}

// ReadJSON decodes the body into a struct, and leaves that alone when there is no body.
// It refuses an unknown field, so that a misspelt one is never dropped in silence.
// The example shows a refused caller what would have worked.
func ReadJSON(r *http.Request, into any, example string) error {
	body, err := ReadBody(r)
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	if err != nil || len(body) == 0 {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	var cause lang.Text
	switch err := decoder.Decode(into); {
	case !utf8.Valid(body):
		cause = lang.T("El cuerpo no está en UTF-8", "The body is not in UTF-8")
	case err != nil:
		cause = describeJSONError(err)
	case decoder.InputOffset() < int64(len(body)):
		cause = lang.T("Sobra texto después del JSON", "There is more text after the JSON")
	default:
		return nil
	}
	return Errorf(http.StatusBadRequest, "json_invalido", "%s. Ejemplo: %s", "%s. Example: %s", cause, example)
}

func describeJSONError(err error) lang.Text {
	if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return lang.F("No existe el campo %s", "There is no field %s", prose.Echo(strings.Trim(field, `"`)))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return lang.F("El cuerpo no es JSON válido, o está demasiado anidado, en el byte %d", "The body is not valid JSON, or is nested too deeply, at byte %d", syntax.Offset)
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return lang.T("El JSON está incompleto", "The JSON is incomplete")
	case mismatch.Field == "":
		return lang.T("El cuerpo debe ser un objeto JSON", "The body must be a JSON object")
	}
	return lang.F("El campo %s debe ser %s", "The field %s must be %s", mismatch.Field, describeType(mismatch.Type))
}

func describeType(t reflect.Type) lang.Text {
	switch t.Kind() {
	case reflect.String:
		return lang.T("un texto", "a string")
	case reflect.Bool:
		return lang.T("true o false", "true or false")
	case reflect.Slice, reflect.Array:
		return lang.T("una lista", "a list")
	case reflect.Struct, reflect.Map:
		// encoding/json names a list's field for a bad item in it.
		return lang.T("un objeto, o una lista de objetos", "an object, or a list of objects")
	case reflect.Float32, reflect.Float64:
		return lang.T("un número", "a number")
	}
	return lang.T("un número entero", "a whole number")
}

// WriteJSON answers with a value as one line of JSON.
func WriteJSON(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	WriteEncoded(w, status, append(body, '\n'))
	return nil
}

// WriteEncoded answers with JSON that has been encoded already.
func WriteEncoded(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // a caller that left needs no reply
}
