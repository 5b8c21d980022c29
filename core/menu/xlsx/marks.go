package xlsx

import (
	"bytes"
	"regexp"

	"github.com/xuri/excelize/v2"
)

// The library's stream of rows leaves out three things that a menu needs: which
// cells are merged, which formulas were saved without a result, and whether broken
// XML ended the stream early. addMarks writes them into each sheet as values, so
// that the stream delivers them. Nobody types these private-use characters.
const (
	formulaMark = "\uf8f0" // starts the result of a formula that has none, or has 0
	endMark     = "\uf8f1" // starts an added last row, and is followed by the merged ranges
)

func addMarks(f *excelize.File) {
	// Some programs write each tag as <x:tag>. A formula whose result is text has t="str", and does not match.
	mergedRange := regexp.MustCompile(`mergeCell ref=["'](\w+:\w+)`)
	uncalculated := regexp.MustCompile(`(<(?:x:)?c(?: [rs]="\w+"| t="n")*>)\s*<(?:x:)?f\b[^<]*(?:</(?:x:)?f>)?\s*(?:<(?:x:)?v ?/>|<(?:x:)?v>(0?)</(?:x:)?v>)?\s*(</(?:x:)?c>)`)
	f.Pkg.Range(func(name, content any) bool {
		xml, _ := content.([]byte)
		end := bytes.LastIndexByte(xml[:max(bytes.LastIndex(xml, []byte("sheetData>")), 0)], '<')
		if end < 0 || xml[end+1] != '/' {
			return true // it is no sheet, an empty one, or one cut short
		}
		lastRow := []byte(`<row><c t="str"><v>` + endMark)
		for _, merged := range mergedRange.FindAllSubmatch(xml[end:], maxHeldElements) {
			lastRow = append(append(lastRow, ' '), merged[1]...)
		}
		xml = append(xml[:end], append(lastRow, "</v></c></row>"...)...)
		if bytes.Contains(xml, []byte("<f")) || bytes.Contains(xml, []byte("<x:f")) {
			xml = uncalculated.ReplaceAll(xml, []byte("${1}<v>"+formulaMark+"${2}</v>${3}"))
		}
		f.Pkg.Store(name, xml)
		return true
	})
}
