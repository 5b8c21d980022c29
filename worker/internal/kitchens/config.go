package kitchens

import (
	"cmp"
	"fmt"
	"log/slog"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

type config struct {
	clock    bridge.Clock
	settings kitchen.Settings // for new kitchens
	noApp    bool
}

// readConfig refuses a malformed variable by name, in Spanish.
func readConfig(getenv func(string) string) (config, error) {
	clock, err := bridge.ParseClock(getenv("TIZON_NOW"))
	if err != nil {
		return config{}, fmt.Errorf("TIZON_NOW: %w", err)
	}
	var settings kitchen.Settings
	for _, v := range []struct {
		name  string
		value *string
	}{{"TIZON_TZ", &settings.Zone}, {"TIZON_CUTOFF", &settings.Cutoff}, {"TIZON_CURRENCY", &settings.Currency}} {
		*v.value = getenv(v.name)
		if err := settings.Check(); err != nil {
			return config{}, fmt.Errorf("%s: %w", v.name, err)
		}
	}
	noApp, err := strconv.ParseBool(cmp.Or(getenv("TIZON_NO_APP"), "false"))
	if err != nil {
		return config{}, fmt.Errorf("TIZON_NO_APP: escribe true o false, no %q", getenv("TIZON_NO_APP"))
	}
	return config{clock, settings, noApp}, nil
}

// readAccess lets any page call a demo, which is public.
func readAccess(getenv func(string) string) api.Access {
	list := func(name string) []string { return strings.Fields(strings.ReplaceAll(getenv(name), ",", " ")) }
	access := api.Access{Token: strings.TrimSpace(getenv("TIZON_TOKEN")), Origins: list("TIZON_ORIGINS"), Hosts: list("TIZON_HOSTS")}
	access.Log, access.Throttle = slog.Default(), new(api.Throttle)
	if access.Token == "" {
		access.Origins = []string{"*"}
	}
	return access
}
