package kitchen

// These names belong to internal packages. They are exported here for
// programs outside this module, which cannot import those.

import (
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// Fold returns text as it is compared: in lower case, without accents or
// invisible marks, and with single spaces between its words.
func Fold(text string) string { return wire.Fold(text) }

// Slug returns text as an id: its folded letters and digits, with a hyphen
// between words. It is empty when the text has neither.
func Slug(text string) string { return wire.Slug(text) }

// Quote returns text that a person typed between quotes and on one line.
func Quote(text string) string { return prose.Quote(text) }

// Echo quotes the start of a caller's own input, which may be of any length.
func Echo(text string) string { return prose.Echo(text) }

// List joins, in Spanish, some words out of a total, and counts the others.
func List(shown []string, total int) string { return prose.List(shown, total) }

// FormatPrice writes cents as a plain decimal: 385.00.
func FormatPrice(cents int64) string { return prose.FormatPrice(cents) }

// The limits of a menu. Lengths count characters.
const (
	MaxDishes         = wire.MaxDishes
	MaxNameLength     = wire.MaxNameLength
	MaxCategoryLength = wire.MaxCategoryLength
	MaxStationLength  = wire.MaxStationLength
	MaxMinutes        = wire.MaxMinutes
	MaxPriceCents     = wire.MaxPriceCents
)
