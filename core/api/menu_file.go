package api

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// readMenuFile reads a request's body as a menu file.
func (h *handler) readMenuFile(r request) (*menu.Report, error) {
	body, err := r.readBody()
	if err != nil {
		return nil, err
	}
	file, err := menu.ReadWith(body, menuOptions(r.URL.Query()))
	if err != nil {
		refused := &wire.Problem{Status: http.StatusUnprocessableEntity, Code: "carta_invalida", Detail: err.Error()}
		if choice, ok := errors.AsType[*menu.LayoutError](err); ok {
			refused.MenuLayout = &choice.Layout
		}
		return nil, refused
	}
	return file, nil
}

// menuOptions reads ?hoja=NAME and each ?FIELD=TITLE.
func menuOptions(query url.Values) menu.Options {
	options := menu.Options{Sheet: query.Get(wire.SheetParameter), Columns: map[string]string{}}
	for _, field := range wire.MenuFields {
		if query.Has(field) {
			options.Columns[field] = query.Get(field)
		}
	}
	return options
}
