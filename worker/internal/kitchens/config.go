package kitchens

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/menu/xlsx"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

// config is what the Worker's variables say of its kitchens.
type config struct {
	language lang.Language
	clock    bridge.Clock
	settings kitchen.Settings // for new kitchens
	noApp    bool
}

// readConfig refuses a malformed variable by name. The language is read first, and is good
// for that refusal too.
func readConfig(getenv func(string) string) (c config, err error) {
	var ok bool
	if c.language, ok = lang.Parse(cmp.Or(getenv("TIZON_LANG"), "es")); !ok {
		return config{language: lang.Spanish}, malformed("TIZON_LANG", lang.F("escribe es o en, no %q", "write es or en, not %q", getenv("TIZON_LANG")))
	}
	if c.clock, err = bridge.ParseClock(getenv("TIZON_NOW")); err != nil {
		return c, refused("TIZON_NOW", err)
	}
	for _, v := range []struct {
		name  string
		value *string
	}{{"TIZON_TZ", &c.settings.Zone}, {"TIZON_CUTOFF", &c.settings.Cutoff}, {"TIZON_CURRENCY", &c.settings.Currency}} {
		*v.value = getenv(v.name)
		if err := c.settings.Check(); err != nil {
			return c, refused(v.name, err)
		}
	}
	if c.noApp, err = strconv.ParseBool(cmp.Or(getenv("TIZON_NO_APP"), "false")); err != nil {
		return c, malformed("TIZON_NO_APP", lang.F("escribe true o false, no %q", "write true or false, not %q", getenv("TIZON_NO_APP")))
	}
	return c, nil
}

// refused is malformed for a value that a check has refused.
func refused(variable string, err error) error {
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		return malformed(variable, refusal.Detail)
	}
	return err
}

func malformed(variable string, why lang.Text) error {
	return web.Errorf(http.StatusInternalServerError, "configuracion_invalida", "%s: %s", "%s: %s", variable, why)
}

// options returns those of a kitchen of one kind.
func (c config) options(mode Mode) api.Options {
	return api.Options{Language: &c.language, NoApp: c.noApp, Demo: mode == Demo, Frozen: c.clock.Frozen(), Workbooks: xlsx.Read}
}
