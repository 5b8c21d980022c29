package kitchen

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// The kitchen's own kinds of refusal.
const (
	CodeUnknownFolio    teach.Code = "folio_desconocido"
	CodeUnknownLine     teach.Code = "linea_desconocida"
	CodeUnknownDish     teach.Code = "platillo_desconocido"
	CodeUnknownStation  teach.Code = "estacion_desconocida"
	CodeUnknownCategory teach.Code = "categoria_desconocida"
	CodeSoldOut         teach.Code = "platillo_agotado"
	CodeClosed          teach.Code = "comanda_cerrada"
	CodeStale           teach.Code = "estado_distinto"
	CodeFirstState      teach.Code = "sin_estado_anterior"
	CodeKeyReused       teach.Code = "clave_reutilizada"
	CodeKitchenFull     teach.Code = "cocina_llena"
	CodeDishExists      teach.Code = "platillo_repetido"
	CodeMenuChanged     teach.Code = wire.MenuChangedCode
	CodeNotEmpty        teach.Code = "cocina_no_vacia"
	CodeRestoring       teach.Code = "restauracion_incompleta"
	CodeUnknownKey      teach.Code = "llave_desconocida"
	CodeDeadKey         teach.Code = protocol.NoCredentialCode
	CodeBadBackup       teach.Code = "diario_invalido"
)

func refuse(code teach.Code, format string, args ...any) error {
	return &teach.Refusal{Code: code, Detail: lang.Same(fmt.Sprintf(format, args...))}
}

func checkLength(what, text string, limit int) error {
	if n := utf8.RuneCountInString(text); n > limit {
		return refuse(teach.CodeLimit, "%s tiene %d caracteres y el límite es %d.", what, n, limit)
	}
	return nil
}

// Explain says what a failure that is not a Refusal means for the
// caller. It keeps back the details, which may name files or hosts.
func Explain(failure error) lang.Text {
	switch {
	case errors.Is(failure, ErrUnconfirmed):
		return lang.Same("El almacén de la cocina no confirmó el cambio, así que no lo des por hecho. Consulta el estado antes de reintentar.")
	case errors.Is(failure, ErrUnreadable):
		return lang.Same("El diario de la cocina está dañado o es de una versión más nueva de Tizón. Nada cambió. Avisa a quien lo administra.")
	default:
		return lang.Same("El almacén de la cocina no está disponible. Nada cambió. Reintenta en unos segundos y, si sigue igual, avisa a quien lo administra.")
	}
}
