// Package shift is the screen that sums up a shift, this one or any before it.
package shift

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const (
	// chartDays is how many shifts the chart shows, and so how many are read at once.
	chartDays = 28
	// rereadPause keeps a busy kitchen from costing a reading for each change.
	rereadPause = time.Second
)

type screen struct {
	app       *restaurant.App
	past      time.Time // the shift in view; zero to follow the current one
	allDishes bool

	reports map[string]wire.ShiftReport // by date
	asked   string                      // the path of the last reading
	version int64                       // and the board's version then
	reading bool
	failure error
}

// New returns the shift's screen.
func New(a *restaurant.App) app.Screen {
	s := &screen{app: a}
	a.OnNewServer(func() { *s = screen{app: a} })
	return app.Screen{ID: "turno", Aside: true, Icon: kit.IconChart, Title: func() string { return text.T("Turno", "Shift") }, View: s.view}
}

func (s *screen) today() time.Time {
	day, _ := time.Parse(time.DateOnly, s.app.Live.Board.Shift.Date) // a server without shifts then refuses the reading
	return day
}

func (s *screen) chosen() time.Time { return cmp.Or(s.past, s.today()) }

func (s *screen) choose(day time.Time) {
	s.past, s.allDishes = day, false
	if !day.Before(s.today()) {
		s.past = time.Time{}
	}
}

// days returns the chart's days, oldest first. They change only when the chosen
// shift leaves them, so that the bars stay put while someone steps through.
func (s *screen) days() []time.Time {
	back := int((s.today().Unix()-s.chosen().Unix())/(24*60*60)) / chartDays * chartDays
	days := make([]time.Time, chartDays)
	for i := range days {
		days[i] = s.today().AddDate(0, 0, i+1-chartDays-back)
	}
	return days
}

func (s *screen) reportOn(day time.Time) wire.ShiftReport { return s.reports[dateOf(day)] }

// keepRead reads the chart's shifts, and the week before them, after any change to the
// kitchen. A delivered line counts at once, and a late void changes an earlier shift.
func (s *screen) keepRead() {
	view, days, c := s.app.Live, s.days(), s.app.Client
	path := rangePath(days[0].AddDate(0, 0, -7), days[chartDays-1])
	again := s.asked == path
	if s.reading || again && s.version == view.Version() {
		return
	}
	s.asked, s.reading = path, true
	s.app.Go(func() {
		if again {
			c.Sleep(rereadPause)
		}
		version := view.Version()
		reports, err := readShifts(c, path)
		if !c.Closed() {
			s.reports, s.version, s.failure, s.reading = reports, version, err, false
		}
	})
}

// value writes a shift's value in the currency that the kitchen had then.
func (s *screen) value(r wire.ShiftReport) string {
	return s.app.Platform.FormatMoney(r.ValueCents, text.Language(), cmp.Or(r.Currency, s.app.Live.Board.Settings.Currency))
}

func rangePath(first, last time.Time) string {
	return "api/turnos?desde=" + dateOf(first) + "&hasta=" + dateOf(last)
}

func readShifts(c *client.Client, path string) (map[string]wire.ShiftReport, error) {
	var read wire.Shifts
	if err := c.DoUnlogged(frames.Request{Method: "GET", Path: path}, &read); err != nil {
		return nil, err
	}
	reports := map[string]wire.ShiftReport{}
	for _, r := range read.Shifts {
		reports[r.Date] = r
	}
	return reports, nil
}

func (s *screen) view() g.Node {
	s.keepRead()
	day := s.chosen()
	return h.Div(h.Class("shift screen stack"), h.Data("shift", dateOf(day)), s.heading(day), s.body(day))
}

func (s *screen) heading(day time.Time) g.Node {
	a, about := s.app, text.T("Turno terminado.", "This shift has ended.")
	if s.past.IsZero() {
		about = text.F("Turno en curso, de las %s a las %s.", "The shift so far, from %s to %s.", a.Clock(a.Live.Board.Shift.Start), a.Clock(a.Live.Now()))
	}
	step := func(days int, name, arrow string) g.Node {
		return kit.Button("", func() { s.choose(day.AddDate(0, 0, days)) }, widget.Labelled(name), h.Data("step", strconv.Itoa(days)),
			widget.Busy(days > 0 && s.past.IsZero()), g.Text(arrow))
	}
	pick := func(e dom.Event) {
		// A year that is still being typed is a valid date too, centuries ago.
		if picked, err := time.Parse(time.DateOnly, e.Value); err == nil && picked.Year() >= 2000 {
			s.choose(picked)
		}
	}
	return h.Div(h.Class("shift-heading"), widget.Heading(wire.Capitalized(longDate(day)), about),
		h.Div(h.Class("shift-steps"),
			step(-1, text.T("Turno anterior", "Earlier shift"), "‹"),
			h.Input(h.Type("date"), h.Aria("label", text.T("Fecha del turno", "The shift's date")), h.Value(dateOf(day)), h.Max(dateOf(s.today())), dom.On("change", pick)),
			step(+1, text.T("Turno siguiente", "Later shift"), "›")))
}

func (s *screen) body(day time.Time) g.Node {
	r, read := s.reports[dateOf(day)]
	switch {
	case s.failure != nil && !s.reading:
		return g.Group{kit.Problem(s.failure), h.P(kit.Button("", func() { s.asked = "" }, kit.T("Reintentar", "Retry")))}
	case !read:
		return h.P(h.Class("empty"), h.Role("status"), kit.T("Leyendo el turno…", "Reading the shift…"))
	}
	return g.Group{
		s.figures(r, s.reportOn(day.AddDate(0, 0, -7))),
		h.P(h.Class("shift-rule muted"), kit.T(
			"Una comanda cuenta en el turno en que se ordenó, aunque se cierre después. Lo entregado cuenta hasta que alguien lo anula, también si su comanda sigue abierta o se canceló.",
			"A ticket counts in the shift in which it was ordered, even if it closes later. What was delivered counts until someone voids it, even if its ticket is still open or was cancelled.")),
		leftOut(r),
		widget.Panel("shift-history", text.T("Cuatro semanas", "Four weeks"), s.weeksChart(day), s.downloads()),
		h.Div(h.Class("shift-panels"),
			widget.Panel("shift-waits", text.T("Cuánto esperaron las mesas", "How long the tables waited"), waitsChart(r)),
			s.stationsPanel(r), s.dishesPanel(r), lossesPanel(r)),
		byKeyPanel(r.ByKey),
		g.Iff(r.Current, s.nowPanels),
	}
}

// nowPanels are what only the current shift has.
func (s *screen) nowPanels() g.Node {
	return g.Group{
		s.soldOutPanel(widget.SoldOut(s.app.Live.Board.Menu)),
		widget.Panel("shift-closed", text.T("Últimas comandas cerradas", "Last closed tickets"), s.closedList()),
	}
}

// downloads saves the chart's shifts as CSV, in each of the server's layouts.
func (s *screen) downloads() g.Node {
	a, days := s.app, s.days()
	first, last := days[0], days[chartDays-1]
	button := func(detail, name string) g.Node {
		request := frames.Request{Method: "GET", Path: rangePath(first, last) + "&detalle=" + detail, Headers: frames.Headers{{Name: "Accept", Value: "text/csv"}}}
		save := func() {
			csv, err := a.Client.FetchWhole(request)
			if err != nil {
				a.Fail(err)
				return
			}
			a.Platform.Download(cmp.Or(detail, "turnos")+"-"+dateOf(first)+"-"+dateOf(last)+".csv", "text/csv", csv)
		}
		return kit.Button("small", func() { a.Go(save) }, h.Data("csv", cmp.Or(detail, "turnos")), g.Text(name))
	}
	return h.Div(h.Class("shift-downloads"), h.Span(h.Class("muted"), kit.T("Descargar en CSV:", "Download as CSV:")),
		button("", text.T("Turnos", "Shifts")), button("platillos", text.T("Platillos", "Dishes")),
		button("estaciones", text.T("Estaciones", "Stations")), button("anulaciones", text.T("Anulado y cancelado", "Voided and cancelled")))
}

func dateOf(day time.Time) string { return day.Format(time.DateOnly) }

func weekday(day time.Time) string {
	return text.T(strings.Fields("domingo lunes martes miércoles jueves viernes sábado")[day.Weekday()], day.Weekday().String())
}

func longDate(day time.Time) string {
	month := strings.Fields("enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre")[day.Month()-1]
	return text.T(fmt.Sprintf("%s %d de %s de %d", weekday(day), day.Day(), month, day.Year()), day.Format("Monday, January 2, 2006"))
}
