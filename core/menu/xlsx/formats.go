package xlsx

import (
	"cmp"
	"strings"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// The ids of the built-in number formats that cells are read in.
const (
	dateFormat = 14
	// timeFormat shows no seconds. Typing 15:00 for fifteen minutes gives a cell fifteen
	// hours in it, so from one hour on the cell stays "15:00", which a menu refuses.
	timeFormat     = 20
	durationFormat = 46
	noFormat       = -1
)

// dropFormats makes the library give numbers as they are stored, never rounded for
// display. Dates and times keep a format, since 46154 would pass for a price.
func dropFormats(f *excelize.File) {
	kept := map[int]int{
		14: dateFormat, 15: dateFormat, 16: dateFormat, 17: dateFormat, 22: dateFormat, 18: timeFormat, 20: timeFormat,
		19: durationFormat, 21: durationFormat, 45: durationFormat, 46: durationFormat, 47: durationFormat,
	}
	if custom := f.Styles.NumFmts; custom != nil {
		for _, format := range custom.NumFmt {
			kept[format.NumFmtID] = formatFor(format.FormatCode)
		}
	}
	// The library miscounts a duration's hours in a workbook whose dates start in 1904.
	f.Styles.NumFmts, f.WorkBook.WorkbookPr = nil, nil
	if styles := f.Styles.CellXfs; styles != nil {
		for _, style := range styles.Xf {
			if id := style.NumFmtID; id != nil {
				*id = cmp.Or(kept[*id], noFormat)
			}
		}
	}
}

// formatFor returns the format to read in place of a workbook's own, such as "d/m/yy".
func formatFor(code string) int {
	units := ""
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(code) {
		for _, token := range section.Items {
			switch token.TType {
			case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeGeneral:
				if units == "" {
					return noFormat
				}
			case nfp.TokenTypeElapsedDateTimes:
				return durationFormat
			case nfp.TokenTypeDateTimes:
				units += strings.ToLower(token.TValue)
			}
		}
	}
	switch {
	case units == "":
		return noFormat
	case strings.ContainsAny(units, "yd") || !strings.ContainsAny(units, "hs"):
		return dateFormat
	case strings.Contains(units, "s"):
		return durationFormat
	}
	return timeFormat
}
