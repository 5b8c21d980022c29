package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/thedatashed/xlsxreader"
)

// A position is a row's number, from 1, and a column's index, from 0.
type position struct{ row, column int }

// A span is the first column of a merged range.
type span struct {
	position
	lastRow int
}

// A survey holds what the library leaves out of a sheet.
type survey struct {
	hidden   map[int]bool
	formulas map[int][]int       // columns, by row
	richText map[position]string // the library keeps only the first run of an inline string
	merged   []span
}

// surveySheet also refuses what the library would get wrong: it takes broken XML
// for the end of the sheet, needs every cell's address, and panics in its own
// goroutine on a negative index into the shared strings.
func surveySheet(f *zip.File) (*survey, error) {
	found := &survey{hidden: map[int]bool{}, formulas: map[int][]int{}, richText: map[position]string{}}
	var at position
	cells := 0
	err := walk(f, func(d *xml.Decoder, element xml.StartElement) error {
		switch element.Name.Local {
		case "row":
			previous := at.row
			at.row, _ = strconv.Atoi(attribute(element, "r")) // 0 if it has no number
			if at.row <= previous {
				return fmt.Errorf("%w: rows are unnumbered or out of order", ErrUnsupported)
			}
			if hidden, _ := strconv.ParseBool(attribute(element, "hidden")); hidden {
				found.hidden[at.row] = true
			}
		case "c":
			if cells++; cells > MaxCells {
				return ErrTooLarge
			}
			address, err := parseAddress(attribute(element, "r"))
			if err != nil {
				return err
			}
			at.column = address.column
			return found.addCell(d, element, at)
		case "mergeCell":
			return found.addMerged(attribute(element, "ref"))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}

func (s *survey) addCell(d *xml.Decoder, element xml.StartElement, at position) error {
	var cell struct {
		Formula *struct{} `xml:"f"`
		Value   string    `xml:"v"`
		Runs    []string  `xml:"is>r>t"`
		Inner   string    `xml:",innerxml"`
	}
	if err := d.DecodeElement(&cell, &element); err != nil {
		return err
	}
	kind := attribute(element, "t")
	// A minus sign may also be written as a character reference, with "&".
	if kind == "s" && strings.ContainsAny(cell.Inner, "-&") {
		return fmt.Errorf("row %d points at a shared string that cannot exist", at.row)
	}
	// An empty text is a formula's result. An empty number means that it has none.
	if cell.Formula != nil && (cell.Value != "" || kind != "str") {
		s.formulas[at.row] = append(s.formulas[at.row], at.column)
	}
	if len(cell.Runs) > 1 {
		s.richText[at] = strings.Join(cell.Runs, "")
	}
	return nil
}

// addMerged takes a range such as A2:A9.
func (s *survey) addMerged(ref string) error {
	from, to, isRange := strings.Cut(ref, ":")
	if !isRange {
		return nil
	}
	first, firstErr := parseAddress(from)
	last, lastErr := parseAddress(to)
	if last.row > first.row {
		s.merged = append(s.merged, span{first, last.row})
	}
	return errors.Join(firstErr, lastErr)
}

func parseAddress(address string) (position, error) {
	digits := strings.TrimLeft(address, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := strings.TrimSuffix(address, digits)
	row, err := strconv.Atoi(digits)
	if err != nil || letters == "" || len(letters) > len("XFD") {
		return position{}, fmt.Errorf("%w: %q is not a cell's address", ErrUnsupported, address)
	}
	return position{row, xlsxreader.Cell{Column: letters}.ColumnIndex()}, nil
}

// checkSharedStrings bounds the list that the library makes, which it sizes by
// the file's own count. It refuses phonetic guides, which the library would
// return in place of the text.
func checkSharedStrings(f *zip.File) error {
	elements := 0
	return walk(f, func(_ *xml.Decoder, element xml.StartElement) error {
		elements++
		count, _ := strconv.Atoi(attribute(element, "count")) // 0 if it has none
		switch {
		case count < 0:
			return errors.New("the count of shared strings is negative")
		case count > 2*MaxCells || elements > 2*MaxCells:
			return ErrTooLarge
		case element.Name.Local == "rPh":
			return fmt.Errorf("%w: it has phonetic guides", ErrUnsupported)
		}
		return nil
	})
}

// walk visits each element of an XML file, and fails if the file is damaged.
func walk(f *zip.File, visit func(*xml.Decoder, xml.StartElement) error) error {
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	d := xml.NewDecoder(r)
	for visited := false; ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) && visited {
			return nil
		}
		if err != nil {
			return err
		}
		if element, ok := token.(xml.StartElement); ok {
			visited = true
			if err := visit(d, element); err != nil {
				return err
			}
		}
	}
}

// attribute returns the last value of a repeated attribute, as the library does.
func attribute(element xml.StartElement, name string) (value string) {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			value = a.Value
		}
	}
	return value
}
