package play

import (
	"errors"
	"strconv"
	"time"

	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/board"
	"github.com/tizon-mcp/tizon/ui/internal/text"
	"github.com/tizon-mcp/tizon/ui/internal/wire"
)

const (
	rushJob      = "rush"
	rushOrders   = 12
	rushInterval = 600 * time.Millisecond
)

type order struct {
	Table string      `json:"mesa"`
	Lines []orderLine `json:"lineas"`
}

type orderLine struct {
	Dish     string `json:"platillo"`
	Quantity int    `json:"cantidad"`
	Note     string `json:"nota,omitempty"`
}

// rushOrder is the nth order of a rush. The same menu always gives the same orders.
func rushOrder(n int, b *board.Board) (wire.Request, error) {
	dishes := availableDishes(b)
	if len(dishes) == 0 {
		return wire.Request{}, errNoDishes()
	}
	notes := []string{"", "sin cebolla", "", "", "alergia al cacahuate", "", "para compartir"}
	o := order{Table: strconv.Itoa(1 + n*5%14)}
	for i := range min(1+n%3, len(dishes)) {
		o.Lines = append(o.Lines, orderLine{Dish: dishes[(n*7+i*4)%len(dishes)].ID, Quantity: 1 + (n+i*2)%3})
	}
	o.Lines[0].Note = notes[n%len(notes)]
	return app.JSONRequest("POST", "api/comandas", o), nil
}

func errNoDishes() error {
	return errors.New(text.T("No queda ningún platillo disponible.", "No dish is available."))
}

func (p *Playground) toggleRush() {
	if p.running(rushJob) {
		p.job = nil
		return
	}
	p.begin(rushJob, func(v *visit, running func() bool) error {
		for n := 0; n < rushOrders && running() && v.conn.Board.Demo; n++ {
			request, err := rushOrder(n, v.conn.Board)
			if err == nil {
				err = v.conn.Do(request, nil)
			}
			if err != nil {
				return err
			}
			v.conn.Sleep(rushInterval)
		}
		return nil
	})
}
