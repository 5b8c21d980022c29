package kitchen

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/internal/wire"
)

// A Code names a kind of refusal. Codes are stable: programs switch on them.
type Code string

// The kinds of refusal.
const (
	CodeInvalid         Code = "dato_invalido"
	CodeLimit           Code = "limite_excedido"
	CodeUnknownFolio    Code = "folio_desconocido"
	CodeUnknownLine     Code = "linea_desconocida"
	CodeUnknownDish     Code = "platillo_desconocido"
	CodeUnknownStation  Code = "estacion_desconocida"
	CodeUnknownCategory Code = "categoria_desconocida"
	CodeSoldOut         Code = "platillo_agotado"
	CodeClosed          Code = "comanda_cerrada"
	CodeStale           Code = "estado_distinto"
	CodeFirstState      Code = "sin_estado_anterior"
	CodeKeyReused       Code = "clave_reutilizada"
	CodeKitchenFull     Code = "cocina_llena"
	CodeDishExists      Code = "platillo_repetido"
	CodeMenuChanged     Code = wire.MenuChangedCode
	CodeNotEmpty        Code = "cocina_no_vacia"
	CodeRestoring       Code = "restauracion_incompleta"
	CodeUnknownKey      Code = "llave_desconocida"
	CodeDeadKey         Code = wire.NoCredentialCode
	CodeBadBackup       Code = "diario_invalido"
)

// A Refusal is the caller's mistake, or a rule's answer. Nothing has changed.
type Refusal struct {
	Code Code

	// Detail is one line of Spanish for the caller: what is wrong, and the
	// valid choices where there are any.
	Detail string
}

func (r *Refusal) Error() string { return r.Detail }

func refuse(code Code, format string, args ...any) error {
	return &Refusal{Code: code, Detail: fmt.Sprintf(format, args...)}
}

func checkLength(what, text string, limit int) error {
	if n := utf8.RuneCountInString(text); n > limit {
		return refuse(CodeLimit, "%s tiene %d caracteres y el límite es %d.", what, n, limit)
	}
	return nil
}

// Explain says in Spanish what a failure that is not a Refusal means for the
// caller. It keeps back the details, which may name files or hosts.
func Explain(failure error) string {
	switch {
	case errors.Is(failure, ErrUnconfirmed):
		return "El almacén de la cocina no confirmó el cambio, así que no lo des por hecho. Consulta el estado antes de reintentar."
	case errors.Is(failure, ErrUnreadable):
		return "El diario de la cocina está dañado o es de una versión más nueva de Tizón. Nada cambió. Avisa a quien lo administra."
	default:
		return "El almacén de la cocina no está disponible. Nada cambió. Reintenta en unos segundos y, si sigue igual, avisa a quien lo administra."
	}
}
