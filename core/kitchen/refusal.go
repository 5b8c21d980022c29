package kitchen

import (
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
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
)

func checkLength(what lang.Text, text string, limit int) error {
	if n := utf8.RuneCountInString(text); n > limit {
		return teach.Refuse(teach.CodeLimit, "%s tiene %d caracteres y el límite es %d.", "%s has %d characters, and the limit is %d.", what, n, limit)
	}
	return nil
}
