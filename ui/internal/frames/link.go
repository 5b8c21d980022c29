package frames

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// LinkPrefix starts the fragment of a replay link.
const LinkPrefix = "repetir="

const maxLinkBytes = 512 << 10 // of JSON, before compression

// Linked is a request in a link.
type Linked struct {
	Request
	// StopAfter is for a subscription. Unless it is 0, the stream is closed once that many
	// requests have been sent, counting this one.
	StopAfter int
}

type storedLinked struct {
	storedMessage
	StopAfter int `json:"stop_after,omitempty"`
}

// EncodeLink returns the fragment that carries requests, without their
// credentials. It refuses more than a link may hold.
func EncodeLink(requests []Linked) (string, error) {
	stored := make([]storedLinked, len(requests))
	size, version := 0, firstVersion
	for i, r := range requests {
		size += len(r.Body)
		if size > maxLinkBytes {
			return "", errLinkTooLarge()
		}
		stored[i], version = storedLinked{storeRequest(r.Request), r.StopAfter}, max(version, r.version())
	}
	plain := protocol.JSON(stored)
	if len(plain) > maxLinkBytes || len(requests) > maxExchanges {
		return "", errLinkTooLarge()
	}
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, flate.DefaultCompression)
	if err != nil {
		return "", err
	}
	_, _ = io.WriteString(w, plain) // Close reports what Write would
	if err := w.Close(); err != nil {
		return "", err
	}
	return fmt.Sprintf("%s%d.%s", LinkPrefix, version, base64.RawURLEncoding.EncodeToString(packed.Bytes())), nil
}

// DecodeLink returns all the requests in a fragment, or an error that says why
// none should be sent.
func DecodeLink(fragment string) ([]Linked, error) {
	requests, err := decodeLink(fragment)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", text.T("No se pudo abrir el enlace", "The link could not be opened"), err)
	}
	return requests, nil
}

func decodeLink(fragment string) ([]Linked, error) {
	damaged := errors.New(text.T(
		"está incompleto o dañado; pide que te lo envíen entero",
		"it is incomplete or damaged; ask for it to be sent whole"))
	version, payload, _ := strings.Cut(strings.TrimPrefix(fragment, LinkPrefix), ".")
	n, err := strconv.Atoi(version)
	if err != nil || n < firstVersion {
		return nil, damaged
	}
	if n > latestVersion {
		return nil, errNewerFormat(strconv.Itoa(n))
	}
	packed := base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(payload))
	plain, err := io.ReadAll(io.LimitReader(flate.NewReader(packed), maxLinkBytes+1))
	if len(plain) > maxLinkBytes {
		return nil, errLinkTooLarge()
	}
	var items []json.RawMessage
	if err != nil || json.Unmarshal(plain, &items) != nil {
		return nil, damaged
	}
	if len(items) > maxExchanges {
		return nil, errLinkTooLarge()
	}
	requests := make([]Linked, len(items))
	for i, item := range items {
		var m storedLinked
		if json.Unmarshal(item, &m) != nil {
			return nil, damaged
		}
		requests[i].StopAfter = m.StopAfter
		requests[i].Request, err = m.request()
		if err != nil {
			return nil, fmt.Errorf("%s %d: %w", text.T("llamada", "call"), i+1, err)
		}
	}
	return requests, nil
}

func errLinkTooLarge() error {
	return errors.New(text.F(
		"un enlace lleva hasta %d llamadas y %d KiB; exporta el registro",
		"a link carries up to %d calls and %d KiB; export the log instead", maxExchanges, maxLinkBytes>>10))
}
