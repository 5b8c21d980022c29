package host

import (
	"fmt"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

type config struct {
	clock    bridge.Clock
	settings kitchen.Settings // for new kitchens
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
	return config{clock, settings}, nil
}
