// Package xlsx gives the cells of a workbook, within limits that a Worker's
// memory can bear. github.com/thedatashed/xlsxreader reads the values, and
// survey.go finds what that library does not report.
package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/thedatashed/xlsxreader"
)

// The limits of one workbook.
const (
	MaxInflatedBytes = 16 << 20 // of its files once unzipped, and again of its cells' text
	MaxCells         = 500_000  // in the sheets that are read, counting blank ones before a row's last
	MaxSheets        = 100
)

// The reasons why a workbook cannot be read. Any other error means that it is damaged.
var (
	ErrNotWorkbook = errors.New("the archive holds no .xlsx workbook")
	ErrEncrypted   = errors.New("the archive is encrypted")
	ErrTooLarge    = errors.New("the workbook is past a limit")
	ErrUnsupported = errors.New("the library would misread the workbook")
)

// A Book is an open workbook.
type Book struct {
	file xlsxreader.XlsxFileCloser

	cells, textBytes int // read so far
}

// A Row is a row with at least one value. Its cells start at column A.
type Row struct {
	Number int
	Hidden bool
	Cells  []Cell
}

// A Cell is a value, without its format: a price shown as $12.50 is "12.5".
type Cell struct {
	Text    string
	Number  bool // Text has no thousands marks, and its point is decimal
	Formula bool // Text is the result that was saved with it, and "" if none was
	Merged  bool // Text comes from the top of a merged range
}

// Open reads a workbook's list of sheets and its shared strings. It checks the
// inflated size first, so an archive that is past the limit costs no time.
func Open(data []byte) (*Book, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	if err := checkArchive(archive); err != nil {
		return nil, err
	}
	// The library needs a styles file, which the format does not. It takes the first.
	styles, err := emptyStyles()
	if err != nil {
		return nil, err
	}
	archive.File = append(archive.File, styles)
	file, err := xlsxreader.NewReaderZip(archive)
	if err != nil {
		return nil, err
	}
	if len(file.Sheets) > MaxSheets {
		return nil, ErrTooLarge
	}
	return &Book{file: xlsxreader.XlsxFileCloser{XlsxFile: *file}}, nil
}

// checkArchive trusts the sizes that the archive declares, because archive/zip
// fails as soon as a file inflates past its own.
func checkArchive(archive *zip.Reader) error {
	const encryptedFlag = 1
	var inflated uint64
	for _, f := range archive.File {
		if f.Flags&encryptedFlag != 0 {
			return ErrEncrypted
		}
		inflated += min(f.UncompressedSize64, MaxInflatedBytes+1)
	}
	switch {
	case !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "xl/workbook.xml" }):
		return ErrNotWorkbook
	case inflated > MaxInflatedBytes:
		return ErrTooLarge
	}
	for _, f := range archive.File {
		if strings.EqualFold(f.Name, "xl/sharedStrings.xml") {
			if err := checkSharedStrings(f); err != nil {
				return err
			}
		}
	}
	return nil
}

func emptyStyles() (*zip.File, error) {
	var buffer bytes.Buffer
	w := zip.NewWriter(&buffer)
	part, err := w.CreateHeader(&zip.FileHeader{Name: "xl/styles.xml", Method: zip.Store})
	if err != nil {
		return nil, err
	}
	_, err = part.Write([]byte("<styleSheet/>"))
	if err := cmp.Or(err, w.Close()); err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(buffer.Bytes()), int64(buffer.Len()))
	if err != nil {
		return nil, err
	}
	return archive.File[0], nil
}

// Sheets returns the sheets' names, in the order of their tabs.
func (b *Book) Sheets() []string { return b.file.Sheets }

// Rows returns the rows of one of the Sheets, in order. A range that is merged
// over several rows gives its value to each of them.
func (b *Book) Rows(sheet string) ([]Row, error) {
	found, err := surveySheet(b.file.GetSheetFileForSheetName(sheet))
	if err != nil {
		return nil, err
	}
	var rows []Row
	// The library sends rows from a goroutine, which ends only when all have
	// been received. So this loop goes on after an error.
	for read := range b.file.ReadRows(sheet) {
		err = cmp.Or(err, read.Error)
		if err == nil {
			rows = append(rows, Row{Number: read.Index, Hidden: found.hidden[read.Index]})
			err = b.addCells(&rows[len(rows)-1], read.Cells, found)
		}
	}
	if err != nil {
		return nil, err
	}
	for _, merged := range found.merged {
		if err := b.fillDown(rows, merged); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

func (b *Book) addCells(row *Row, cells []xlsxreader.Cell, found *survey) error {
	for _, c := range cells {
		at := position{row.Number, c.ColumnIndex()}
		cell := Cell{Text: unescape(cmp.Or(found.richText[at], c.Value))}
		switch c.Type {
		case xlsxreader.TypeNumerical:
			cell.Text, cell.Number = plainNumber(c.Value), true
		case xlsxreader.TypeDateTime:
			cell.Text = plainTime(cell.Text)
		default:
		}
		if err := b.put(row, at.column, cell); err != nil {
			return err
		}
	}
	for _, column := range found.formulas[row.Number] {
		if err := b.widen(row, column); err != nil {
			return err
		}
		row.Cells[column].Formula = true
	}
	return nil
}

// fillDown copies the first cell of a merged range to the rows below it.
func (b *Book) fillDown(rows []Row, merged span) error {
	top, ok := slices.BinarySearchFunc(rows, merged.row, func(r Row, number int) int { return cmp.Compare(r.Number, number) })
	if !ok || merged.column >= len(rows[top].Cells) {
		return nil
	}
	cell := rows[top].Cells[merged.column]
	cell.Merged = true
	for i := top + 1; i < len(rows) && rows[i].Number <= merged.lastRow; i++ {
		if err := b.put(&rows[i], merged.column, cell); err != nil {
			return err
		}
	}
	return nil
}

// put counts a cell's text each time, since one shared string may fill many cells.
func (b *Book) put(row *Row, column int, cell Cell) error {
	b.textBytes += len(cell.Text) + 1
	switch {
	case b.textBytes > MaxInflatedBytes:
		return ErrTooLarge
	case cell.Text == "":
		return nil
	}
	if err := b.widen(row, column); err != nil {
		return err
	}
	row.Cells[column] = cell
	return nil
}

func (b *Book) widen(row *Row, column int) error {
	if column < 0 {
		return fmt.Errorf("a cell of row %d has no column", row.Number)
	}
	missing := max(column+1-len(row.Cells), 0)
	b.cells += missing
	if b.cells > MaxCells {
		return ErrTooLarge
	}
	row.Cells = append(row.Cells, make([]Cell, missing)...)
	return nil
}

// plainNumber rounds to the 15 digits that a spreadsheet shows, so that
// 12.989999999999998 is 12.99, and writes the result without an exponent.
func plainNumber(stored string) string {
	exact, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'e', 14, 64), 64) // it was just formatted
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// plainTime writes a time without a date as 0:15:00, or from one hour on as
// 1:30. The library gives it a date in 1899, and may lose a second by truncating.
func plainTime(text string) string {
	t, err := time.Parse(time.RFC3339, text)
	if err != nil || t.Year() > 1899 {
		return text
	}
	if t.Second() == 59 {
		t = t.Add(time.Second)
	}
	if t.Hour() > 0 {
		return fmt.Sprintf("%d:%02d", t.Hour(), t.Minute())
	}
	return t.Format("0:04:05")
}

// unescape restores the characters that a workbook writes as _x000D_.
func unescape(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "_x")
		if !found {
			return out.String() + text
		}
		out.WriteString(before)
		code, err := strconv.ParseUint(after[:min(len(after), 4)], 16, 16)
		if err == nil && len(after) > 4 && after[4] == '_' {
			out.WriteRune(rune(code))
			text = after[5:]
		} else {
			out.WriteString("_x")
			text = after
		}
	}
}
