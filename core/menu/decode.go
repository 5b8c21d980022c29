package menu

import (
	"bytes"
	"strings"

	"github.com/tizon-mcp/tizon/internal/lang"
)

const sniffBytes = 1024

var (
	saveAsCSV = lang.T("En Excel o LibreOffice usa Archivo > Guardar como > CSV UTF-8; en Google Sheets, Archivo > Descargar > CSV; en Numbers, Archivo > Exportar a > CSV.",
		"In Excel or LibreOffice use File > Save As > CSV UTF-8; in Google Sheets, File > Download > CSV; in Numbers, File > Export To > CSV.")
	typeAsCSV = lang.T("Copia los platillos a una hoja de cálculo, con una columna «Platillo» y otra «Precio», y guárdala como CSV.",
		"Copy the dishes into a spreadsheet, with a column «Name» and another «Price», and save it as CSV.")
)

var errEncrypted = refuse("El archivo está protegido con contraseña. Quítasela y vuelve a guardarlo como .xlsx o CSV.",
	"The file is protected by a password. Remove it, and save the file again as .xlsx or CSV.")

// decode returns a file's text, and whether it had to be read as Windows-1252.
// It refuses what is not a table's text, and says how to get a CSV out of it.
func decode(data []byte) (text string, legacy bool, err error) {
	// An .xlsx with a password is kept in the same container as an .xls, as a
	// stream with this name in UTF-16.
	const (
		officeMagic      = "\xd0\xcf\x11\xe0"
		encryptedPackage = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e"
	)
	text, legacy, err = toUTF8(data)
	text = strings.TrimLeft(text, "\ufeff")
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) || strings.HasPrefix(text, magic) }
	switch {
	case starts(officeMagic) && bytes.Contains(data, []byte(encryptedPackage)):
		err = errEncrypted
	case starts(officeMagic):
		err = refuse("El archivo es un libro de Excel 97-2003 (.xls) u otro documento antiguo de Office. Guárdalo como .xlsx o CSV.",
			"The file is an Excel 97-2003 workbook (.xls) or another old Office document. Save it as .xlsx or CSV.")
	case starts("%PDF-"):
		err = refuse("El archivo es un PDF, no un CSV. %s", "The file is a PDF, not a CSV. %s", typeAsCSV)
	case starts(`{\rtf`):
		err = refuse("El archivo es un documento RTF, no un CSV. %s", "The file is an RTF document, not a CSV. %s", typeAsCSV)
	case starts("\x89PNG"), starts("\xff\xd8\xff"), starts("GIF8"), starts("RIFF"):
		err = refuse("El archivo es una imagen, no un CSV. %s", "The file is an image, not a CSV. %s", typeAsCSV)
	case starts("<!"), starts("<?xml"), starts("<html"):
		err = refuse("El archivo es una página web o un XML, no un CSV. Si se abre como hoja de cálculo, guárdalo como CSV. %s",
			"The file is a web page or XML, not a CSV. If it opens as a spreadsheet, save it as CSV. %s", saveAsCSV)
	case err != nil || isBinary(text[:min(len(text), sniffBytes)]):
		err = refuse("El archivo no es texto en UTF-8, en Windows-1252 ni en UTF-16 con marca de orden de bytes (BOM). %s",
			"The file is not text in UTF-8, in Windows-1252, or in UTF-16 with a byte order mark (BOM). %s", saveAsCSV)
	case isBlank(text):
		err = refuse("El archivo está vacío.", "The file is empty.")
	}
	return text, legacy, err
}

// isBinary tolerates the odd control character that exports leave in a cell.
func isBinary(sample string) bool {
	controls := len(where([]byte(sample), func(c byte) bool { return c < ' ' && c != '\t' && c != '\n' && c != '\r' }))
	return controls > 4 && controls > len(sample)/16
}
