package api

import (
	"net/http"

	"github.com/tizon-mcp/tizon/core/kitchen"
)

func (h *handler) putSettings(w http.ResponseWriter, r *http.Request) error {
	var change settingsJSON
	if err := readJSON(r, &change, `{"zona":"America/Mexico_City","corte":"04:00","moneda":"MXN"}`); err != nil {
		return err
	}
	settings, err := h.kitchen.Configure(r.Context(), kitchen.Settings(change))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, settingsJSON(settings))
}
