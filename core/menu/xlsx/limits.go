package xlsx

import (
	"archive/zip"
	"bytes"
	"io"
	"path"
	"slices"

	"github.com/tizon-mcp/tizon/core/menu/workbook"
)

// The limits of one workbook. The refusal in package menu names them.
const (
	maxUnzippedBytes = 16 << 20 // of its parts, and again of its cells' text
	maxCells         = 500_000  // counting blank ones before a row's last
	maxSheets        = 100
	maxHeldElements  = 250_000 // of XML that the library holds at once: the shared strings, the styles, one row
)

// checkArchive refuses what the library would not: a part that fails its checksum,
// or that is small as text and large in memory. It can trust the declared sizes,
// because archive/zip fails as soon as a part inflates past its own.
func checkArchive(file []byte) error {
	const encryptedFlag = 1
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return err
	}
	var unzipped uint64
	for _, part := range archive.File {
		if part.Flags&encryptedFlag != 0 {
			return workbook.ErrEncrypted
		}
		unzipped += min(part.UncompressedSize64, maxUnzippedBytes+1)
	}
	switch {
	case !slices.ContainsFunc(archive.File, func(part *zip.File) bool { return part.Name == "xl/workbook.xml" }):
		return workbook.ErrNotWorkbook
	case unzipped > maxUnzippedBytes:
		return workbook.ErrTooLarge
	}
	var held, longestString, widestRow int
	for _, part := range archive.File {
		var content bytes.Buffer
		content.Grow(int(part.UncompressedSize64) + bytes.MinRead)
		r, err := part.Open()
		if err == nil {
			_, err = io.Copy(&content, r)
		}
		switch ext := path.Ext(part.Name); {
		case err != nil:
			return err
		case path.Base(path.Dir(part.Name)) == "worksheets":
			widestRow = max(widestRow, largest(content.Bytes(), "row>", elements))
		case ext == ".xml" || ext == ".rels":
			held += elements(content.Bytes())
			if bytes.Contains(content.Bytes(), []byte("si>")) {
				longestString = max(longestString, largest(content.Bytes(), "si>", func(text []byte) int { return len(text) }))
			}
		}
	}
	// The library copies a shared string into each cell of a row before it returns the row.
	if held+widestRow > maxHeldElements || widestRow*longestString > 4*maxUnzippedBytes {
		return workbook.ErrTooLarge
	}
	return nil
}

func elements(xml []byte) int { return bytes.Count(xml, []byte("<")) - bytes.Count(xml, []byte("</")) }

// largest returns the greatest measure among the pieces of xml that end in a tag.
func largest(xml []byte, tag string, measure func([]byte) int) (most int) {
	for piece := range bytes.SplitAfterSeq(xml, []byte(tag)) {
		if bytes.HasSuffix(piece, []byte(tag)) {
			most = max(most, measure(piece))
		}
	}
	return most
}
