package kitchen

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// A Category is a heading of the menu, with what the kitchen has set for it.
type Category struct {
	Name    string
	Dishes  int
	Station string // empty: each dish keeps its own
	Minutes int    // zero: each dish keeps its own
}

type categorySetting struct {
	Station string `json:"station,omitempty"`
	Minutes int    `json:"minutes,omitempty"`

	StationName string `json:"station_name,omitempty"`
}

// EditCategory sets the station and minutes of a category's dishes, other than those
// that have their own, and of the dishes that later join it. A nil setting stays as it
// is, and an empty station or zero minutes goes back to what the menu file said. Open
// tickets keep what they copied. It refuses an unknown category.
func (k *Kitchen) EditCategory(ctx context.Context, name string, station *string, minutes *int) (Category, error) {
	given, err := newCategorySetting(*cmp.Or(station, new("")), *cmp.Or(minutes, new(0)))
	if err != nil {
		return Category{}, err
	}
	var out Category
	err = k.command(ctx, func(s *state, _ time.Time) (event, error) {
		var err error
		out, err = s.category(name)
		before := s.Categories[prose.Fold(name)]
		setting := before
		if station != nil {
			setting.Station, setting.StationName = given.Station, given.StationName
		}
		if minutes != nil {
			setting.Minutes = given.Minutes
		}
		out.Station, out.Minutes = setting.Station, setting.Minutes
		if err != nil || setting == before {
			return nil, err
		}
		return &categorySetV2{categorySet{Category: out.Name, categorySetting: setting}}, nil
	}, nil)
	return valueOrError(out, err)
}

func newCategorySetting(station string, minutes int) (categorySetting, error) {
	setting := categorySetting{Station: prose.Slug(station), Minutes: minutes, StationName: stationName(station)}
	switch {
	case setting.Station == "" && tidy(station) != "":
		return categorySetting{}, teach.Refuse(teach.CodeInvalid, `La estación %s no tiene letras ni números. Escribe un nombre, como "parrilla".`,
			`The station %s has no letters or digits. Write a name, such as "grill".`, prose.Echo(station))
	case minutes < 0 || minutes > wire.MaxMinutes:
		return categorySetting{}, teach.Refuse(teach.CodeLimit, "Los minutos de preparación son %d y deben estar entre 1 y %d.",
			"The minutes of preparation are %d, and must be between 1 and %d.", minutes, wire.MaxMinutes)
	}
	if err := checkLength(lang.T("La estación", "The station"), setting.Station, wire.MaxStationLength); err != nil {
		return categorySetting{}, err
	}
	return setting, nil
}

// stationName returns a station as it was typed, or "" if its id tells as much.
func stationName(typed string) string {
	name, id := strings.Join(strings.Fields(tidy(typed)), " "), prose.Slug(typed)
	if id == "" || name == id || name == wire.Capitalized(id) {
		return ""
	}
	return prose.Clip(name, 2*wire.MaxStationLength)
}

func (s *state) category(wanted string) (Category, error) {
	categories := s.currentMenu().categories
	key := prose.Fold(wanted)
	names := make([]string, len(categories))
	for i, c := range categories {
		if prose.Fold(c.Name) == key {
			return c, nil
		}
		names[i] = prose.Quote(c.Name)
	}
	if len(names) == 0 {
		return Category{}, teach.Refuse(CodeUnknownCategory, "No existe la categoría %s: la carta está vacía.", "There is no category %s: the menu is empty.", prose.Echo(wanted))
	}
	return Category{}, teach.Refuse(CodeUnknownCategory, "No existe la categoría %s. Categorías: %s.",
		"There is no category %s. Categories: %s.", prose.Echo(wanted), prose.Some(prose.Closest(wanted, names), len(names)))
}
