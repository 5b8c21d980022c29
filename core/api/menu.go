package api

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/present"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// MenuReport returns the value whose JSON is the report of an import.
func MenuReport(file *menu.Report, imported kitchen.Import, l lang.Language) any {
	pair := func(p kitchen.DishPair) wire.DishPair {
		return wire.DishPair{Before: present.Dish(p.Before), After: present.Dish(p.After)}
	}
	move := func(m kitchen.CategoryMove) wire.CategoryMove {
		return wire.CategoryMove{Before: present.Category(m.Before), After: m.After}
	}
	rename := func(r kitchen.Rename) wire.Rename {
		return wire.Rename{DishPair: pair(r.DishPair), Fields: append([]string{}, r.Fields...)}
	}
	warnings := present.Each(imported.Warnings(), func(text lang.Text) wire.RowNote { return wire.RowNote{Reason: text.In(l)} })
	note := func(n menu.Note) wire.RowNote { return n.In(l) }
	return wire.MenuReport{
		Added:    present.Each(imported.Added, func(d kitchen.Dish) string { return d.ID }),
		Repriced: present.Each(imported.Repriced, pair), Renamed: present.Each(imported.Renamed, pair), MenuVersion: imported.MenuVersion,
		Changes:     present.Each(imported.Changes, func(c kitchen.FieldChange) wire.FieldChange { return wire.FieldChange(c) }),
		UndoneEdits: append([]string{}, imported.UndoneEdits...), KeptEdits: append([]string{}, imported.KeptEdits...), Unchanged: imported.Unchanged,
		CarriedRenames: present.Each(imported.CarriedRenames, rename), CarriedCategories: present.Each(imported.CarriedCategories, move),
		MaybeRenamed: present.Each(imported.MaybeRenamed, rename), MovedCategories: present.Each(imported.MovedCategories, move),
		StationNames: imported.StationNames,
		Source:       file.Source.In(l), Dishes: present.Each(imported.Dishes, present.Dish), Removed: present.Each(imported.Removed, present.Dish),
		Skipped: present.Each(file.Skipped, note), Merged: present.Each(file.Merged, note), Warnings: append(warnings, present.Each(file.Warnings, note)...),
		MenuLayout: file.Layout,
	}
}

func (h *handler) putMenu(w http.ResponseWriter, r *http.Request) error {
	return h.importMenu(w, r, false)
}

func (h *handler) postMenuPreview(w http.ResponseWriter, r *http.Request) error {
	return h.importMenu(w, r, true)
}

func (h *handler) importMenu(w http.ResponseWriter, r *http.Request, preview bool) error {
	options, err := importOptions(r.URL.Query(), preview)
	if err != nil {
		return err
	}
	file, err := h.readMenuFile(r)
	if err != nil {
		return err
	}
	imported, err := h.kitchen.ImportMenu(r.Context(), file.Listings, options)
	if err != nil {
		return err
	}
	return web.WriteJSON(w, http.StatusOK, MenuReport(file, imported, web.Language(r)))
}

// importOptions reads the parameters that answer a preview.
func importOptions(query url.Values, preview bool) (kitchen.ImportOptions, error) {
	options := kitchen.ImportOptions{
		Preview: preview, MenuVersion: query.Get(wire.VersionParameter),
		Renamed: query[wire.KeepParameter], NotRenamed: query[wire.NoKeepParameter],
		Categories: query[wire.InheritParameter], NotCategories: query[wire.NoInheritParameter],
	}
	invalid := func(es, en string, args ...any) (kitchen.ImportOptions, error) {
		return kitchen.ImportOptions{}, teach.Refuse(teach.CodeInvalid, es, en, args...)
	}
	if query.Has(wire.ReplaceParameter) {
		var err error
		if options.Replace, err = strconv.ParseBool(query.Get(wire.ReplaceParameter)); err != nil {
			return invalid(
				"%s es %s, y debe ser 1 o 0.",
				"%s is %s, and must be 1 or 0.", wire.ReplaceParameter, prose.Echo(query.Get(wire.ReplaceParameter)))
		}
	}
	if options.Replace && len(options.Categories) > 0 {
		return invalid(
			"%s borra la estación y los minutos de las categorías, así que no va con %s.",
			"%s erases the categories' stations and minutes, so it does not go with %s.", wire.ReplaceParameter, wire.InheritParameter)
	}
	for _, pair := range [][2]string{{wire.KeepParameter, wire.NoKeepParameter}, {wire.InheritParameter, wire.NoInheritParameter}} {
		for _, value := range query[pair[0]] {
			if slices.Contains(query[pair[1]], value) {
				return invalid(
					"%s está en %s y en %s. Déjalo en uno.",
					"%s is in both %s and %s. Leave it in one.", prose.Echo(value), pair[0], pair[1])
			}
		}
	}
	return options, nil
}
