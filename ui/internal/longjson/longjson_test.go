package longjson

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/tizon-mcp/tizon/internal/wire"
)

const reading = `{"version":42,"ahora":"2026-11-01T06:05:00Z","later":{"x":[1]},"reloj_fijo":true,"categorias":null,
	"comandas":[{"folio":104,"mesa":"7","lineas":[{"platillo":"a","cantidad":2}]}],
	"carta":[{"id":"a","disponible":true},{"id":"b"}],"resumen":{"entregadas":9}}`

func TestDecodeGivesWhatUnmarshalDoesAndPausesBetweenItems(t *testing.T) {
	var want wire.Board
	if err := json.Unmarshal([]byte(reading), &want); err != nil {
		t.Fatal(err)
	}
	pauses := 0
	got, err := Decode[wire.Board](reading, func() { pauses++ })
	if err != nil || !reflect.DeepEqual(got, &want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if pauses != 3 {
		t.Errorf("paused %d times for one ticket and two dishes", pauses)
	}
}

func TestDecodeRefusesAnotherShape(t *testing.T) {
	for _, data := range []string{"", "<html>", "[]", `{"comandas":{}}`, `{"carta":[1]}`, reading[:len(reading)-1]} {
		if got, err := Decode[wire.Board](data, func() {}); got != nil || err == nil {
			t.Errorf("%.40q was taken for a board", data)
		}
	}
}
