package api

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"net/http"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (h *handler) getJournal(w http.ResponseWriter, r *http.Request) error {
	after, afterErr := queryCount(r, "tras", 0)
	limit, limitErr := queryCount(r, "limite", math.MaxInt64)
	if err := cmp.Or(afterErr, limitErr); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/jsonl; charset=utf-8")
	out := &startedWriter{ResponseWriter: w}
	err := h.kitchen.Journal.Export(r.Context(), out, after, limit)
	if err != nil && out.started {
		// The status has been sent. Breaking the connection is the one way left to
		// keep half a backup from passing for a whole one.
		h.options.Log.Error("backup cut short", "error", err)
		panic(http.ErrAbortHandler)
	}
	return err
}

type startedWriter struct {
	http.ResponseWriter
	started bool
}

func (w *startedWriter) Write(p []byte) (int, error) {
	w.started = true
	return w.ResponseWriter.Write(p)
}

func queryCount(r *http.Request, name string, otherwise int64) (int64, error) {
	text := r.URL.Query().Get(name)
	n, ok := protocol.ParseCount(text, otherwise)
	if !ok {
		return 0, web.Errorf(http.StatusBadRequest, teach.CodeInvalid,
			"%s debe ser un número entero, 0 o mayor, y es %s.",
			"%s must be a whole number, 0 or more, and is %s.", name, prose.Echo(text))
	}
	return n, nil
}

func (h *handler) putJournal(w http.ResponseWriter, r *http.Request) error {
	if h.options.Demo {
		return web.Errorf(http.StatusConflict, journal.CodeNotEmpty,
			"Esta cocina es la demostración. Un respaldo solo se restaura en una cocina propia y vacía.",
			"This kitchen is the demo. A backup is restored only into an empty kitchen of your own.")
	}
	options, err := restoreOptions(r)
	if err != nil {
		return err
	}
	body, err := web.ReadBody(r)
	if p, ok := errors.AsType[*web.Problem](err); ok && p.Status == http.StatusRequestEntityTooLarge {
		return web.Errorf(p.Status, p.Code, "%s Envía el respaldo en partes, cortadas entre líneas, con ?continuar=1.",
			"%s Send the backup in parts, cut between lines, with ?continuar=1.", p.Detail)
	}
	if err != nil {
		return err
	}
	var restored journal.Restored
	if len(body) == 0 && options.Ending == journal.AcceptCut {
		restored, err = h.kitchen.Journal.EndRestore(r.Context(), options.KeepKeys)
	} else {
		restored, err = h.kitchen.Journal.Restore(r.Context(), bytes.NewReader(body), options)
	}
	if err != nil {
		return err
	}
	return web.WriteJSON(w, http.StatusOK, wire.Restored{Records: restored.Records, Version: h.kitchen.Journal.Version(), Missing: restored.Missing, Suspended: restored.Suspended})
}

func restoreOptions(r *http.Request) (options journal.RestoreOptions, err error) {
	query := r.URL.Query()
	switch {
	case query.Get("reanudar") == "1":
		options.Mode = journal.RestoreMissing
	case query.Get("continuar") == "1":
		options.Mode = journal.RestoreNext
	}
	partial, partialErr := restoreSwitch(r, "parcial")
	if partial {
		options.Ending = journal.AcceptCut
	}
	var keysErr error
	options.KeepKeys, keysErr = restoreSwitch(r, "conservar_llaves")
	options.Total, err = queryCount(r, "total", 0)
	return options, cmp.Or(partialErr, keysErr, err)
}

// restoreSwitch refuses a value such as "true", since a restore that ignored it could not be done again.
func restoreSwitch(r *http.Request, name string) (bool, error) {
	query := r.URL.Query()
	if value := query.Get(name); query.Has(name) && value != "0" && value != "1" {
		return false, web.Errorf(http.StatusBadRequest, teach.CodeInvalid,
			"%s debe ser 1 o 0, y es %s.",
			"%s must be 1 or 0, and is %s.", name, prose.Echo(value))
	}
	return query.Get(name) == "1", nil
}
