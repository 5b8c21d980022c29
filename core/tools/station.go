package tools

import "github.com/tizon-mcp/tizon/core/kitchen"

// stationFilter returns the station that a call narrows to, or "" for all.
func stationFilter(v *kitchen.View, args arguments) (string, error) {
	if args.text("estacion") == "" {
		return "", nil
	}
	return v.Station(args.text("estacion"))
}

// stationChoices names the stations, for an answer that says how to narrow.
func stationChoices(v *kitchen.View) string {
	stations := v.Stations()
	return within(200, len(stations), func(i int) string { return stations[i] })
}
