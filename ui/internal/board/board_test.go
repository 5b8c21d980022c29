package board

import (
	"testing"
	"time"
)

const reading = `{"version":42,"ahora":"2026-11-01T06:05:00Z","later":{"x":[1]},
	"comandas":[{"folio":104,"mesa":"7","estado":"preparando","creada":"2026-11-01T05:55:00Z","limite_min":10,"lineas":[{"platillo":"a","cantidad":2}]}],
	"recientes":[{"folio":99,"estado":"entregada","creada":"2026-11-01T04:00:00Z","cerrada":"2026-11-01T04:30:59Z","limite_min":10}],
	"carta":[{"id":"a","disponible":true},{"id":"b"}],"resumen":{"entregadas":9}}`

func TestDecodePausesBetweenItemsAndIgnoresUnknownFields(t *testing.T) {
	pauses := 0
	b, err := Decode(reading, func() { pauses++ })
	if err != nil {
		t.Fatal(err)
	}
	if dish, _ := b.Dish("a"); b.Version != 42 || b.Summary.Delivered != 9 || b.Open[0].Lines[0].Quantity != 2 || !dish.Available {
		t.Errorf("got %+v", b)
	}
	if pauses != 3 {
		t.Errorf("paused %d times for one ticket and two dishes", pauses)
	}
}

func TestDecodeRefusesWhatIsNoBoard(t *testing.T) {
	for _, data := range []string{"", "<html>", "[]", "{}", `{"ahora":"2026-11-01T06:05:00Z","comandas":{}}`, reading[:len(reading)-1]} {
		if _, err := Decode(data, func() {}); err == nil {
			t.Errorf("%.40q was taken for a board", data)
		}
	}
}

func TestATicketAgesOnlyWhileOpen(t *testing.T) {
	b, err := Decode(reading, func() {})
	if err != nil {
		t.Fatal(err)
	}
	open, _ := b.Ticket(104)
	if open.Waited(b.Now) != 10 || open.Late(b.Now) || !open.Late(b.Now.Add(time.Second)) {
		t.Errorf("at its limit: waited %d, late %v", open.Waited(b.Now), open.Late(b.Now))
	}
	if closed, _ := b.Ticket(99); closed.Waited(b.Now) != 30 || closed.Late(b.Now) {
		t.Errorf("closed: waited %d, late %v", closed.Waited(b.Now), closed.Late(b.Now))
	}
}
