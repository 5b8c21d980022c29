package frames

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// MaxImportBytes bounds an exported log. It leaves room for a full log whose
// every byte needed an escape.
const MaxImportBytes = 32 << 20

type storedExchange struct {
	Version   int           `json:"version"`
	At        time.Time     `json:"at"`
	Millis    float64       `json:"ms"`
	Client    string        `json:"client,omitempty"`
	Transport Transport     `json:"transport"`
	Request   storedMessage `json:"request"`
	Response  storedMessage `json:"response"`
	Failure   string        `json:"failure,omitempty"`
	Truncated bool          `json:"truncated,omitempty"`
}

// Export writes exchanges as JSON Lines, without credentials, and leaves out those of
// the practice server. It calls pause between them.
func Export(exchanges []*Exchange, pause func()) string {
	var b strings.Builder
	for _, e := range exchanges {
		if e.IsPractice() {
			continue
		}
		line := storedExchange{
			Version: e.Request.version(), At: e.Started.UTC(), Millis: e.Millis, Client: e.Client, Transport: cmp.Or(e.Transport, HTTP),
			Request: storeRequest(e.Request), Response: store(e.Response.Headers, e.Response.Body),
			Failure: e.Failure, Truncated: e.Truncated,
		}
		line.Response.Status = e.Response.Status
		if e.Transport == PostMessage {
			line.Version = latestVersion
		}
		b.WriteString(protocol.JSON(line) + "\n")
		pause()
	}
	return b.String()
}

// Import reads what [Export] wrote: all of it, or nothing and an error that
// names the line. It calls pause between lines.
func Import(file string, pause func()) ([]*Exchange, error) {
	var exchanges []*Exchange
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(file, "\uFEFF")) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		e, err := importLine(line)
		if err == nil && len(exchanges) == maxExchanges {
			err = errors.New(text.F("un registro guarda hasta %d intercambios", "a log holds up to %d exchanges", maxExchanges))
		}
		if err != nil {
			return nil, fmt.Errorf("%s %d: %w", text.T("No se importó nada. Línea", "Nothing was imported. Line"), number, err)
		}
		exchanges = append(exchanges, e)
		pause()
	}
	if len(exchanges) == 0 {
		return nil, errors.New(text.T("No se importó nada: el archivo está vacío.", "Nothing was imported: the file is empty."))
	}
	return exchanges, nil
}

func importLine(line string) (*Exchange, error) {
	var s storedExchange
	err := json.Unmarshal([]byte(line), &s)
	if s.Version > latestVersion {
		return nil, errNewerFormat(strconv.Itoa(s.Version))
	}
	year := s.At.UTC().Year()
	if err != nil || s.Version < firstVersion || !slices.Contains([]Transport{HTTP, Stdio, PostMessage}, s.Transport) || year < 1 || year > 9999 {
		return nil, errors.New(text.T("no es un intercambio exportado por esta página", "it is not an exchange exported by this page"))
	}
	e := &Exchange{
		Imported: true, Started: s.At, Millis: s.Millis, Client: protocol.Clip(s.Client, maxLabelBytes), Transport: s.Transport,
		Failure: protocol.Clip(s.Failure, 1000), Truncated: s.Truncated,
	}
	e.Request, err = s.Request.request()
	if err != nil {
		return nil, err
	}
	e.Response, err = s.Response.response()
	if err != nil {
		return nil, err
	}
	return e, nil
}
