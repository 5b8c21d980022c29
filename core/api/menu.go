package api

import (
	"context"
	"net/http"

	"github.com/tizon-mcp/tizon/internal/wire"

	"github.com/tizon-mcp/tizon/core/internal/present"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu"
)

// MenuReport returns the value whose JSON is the report of an import.
func MenuReport(file *menu.Report, imported kitchen.Import) any {
	note := func(n menu.Note) wire.RowNote { return wire.RowNote(n) }
	return wire.MenuReport{
		Source: file.Source, Dishes: present.Each(imported.Dishes, present.Dish), Removed: present.Each(imported.Removed, present.Dish),
		Skipped: present.Each(file.Skipped, note), Merged: present.Each(file.Merged, note), Warnings: present.Each(file.Warnings, note),
		StationNames: imported.StationNames,
	}
}

func (h *handler) putMenu(w http.ResponseWriter, r request) error {
	return importMenu(w, r, h.kitchen.ImportMenu)
}

func (h *handler) postMenuPreview(w http.ResponseWriter, r request) error {
	return importMenu(w, r, h.kitchen.PreviewMenu)
}

func importMenu(w http.ResponseWriter, r request, run func(context.Context, []kitchen.Listing) (kitchen.Import, error)) error {
	body, err := r.readBody()
	if err != nil {
		return err
	}
	file, err := menu.Read(body)
	if err != nil {
		return newProblem(http.StatusUnprocessableEntity, "carta_invalida", "%v", err)
	}
	imported, err := run(r.Context(), file.Listings)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, MenuReport(file, imported))
}
