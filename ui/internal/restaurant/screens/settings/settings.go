// Package settings is the screen for what the whole kitchen shares, its keys and its backup.
package settings

import (
	"maps"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/app"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

const usualCurrencies = "MXN USD EUR COP ARS CLP PEN GTQ CRC DOP UYU BOB BRL CAD GBP"

type settingsScreen struct {
	app *restaurant.App
	// typed holds the fields that were changed, by their names on the wire. Only
	// they are sent, and no board overwrites them.
	typed    map[string]string
	err      error
	backup   backup
	restorer *restorer
	keys     *keyring

	ownZone string
	zones   g.Node
}

// New returns the settings' screen. A paired device may open at any of screens.
func New(a *restaurant.App, screens []app.Screen) app.Screen {
	s := &settingsScreen{app: a}
	a.OnNewServer(func() {
		s.typed, s.err, s.backup, s.restorer = map[string]string{}, nil, backup{app: a}, &restorer{app: a}
		s.keys = &keyring{app: a, screens: screens}
	})
	return app.Screen{
		ID: "ajustes", Role: protocol.Owner, Aside: true, Icon: kit.IconSliders, Title: func() string { return text.T("Ajustes", "Settings") }, View: s.view,
		Drop: func(file dom.File) { s.restorer.open(file) }, Recognise: isBackup,
	}
}

func (s *settingsScreen) view() g.Node {
	return h.Div(h.Class("setup screen stack"),
		widget.Heading(text.T("Ajustes", "Settings"), text.T("Se guardan con la cocina y valen para todas sus pantallas.", "They are kept with the kitchen and hold for all its screens.")),
		g.If(s.app.Live.Board.Demo, h.P(h.Class("callout info"), kit.T(
			"Esta cocina es una demostración: prueba lo que quieras, pero no se conserva.",
			"This kitchen is a demo: try anything, but it is not kept."))),
		s.keys.waitingView(),
		widget.Panel("setup-kitchen", text.T("Turno y moneda", "Shift and currency"), s.form()),
		s.keys.view(),
		widget.Panel("setup-backup", text.T("Respaldo", "Backup"), g.Group{s.backup.view(), s.restorer.view()}))
}

func (s *settingsScreen) form() g.Node {
	if s.zones == nil {
		var all []string
		s.ownZone, all = s.app.Platform.Zones()
		s.zones = dom.Static(widget.Options("setup-zones", all))
	}
	kept := s.app.Live.Board.Settings
	offerOwn := s.ownZone != "" && s.ownZone != s.value("zona", kept.Zone)
	return h.Form(h.Class("stack"), dom.On("submit", func(dom.Event) { s.save() }),
		s.field("zona", kept.Zone, text.T("Zona horaria", "Time zone"),
			text.F("En la cocina son las %s.", "It is %s in the kitchen.", s.app.Clock(s.app.Live.Now())), h.List("setup-zones")),
		g.If(offerOwn, h.Div(h.Class("setup-own"), kit.Button("small", func() {
			s.typed["zona"] = s.ownZone
			s.app.Platform.Focus("#setup-zona")
		}, g.Text(text.F("Usar la de este equipo: %s", "Use this device's: %s", s.ownZone))))),
		s.field("corte", kept.Cutoff, text.T("Hora de corte", "Cut-off"),
			text.T("A esta hora empieza el turno y el resumen vuelve a cero. Las comandas abiertas siguen.",
				"The shift starts at this hour and the summary goes back to zero. Open tickets stay."), h.Type("time")),
		s.field("moneda", kept.Currency, text.T("Moneda", "Currency"),
			text.F("Su código de tres letras. Un precio se ve así: %s. Cambiarla no convierte los precios.",
				"Its three-letter code. A price looks like this: %s. Changing it converts no price.", s.app.Money(38500)),
			h.List("setup-currencies"), widget.MaxLength(3)),
		s.zones, widget.Options("setup-currencies", strings.Fields(usualCurrencies)),
		kit.Problem(s.err),
		h.Div(h.Class("row"), kit.Submit("primary", widget.Busy(len(s.typed) == 0), s.app.Busy(saving), kit.T("Guardar ajustes", "Save settings"))))
}

func (s *settingsScreen) value(name, kept string) string {
	if typed, ok := s.typed[name]; ok {
		return typed
	}
	return kept
}

func (s *settingsScreen) field(name, kept, label, help string, attributes ...g.Node) g.Node {
	id := "setup-" + name
	return h.Div(h.Class("setup-field"), dom.Key(name),
		kit.Field(label, h.Input(h.ID(id), h.Name(name), h.Required(), h.AutoComplete("off"), h.Aria("describedby", id+"-help"), g.Group(attributes),
			h.Value(s.value(name, kept)), dom.On("input", func(e dom.Event) { s.typed[name] = e.Value }))),
		h.P(h.ID(id+"-help"), h.Class("muted"), g.Text(help)))
}

// saving is the subject of the form's write.
var saving = restaurant.Named("settings")

// save forgets each field once it is stored, unless more was typed meanwhile.
func (s *settingsScreen) save() {
	if len(s.typed) == 0 || s.app.Pending(saving) {
		return
	}
	sent := maps.Clone(s.typed)
	s.app.Write(restaurant.Write{Request: frames.JSONRequest("PUT", "api/ajustes", sent), About: saving}, func(err error) {
		s.err = err
		if err == nil {
			maps.DeleteFunc(s.typed, func(name, value string) bool { return sent[name] == value })
			s.app.Notify(text.T("Ajustes guardados.", "Settings saved."))
		}
	})
}
