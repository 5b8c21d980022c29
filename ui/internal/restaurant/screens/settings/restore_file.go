package settings

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// partBytes keeps each request of a restore short on a slow network.
const partBytes = wire.MaxRestoreBytes / 8

// A backupFile is a backup that was chosen, cut into the parts in which it is sent.
type backupFile struct {
	name    string
	parts   []backupPart // those still to send
	lines   int
	total   int64 // how many records the whole backup has
	missing int64 // how many of them the file lacks
	begun   bool  // the kitchen has some of it, or may have
}

type backupPart struct {
	text      string
	firstLine int
}

// asUTF8 reads a file that may have a byte order mark, or be in UTF-16.
func asUTF8(content []byte) *bufio.Reader {
	return bufio.NewReader(transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(encoding.Nop.NewDecoder())))
}

// firstRecord reports false for a file that is not a backup.
func firstRecord(content []byte) (wire.BackupLine, bool) {
	var line wire.BackupLine
	err := json.NewDecoder(asUTF8(content)).Decode(&line)
	return line, err == nil && line.IsRecord()
}

func isBackup(content []byte) bool {
	_, ok := firstRecord(content)
	return ok
}

// readBackup cuts a file into parts, between lines.
func readBackup(chosen dom.File) (*backupFile, error) {
	content, err := chosen.Read()
	if err != nil {
		return nil, errors.New(text.F("El navegador no pudo leer el archivo (%v).", "The browser could not read the file (%v).", err))
	}
	first, ok := firstRecord(content)
	if !ok {
		return nil, errors.New(text.F("%s no es un respaldo de Tizón: su primera línea no es un registro.", "%s is not a Tizón backup: its first line is not a record.", chosen.Name))
	}
	f, lines := &backupFile{name: chosen.Name}, asUTF8(content)
	var part strings.Builder
	firstLine, records := 1, int64(0)
	for {
		line, err := lines.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if torn := err != nil && strings.TrimSpace(line) != "" && wire.IsTornLine([]byte(line)); torn || line == "" {
			last := first.Seq - 1 + records
			f.total = max(first.Total, last)
			if torn {
				f.total = max(f.total, last+1)
			}
			f.parts, f.missing = append(f.parts, backupPart{part.String(), firstLine}), f.total-last
			return f, nil
		}
		f.lines++
		// A part starts with a record, so that none is only blank lines.
		if strings.TrimSpace(line) != "" {
			records++
			if part.Len()+len(line) > partBytes && records > 1 {
				f.parts = append(f.parts, backupPart{part.String(), firstLine})
				part.Reset()
				firstLine = f.lines
			}
		}
		part.WriteString(line)
	}
}

// nextRequest sends the total, which the oldest backups do not state, so that the
// kitchen knows when it is half restored.
func (f *backupFile) nextRequest() frames.Request {
	path := fmt.Sprintf("api/diario?reanudar=1&total=%d", f.total)
	if f.missing > 0 && len(f.parts) == 1 {
		path += "&parcial=1"
	}
	return frames.Request{Method: "PUT", Path: path, Body: f.parts[0].text}
}
