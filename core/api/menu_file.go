package api

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// readMenuFile reads a request's body as a menu file.
func (h *handler) readMenuFile(r *http.Request) (*menu.Report, error) {
	body, err := web.ReadBody(r)
	if err != nil {
		return nil, err
	}
	file, err := menu.Read(body, h.menuOptions(r.URL.Query()))
	if refusal, ok := errors.AsType[*teach.Refusal](err); ok {
		refused := web.Refused(http.StatusUnprocessableEntity, refusal)
		if choice, ok := errors.AsType[*menu.LayoutError](err); ok {
			refused.More = choice.Layout
		}
		return nil, refused
	}
	return file, err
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
