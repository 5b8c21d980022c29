package menu

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/prose"
)

// merger collects the listings of every sheet, and merges a repeated dish into its first row.
type merger struct {
	listings []kitchen.Listing
	rows     []string // of each listing, as "la fila 2"

	byDish map[dishKey]int // to an index of listings
	byName map[nameKey]int
	byID   map[string]int
}

type nameKey struct{ name, category string }

type dishKey struct {
	nameKey
	id    string
	price string
}

func newMerger() *merger {
	return &merger{byDish: map[dishKey]int{}, byName: map[nameKey]int{}, byID: map[string]int{}}
}

func (m *merger) add(s *sheet, row int, l kitchen.Listing) {
	name := nameKey{spelling(l.Name), spelling(l.Category)}
	dish := dishKey{name, l.ID, priceText(l)}
	if i, ok := m.byDish[dish]; ok {
		m.mergeRepeat(s, i, row, l)
		return
	}
	if i, ok := m.byID[l.ID]; ok && l.ID != "" {
		s.fault(row, "el id %s ya es el de %s; cámbialo o quítalo", quote(l.ID), m.rows[i])
		return
	}
	next := len(m.listings)
	if i, ok := m.byName[name]; !ok {
		m.byName[name] = next
	} else if l.ID == "" {
		s.warn(row, "%s cuesta %s aquí y %s en %s; quedan como dos platillos",
			quote(l.Name), priceText(l), priceText(m.listings[i]), m.rows[i])
	}
	m.byDish[dish], m.byID[l.ID] = next, next
	place := fmt.Sprint("la fila ", row)
	if s.name != "" {
		place += " de la hoja " + quote(s.name)
	}
	m.listings, m.rows = append(m.listings, l), append(m.rows, place)
}

func priceText(l kitchen.Listing) string {
	if l.NoPrice {
		return "un precio sin fijar"
	}
	return prose.FormatPrice(l.PriceCents)
}

// mergeRepeat lets a repeat fill what the first row left blank. Where they differ the first wins.
func (m *merger) mergeRepeat(s *sheet, i, row int, repeat kitchen.Listing) {
	first := &m.listings[i]
	first.Station = cmp.Or(first.Station, repeat.Station)
	first.Minutes = cmp.Or(first.Minutes, repeat.Minutes)
	first.Allergens = cmp.Or(first.Allergens, repeat.Allergens)
	if repeat.Allergens != "" && spelling(repeat.Allergens) != spelling(first.Allergens) {
		s.warn(row, "%s repite %s con otros alérgenos, %s, que no se importaron", quote(repeat.Name), m.rows[i], quote(repeat.Allergens))
	}
	s.merged = append(s.merged, s.note(row, "%s repite %s, con la misma categoría y el mismo precio", quote(repeat.Name), m.rows[i]))
	if repeat.Station != "" && prose.Fold(repeat.Station) != prose.Fold(first.Station) ||
		repeat.Minutes != 0 && repeat.Minutes != first.Minutes || repeat.SoldOut != first.SoldOut {
		s.warn(row, "%s repite %s con otra estación, otros minutos u otra disponibilidad; vale lo primero", quote(repeat.Name), m.rows[i])
	}
}

// spelling returns what two texts share when only their case, their accents or
// a word processor's curly quotes and dashes differ.
func spelling(text string) string { return plainMarks.Replace(prose.Fold(text)) }

var plainMarks = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "–", "-", "—", "-")
