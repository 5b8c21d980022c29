package kitchen

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/zones"
)

// Settings are stored with the kitchen, so that every process agrees on them.
type Settings struct {
	Zone     string `json:"zone"`     // an IANA time zone
	Cutoff   string `json:"cutoff"`   // HH:MM, when one shift ends and the next begins
	Currency string `json:"currency"` // an ISO 4217 code
}

// defaultSettings are a kitchen's settings until it is configured.
func defaultSettings() Settings {
	return Settings{Zone: "America/Mexico_City", Cutoff: "04:00", Currency: "MXN"}
}

// Configure changes the settings that are not empty in change, and returns
// them all. It records nothing when they are so already. It refuses what
// Settings.Check refuses.
func (k *Kitchen) Configure(ctx context.Context, change Settings) (Settings, error) {
	var next Settings
	err := k.command(ctx, func(s *state, _ time.Time) (event, error) {
		var err error
		next, err = s.Settings.with(change)
		if err != nil || next == s.Settings {
			return nil, err
		}
		return &settingsChanged{Settings: next}, nil
	}, nil)
	return valueOrError(next, err)
}

// Check refuses an unknown zone, and a cut-off or currency of the wrong form.
// Empty settings pass.
func (s Settings) Check() error {
	_, err := defaultSettings().with(s)
	return err
}

func (s Settings) with(change Settings) (Settings, error) {
	if name := tidy(change.Zone); name != "" {
		zone, err := zones.Load(name)
		if err != nil {
			return Settings{}, teach.Refuse(teach.CodeInvalid, `No existe la zona horaria %s. Usa un nombre IANA, como "America/Mexico_City" o "Europe/Madrid".`,
				`There is no time zone %s. Use an IANA name, such as "America/Mexico_City" or "Europe/Madrid".`, prose.Echo(name))
		}
		s.Zone = zone.String()
	}
	hour, minute, ok := parseCutoff(cmp.Or(tidy(change.Cutoff), s.Cutoff))
	if !ok {
		return Settings{}, teach.Refuse(teach.CodeInvalid, `%s no es una hora de corte. Escríbela como HH:MM, de "00:00" a "23:59".`,
			`%s is not a cut-off time. Write it as HH:MM, from "00:00" to "23:59".`, prose.Echo(change.Cutoff))
	}
	s.Cutoff = fmt.Sprintf("%02d:%02d", hour, minute)
	s.Currency = strings.ToUpper(cmp.Or(tidy(change.Currency), s.Currency))
	if len(s.Currency) != 3 || strings.ContainsFunc(s.Currency, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		return Settings{}, teach.Refuse(teach.CodeInvalid, `%s no es una moneda. Usa su código de tres letras, como "MXN", "USD" o "EUR".`,
			`%s is not a currency. Use its three-letter code, such as "MXN", "USD" or "EUR".`, prose.Echo(change.Currency))
	}
	return s, nil
}

// setZone keeps the zone under its canonical name, however the journal or the
// checkpoint spelled it.
func (s *state) setZone(zone *time.Location) { s.zone, s.Settings.Zone = zone, zone.String() }

func parseCutoff(text string) (hour, minute int, ok bool) {
	t, err := time.Parse("15:04", text)
	return t.Hour(), t.Minute(), err == nil
}

var settingsDecoders = journal.Decoders(func() event { return new(settingsChanged) })

type settingsChanged struct {
	Settings
	journal.Actor
}

func (*settingsChanged) Format() (string, int) { return "settings_changed", 1 }

func (e *settingsChanged) apply(s *state, at time.Time) error {
	zone, err := zones.Load(e.Zone)
	if err != nil {
		return err
	}
	if _, _, ok := parseCutoff(e.Cutoff); !ok {
		return fmt.Errorf("%s is not a cut-off", prose.Echo(e.Cutoff))
	}
	if e.Currency != s.Settings.Currency {
		s.endCurrency(at)
	}
	s.Settings, s.lastShift, s.summarised = e.Settings, Shift{}, Shift{}
	s.setZone(zone)
	return nil
}
