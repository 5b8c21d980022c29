package api

import (
	"context"
	"net/http"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu"
)

type reportJSON struct {
	Source   string     `json:"origen"`
	Dishes   []dishJSON `json:"carta"`
	Skipped  []noteJSON `json:"omitidas"`
	Merged   []noteJSON `json:"fusionadas"`
	Warnings []noteJSON `json:"avisos"`
	Removed  []dishJSON `json:"retirados"`
}

type noteJSON struct {
	Row    int    `json:"fila"`
	Reason string `json:"motivo"`
}

// MenuReport returns the value whose JSON is the report of an import.
func MenuReport(file *menu.Report, imported kitchen.Import) any {
	note := func(n menu.Note) noteJSON { return noteJSON{n.Row, n.Reason} }
	return reportJSON{
		Source: file.Source, Dishes: each(imported.Dishes, wireDish), Removed: each(imported.Removed, wireDish),
		Skipped: each(file.Skipped, note), Merged: each(file.Merged, note), Warnings: each(file.Warnings, note),
	}
}

func (h *handler) putMenu(w http.ResponseWriter, r *http.Request) error {
	return importMenu(w, r, h.kitchen.ImportMenu)
}

func (h *handler) postMenuPreview(w http.ResponseWriter, r *http.Request) error {
	return importMenu(w, r, h.kitchen.PreviewMenu)
}

func importMenu(w http.ResponseWriter, r *http.Request, run func(context.Context, []kitchen.Listing) (kitchen.Import, error)) error {
	body, err := readBody(r)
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
