package menu

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/tizon-mcp/tizon/core/internal/charset"
)

const (
	sniffBytes = 1024
	saveAsCSV  = "En Excel o LibreOffice usa Archivo > Guardar como > CSV UTF-8; en Google Sheets, Archivo > Descargar > CSV; en Numbers, Archivo > Exportar a > CSV."
	typeAsCSV  = "Copia los platillos a una hoja de cálculo, con una columna «Platillo» y otra «Precio», y guárdala como CSV."
)

// decode returns a file's text, and whether it had to be read as Windows-1252.
// It refuses what is not text, and says how to get a CSV out of it.
func decode(data []byte) (text string, legacy bool, err error) {
	if err := refuseDocument(data); err != nil {
		return "", false, err
	}
	set := charset.Of(data)
	legacy = set == charset.Windows1252
	if (set == charset.UTF16LE || set == charset.UTF16BE) && len(data)%2 != 0 {
		return "", false, refuse("El archivo está en UTF-16 y termina a media letra: parece incompleto. Vuelve a guardarlo como CSV UTF-8.")
	}
	text, err = set.Decode(data)
	if err != nil {
		return "", false, err
	}
	text = strings.TrimLeft(text, "\ufeff")
	switch {
	case isBinary(text[:min(len(text), sniffBytes)]):
		return "", false, refuse("El archivo no es texto CSV, TSV ni JSON en una codificación conocida. %s", saveAsCSV)
	case legacy && isDamagedUTF8(data):
		before := data[:bytes.IndexRune(data, utf8.RuneError)]
		return "", false, refuse("El archivo está en UTF-8, pero la línea %d tiene letras en otra codificación. Corrígela y guárdalo como CSV UTF-8.", lineAt(string(before)))
	case isBlank(text):
		return "", false, refuse("El archivo está vacío.")
	case strings.HasPrefix(text, "<!") || strings.HasPrefix(text, "<?xml") || strings.HasPrefix(text, "<html"):
		return "", false, refuse("El archivo es una página web o un XML, no un CSV. Si se abre como hoja de cálculo, guárdalo como CSV. %s", saveAsCSV)
	}
	return text, legacy, nil
}

func refuseDocument(data []byte) error {
	// An .xlsx with a password is kept in the same container as an .xls, as a
	// stream with this name in UTF-16.
	const (
		officeMagic      = "\xd0\xcf\x11\xe0"
		encryptedPackage = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e"
	)
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	switch {
	case starts(officeMagic) && bytes.Contains(data, []byte(encryptedPackage)):
		return encryptedWorkbook
	case starts(officeMagic):
		return refuse("El archivo es un libro de Excel 97-2003 (.xls) u otro documento antiguo de Office. Guárdalo como .xlsx o CSV.")
	case starts("%PDF-"):
		return refuse("El archivo es un PDF, no un CSV. %s", typeAsCSV)
	case starts(`{\rtf`):
		return refuse("El archivo es un documento RTF, no un CSV. %s", typeAsCSV)
	case starts("\x89PNG"), starts("\xff\xd8\xff"), starts("GIF8"), starts("RIFF"):
		return refuse("El archivo es una imagen, no un CSV. %s", typeAsCSV)
	}
	return nil
}

// isBinary tolerates the odd control character that exports leave in a cell.
func isBinary(sample string) bool {
	controls := 0
	for i := range len(sample) {
		if c := sample[i]; c < ' ' && c != '\t' && c != '\n' && c != '\r' {
			controls++
		}
	}
	return controls > 4 && controls > len(sample)/16
}

// isDamagedUTF8 reports whether data, which is not valid UTF-8, was meant to
// be. Reading it as Windows-1252 would garble its good accents.
func isDamagedUTF8(data []byte) bool {
	valid := bytes.ToValidUTF8(data, nil)
	accented := bytes.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return -1
		}
		return r
	}, valid)
	return utf8.RuneCount(accented) >= len(data)-len(valid) || bytes.HasPrefix(data, []byte("\ufeff"))
}

// lineAt returns the number of the line on which the text before it ends.
func lineAt(before string) int {
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}
