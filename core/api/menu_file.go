package api

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/menu/workbook"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// readMenuFile reads a request's body as a menu file.
func (h *handler) readMenuFile(r *http.Request) (*menu.Report, error) {
	body, err := web.ReadBody(r)
	if err != nil {
		return nil, err
	}
	file, err := menu.Read(body, h.menuOptions(r.URL.Query()))
	if err != nil {
		refused := &web.Problem{Status: http.StatusUnprocessableEntity, Code: "carta_invalida", Detail: lang.Same(err.Error())}
		if choice, ok := errors.AsType[*menu.LayoutError](err); ok {
			refused.More = choice.Layout
		} else if errors.Is(err, workbook.ErrNoReader) {
			refused.Code = "lector_no_disponible"
		}
		return nil, refused
	}
	return file, nil
}

// menuOptions reads each ?hoja=NAME and ?FIELD=TITLE.
func (h *handler) menuOptions(query url.Values) menu.Options {
	options := menu.Options{Sheets: query[wire.SheetParameter], Columns: map[string]string{}, Workbooks: h.options.Workbooks}
	for _, field := range wire.MenuFields {
		if query.Has(field) {
			options.Columns[field] = query.Get(field)
		}
	}
	return options
}
