// Package backup reads and writes a journal's records as JSON Lines. A backup
// names no kitchen, so that it can be restored under any name.
package backup

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tizon-mcp/tizon/core/teach"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/wire"
)

// maxLineBytes holds the largest record there is: the largest menu file, with
// every character escaped.
const maxLineBytes = 64 << 20

// A Record has the fields of a journal.Record, which converts to it.
type Record struct {
	Seq     int64
	At      int64
	Kind    string
	Version int
	Data    []byte
}

// A File is a backup, or one part of it.
type File struct {
	Records []Record // at least one
	Total   int64    // how many the whole backup has, if this part has a first line that says so

	// Torn is set when the file ends in the middle of a line. It says what is wrong
	// with that line, which Records leaves out.
	Torn *teach.Refusal
}

// CodeInvalid refuses a file that is not a backup, or that cannot be restored.
const CodeInvalid teach.Code = "diario_invalido"

// Write writes one record as one line. The first record also carries the
// journal's length, by which a file that lost its last lines is recognised.
func Write(w io.Writer, r Record, journalLength int64) error {
	line := wire.BackupLine{Seq: r.Seq, At: &r.At, Kind: r.Kind, Version: r.Version, Data: r.Data}
	if r.Seq == 1 {
		line.Total = journalLength
	}
	text, err := json.Marshal(line)
	if err != nil {
		return err
	}
	crc, err := checksum(text)
	if err != nil {
		return err
	}
	line.CRC = &crc
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(line)
}

// checksum covers what a line means rather than its bytes, because tools such as
// jq respell escapes and reorder keys. It is stored format: the CRC-32 of the
// line without its crc, as encoding/json writes it from a map.
func checksum(line []byte) (uint32, error) {
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return 0, err
	}
	delete(fields, "crc")
	canonical, err := json.Marshal(fields)
	if err != nil {
		return 0, err
	}
	return crc32.ChecksumIEEE(canonical), nil
}

// Read takes the file as editors and shells save it: with a byte order mark,
// CRLF or blank lines, or in the UTF-16 that Windows PowerShell writes for
// `tizon export > file`. Any error but a refusal is the reader's.
func Read(file io.Reader) (File, error) {
	var records []Record
	var total int64
	checked := false // whether a line so far had a checksum
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLineBytes)
	for n := 1; lines.Scan(); n++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		l, flaw := parseLine(lines.Bytes(), checked)
		if flaw != nil && lines.Err() != nil {
			break // a failed read cut the line short, and is the error to report
		}
		if flaw != nil {
			problem := &teach.Refusal{Code: CodeInvalid, Detail: lang.F("La línea %d del respaldo %s.", "Line %d of the backup %s.", n, *flaw)}
			if len(records) > 0 && wire.IsTornLine(lines.Bytes()) && !lines.Scan() && lines.Err() == nil {
				return File{Records: records, Total: max(total, records[len(records)-1].Seq+1), Torn: problem}, nil
			}
			return File{}, problem
		}
		total, checked = max(total, l.Total), l.CRC != nil
		records = append(records, Record{Seq: l.Seq, At: *l.At, Kind: l.Kind, Version: l.Version, Data: l.Data})
	}
	err := lines.Err()
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return File{}, teach.Refuse(CodeInvalid, "El respaldo tiene una línea de más de %d MiB, que no puede ser un registro.",
			"The backup has a line of more than %d MiB, which cannot be a record.", maxLineBytes>>20)
	case err != nil:
		return File{}, fmt.Errorf("reading the backup: %w", err)
	case len(records) == 0:
		return File{}, teach.Refuse(CodeInvalid, "El respaldo está vacío.", "The backup is empty.")
	}
	return File{Records: records, Total: total}, nil
}

// parseLine returns a line's record, or else its flaw, which completes "Line 3 of the backup …".
func parseLine(text []byte, needsChecksum bool) (_ wire.BackupLine, flaw *lang.Text) {
	if !utf8.Valid(text) {
		return wire.BackupLine{}, new(lang.T("no es un registro: su texto no es UTF-8", "is not a record: its text is not UTF-8"))
	}
	// Compacting undoes an editor's spacing, so that Data is what was exported.
	var compact bytes.Buffer
	if err := json.Compact(&compact, text); err != nil {
		return wire.BackupLine{}, new(lang.T("no es un registro: no es un JSON completo; cada registro va entero en su línea",
			"is not a record: it is not complete JSON; each record goes whole on its own line"))
	}
	var l wire.BackupLine
	if err := json.Unmarshal(compact.Bytes(), &l); err != nil || !l.IsRecord() {
		return wire.BackupLine{}, new(lang.T("no es un registro: le falta seq, at, kind, version o data, o alguno es de otro tipo",
			"is not a record: it lacks seq, at, kind, version or data, or one of them has another type"))
	}
	if l.CRC == nil && l.Total == 0 && !needsChecksum {
		return l, nil
	}
	if crc, err := checksum(compact.Bytes()); err != nil || l.CRC == nil || crc != *l.CRC {
		return wire.BackupLine{}, new(lang.T("cambió después de exportarse: le falta su crc, o no coincide. Usa otra copia del respaldo",
			"changed after it was exported: its crc is missing, or does not match. Use another copy of the backup"))
	}
	return l, nil
}
