package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/rpc"
)

// MaxRestoreBytes bounds one part of a restore. Twice this nearly fills a
// Worker's 128 MB.
const MaxRestoreBytes = 8 << 20

// BodyLimit returns the most bytes that a route takes. A host that reads the
// body itself stops one byte past it, and the handler then refuses it.
func BodyLimit(method, path string) int64 {
	switch method + " " + strings.TrimSuffix(path, "/") {
	case "PUT /api/carta", "POST /api/carta/previa":
		return menu.MaxBytes
	case "PUT /api/diario":
		return MaxRestoreBytes
	}
	return rpc.MaxMessageBytes
}

// readPast stops one byte past the limit, which is enough to tell a body that
// is too large.
func readPast(r *http.Request, limit int64) ([]byte, error) {
	if r.Body == nil {
		return nil, nil
	}
	var body bytes.Buffer
	body.Grow(int(min(max(r.ContentLength, 0), rpc.MaxMessageBytes)) + bytes.MinRead)
	if _, err := body.ReadFrom(io.LimitReader(r.Body, limit+1)); err != nil {
		if r.ContentLength > limit {
			return nil, tooLarge(limit)
		}
		return nil, newProblem(http.StatusBadRequest, "cuerpo_incompleto", "El cuerpo de la petición no llegó completo a tiempo. Nada cambió: envíala de nuevo.")
	}
	return body.Bytes(), nil
}

// readBody refuses a body past its route's limit.
func readBody(r *http.Request) ([]byte, error) {
	limit := BodyLimit(r.Method, r.URL.Path)
	body, err := readPast(r, limit)
	if err != nil || int64(len(body)) <= limit {
		return body, err
	}
	return nil, tooLarge(limit)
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
func readJSON(r *http.Request, into any, example string) error {
	body, err := readBody(r)
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF"))); err != nil || len(body) == 0 {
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
		return "No existe el campo " + kitchen.Echo(strings.Trim(field, `"`))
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
		reflect.Int: "un número entero", reflect.String: "un texto", reflect.Slice: "una lista", reflect.Struct: "una lista de objetos",
	}
	return "El campo " + mismatch.Field + " debe ser " + expected[mismatch.Type.Kind()]
}

func writeJSON(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // a caller that left needs no reply
	return nil
}
