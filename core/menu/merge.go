package menu

import (
	"cmp"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// merger collects the listings of every sheet, and merges a repeated dish into its first row.
type merger struct {
	listings []kitchen.Listing
	rows     []Note // where each listing is, with no reason

	byDish map[dishKey]int // to an index of listings
	byName map[nameKey]int
	byID   map[string]int
}

type nameKey struct{ name, category string }

type dishKey struct {
	nameKey
	id      string
	cents   int64
	noPrice bool
}

func newMerger() *merger {
	return &merger{byDish: map[dishKey]int{}, byName: map[nameKey]int{}, byID: map[string]int{}}
}

func (m *merger) add(s *sheet, row int, l kitchen.Listing) {
	name := nameKey{spelling(l.Name), spelling(l.Category)}
	dish := dishKey{name, l.ID, l.PriceCents, l.NoPrice}
	if i, ok := m.byDish[dish]; ok {
		m.mergeRepeat(s, i, row, l)
		return
	}
	if i, ok := m.byID[l.ID]; ok && l.ID != "" {
		s.fault(row, "el id %s ya es el de %s; cámbialo o quítalo", "the id %s is already that of %s; change it or remove it", quote(l.ID), m.rowOf(i))
		return
	}
	next := len(m.listings)
	if i, ok := m.byName[name]; !ok {
		m.byName[name] = next
	} else if l.ID == "" {
		s.warn(row, "%s cuesta %s aquí y %s en %s; quedan como dos platillos", "%s costs %s here and %s in %s; they stay as two dishes",
			quote(l.Name), priceText(l), priceText(m.listings[i]), m.rowOf(i))
	}
	m.byDish[dish], m.byID[l.ID] = next, next
	m.listings, m.rows = append(m.listings, l), append(m.rows, Note{Sheet: s.name, Row: row})
}

// rowOf names the row of a listing, inside a sentence.
func (m *merger) rowOf(listing int) lang.Text {
	at := m.rows[listing]
	if at.Sheet == "" {
		return lang.F("la fila %d", "row %d", at.Row)
	}
	return lang.F("la fila %d de la hoja %s", "row %d of the sheet %s", at.Row, quote(at.Sheet))
}

func priceText(l kitchen.Listing) lang.Text {
	if l.NoPrice {
		return lang.T("un precio sin fijar", "an open price")
	}
	return lang.Same(prose.FormatPrice(l.PriceCents))
}

// mergeRepeat lets a repeat fill what the first row left blank. Where they differ the first wins.
func (m *merger) mergeRepeat(s *sheet, i, row int, repeat kitchen.Listing) {
	first := &m.listings[i]
	first.Station = cmp.Or(first.Station, repeat.Station)
	first.Minutes = cmp.Or(first.Minutes, repeat.Minutes)
	first.Allergens = cmp.Or(first.Allergens, repeat.Allergens)
	if repeat.Allergens != "" && spelling(repeat.Allergens) != spelling(first.Allergens) {
		s.warn(row, "%s repite %s con otros alérgenos, %s, que no se importaron",
			"%s repeats %s with other allergens, %s, which were not imported", quote(repeat.Name), m.rowOf(i), quote(repeat.Allergens))
	}
	s.merged = append(s.merged, s.note(row, "%s repite %s, con la misma categoría y el mismo precio",
		"%s repeats %s, with the same category and the same price", quote(repeat.Name), m.rowOf(i)))
	if repeat.Station != "" && prose.Fold(repeat.Station) != prose.Fold(first.Station) ||
		repeat.Minutes != 0 && repeat.Minutes != first.Minutes || repeat.SoldOut != first.SoldOut {
		s.warn(row, "%s repite %s con otra estación, otros minutos u otra disponibilidad; vale lo primero",
			"%s repeats %s with another station, other minutes or another availability; the first row stands", quote(repeat.Name), m.rowOf(i))
	}
}

// spelling returns what two texts share when only their case, their accents or
// a word processor's curly quotes and dashes differ.
func spelling(text string) string { return plainMarks.Replace(prose.Fold(text)) }

var plainMarks = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "–", "-", "—", "-")
