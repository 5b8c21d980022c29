package api

import (
	"net/http"

	"github.com/tizon-mcp/tizon/core/internal/present"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// MenuReport returns the value whose JSON is the report of an import.
func MenuReport(file *menu.Report, imported kitchen.Import) any {
	note := func(n menu.Note) wire.RowNote { return wire.RowNote{Row: n.Row, Reason: n.Reason} }
	pair := func(p kitchen.DishPair) wire.DishPair {
		return wire.DishPair{Before: present.Dish(p.Before), After: present.Dish(p.After)}
	}
	move := func(m kitchen.CategoryMove) wire.CategoryMove {
		return wire.CategoryMove{Before: present.Category(m.Before), After: m.After}
	}
	warnings := present.Each(imported.Warnings(), func(text string) wire.RowNote { return wire.RowNote{Reason: text} })
	return wire.MenuReport{
		Added:    present.Each(imported.Added, func(d kitchen.Dish) string { return d.ID }),
		Repriced: present.Each(imported.Repriced, pair), Renamed: present.Each(imported.Renamed, pair), MenuVersion: imported.MenuVersion,
		MaybeRenamed: present.Each(imported.MaybeRenamed, pair), MovedCategories: present.Each(imported.MovedCategories, move),
		StationNames: imported.StationNames,
		Source:       file.Source, Dishes: present.Each(imported.Dishes, present.Dish), Removed: present.Each(imported.Removed, present.Dish),
		Skipped: present.Each(file.Skipped, note), Merged: present.Each(file.Merged, note), Warnings: append(warnings, present.Each(file.Warnings, note)...),
		MenuLayout: file.Layout,
	}
}

func (h *handler) putMenu(w http.ResponseWriter, r request) error {
	return h.importMenu(w, r, false)
}

func (h *handler) postMenuPreview(w http.ResponseWriter, r request) error {
	return h.importMenu(w, r, true)
}

func (h *handler) importMenu(w http.ResponseWriter, r request, preview bool) error {
	file, err := h.readMenuFile(r)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	imported, err := h.kitchen.ImportMenuWith(r.Context(), file.Listings, kitchen.ImportOptions{
		Preview: preview, MenuVersion: query.Get(wire.VersionParameter), Renamed: query[wire.KeepParameter], Categories: query[wire.InheritParameter],
	})
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, MenuReport(file, imported))
}
