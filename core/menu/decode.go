package menu

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	sniffBytes = 1024
	saveAsCSV  = "En Excel o LibreOffice usa Archivo > Guardar como > CSV UTF-8; en Google Sheets, Archivo > Descargar > CSV; en Numbers, Archivo > Exportar a > CSV."
	typeAsCSV  = "Copia los platillos a una hoja de cálculo, con una columna «Platillo» y otra «Precio», y guárdala como CSV."

	// windowsHigh holds bytes 0x80 to 0x9F of Windows-1252; the rest is Latin-1.
	// x/text's charmap would add 20 KB to the compressed WebAssembly module.
	windowsHigh = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ"
)

// decode returns a file's text, and whether it had to be read as Windows-1252.
// It refuses what is not text, and says how to get a CSV out of it.
func decode(data []byte) (text string, legacy bool, err error) {
	if err := refuseDocument(data); err != nil {
		return "", false, err
	}
	switch order := utf16Order(data); {
	case order != nil && len(data)%2 != 0:
		return "", false, refuse("El archivo está en UTF-16 y termina a media letra: parece incompleto. Vuelve a guardarlo como CSV UTF-8.")
	case order != nil:
		text = fromUTF16(data, order)
	case utf8.Valid(data):
		text = string(data)
	case isBinary(string(data[:min(len(data), sniffBytes)])):
		return "", false, refuseBinary()
	default:
		if line, damaged := damagedUTF8(data); damaged {
			return "", false, refuse("El archivo está en UTF-8, pero la línea %d tiene letras en otra codificación. Corrígela y guárdalo como CSV UTF-8.", line)
		}
		text, legacy = fromWindows1252(data), true
	}
	text = strings.TrimLeft(text, "\ufeff")
	switch {
	case isBinary(text[:min(len(text), sniffBytes)]):
		return "", false, refuseBinary()
	case isBlank(text):
		return "", false, refuse("El archivo está vacío.")
	case strings.HasPrefix(text, "<!") || strings.HasPrefix(text, "<?xml") || strings.HasPrefix(text, "<html"):
		return "", false, refuse("El archivo es una página web o un XML, no un CSV. Si se abre como hoja de cálculo, guárdalo como CSV. %s", saveAsCSV)
	}
	return text, legacy, nil
}

func refuseDocument(data []byte) error {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	switch {
	case starts("PK\x03\x04"):
		return refuse("El archivo es un libro (.xlsx, .ods, .numbers) o un .zip, no un CSV. %s", saveAsCSV)
	case starts("\xd0\xcf\x11\xe0"):
		return refuse("El archivo es un libro de Excel (.xls) u otro documento de Office, no un CSV. %s", saveAsCSV)
	case starts("%PDF-"):
		return refuse("El archivo es un PDF, no un CSV. %s", typeAsCSV)
	case starts(`{\rtf`):
		return refuse("El archivo es un documento RTF, no un CSV. %s", typeAsCSV)
	case starts("\x89PNG"), starts("\xff\xd8\xff"), starts("GIF8"), starts("RIFF"):
		return refuse("El archivo es una imagen, no un CSV. %s", typeAsCSV)
	}
	return nil
}

func refuseBinary() error {
	return refuse("El archivo no es texto CSV, TSV ni JSON en una codificación conocida. %s", saveAsCSV)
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

// utf16Order returns nil unless data is UTF-16. Without a byte-order mark it
// goes by the zero byte that accompanies each digit, separator and Latin letter.
func utf16Order(data []byte) binary.ByteOrder {
	sample := data[:min(len(data), sniffBytes)]
	var zeros [2]int
	for i, c := range sample {
		if c == 0 {
			zeros[i%2]++
		}
	}
	mostly := func(side int) bool { return zeros[side] > len(sample)/8 && zeros[side] > 4*zeros[1-side] }
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), mostly(1):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte("\xfe\xff")), mostly(0):
		return binary.BigEndian
	}
	return nil
}

func fromUTF16(data []byte, order binary.ByteOrder) string {
	var b strings.Builder
	b.Grow(len(data) / 2)
	for i := 0; i < len(data); i += 2 {
		r := rune(order.Uint16(data[i:]))
		if utf16.IsSurrogate(r) && i+2 < len(data) {
			if pair := utf16.DecodeRune(r, rune(order.Uint16(data[i+2:]))); pair != utf8.RuneError {
				r = pair
				i += 2
			}
		}
		b.WriteRune(r)
	}
	return b.String()
}

// damagedUTF8 tells UTF-8 with stray bytes, whose good accents Windows-1252
// would garble, from a legacy file, and gives the line of the first such byte.
func damagedUTF8(data []byte) (line int, damaged bool) {
	good, bad, first := 0, 0, 0
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		if size > 1 {
			good++
		} else if r == utf8.RuneError {
			if bad++; bad == 1 {
				first = i
			}
		}
		i += size
	}
	return lineAt(string(data[:first])), good >= bad || bytes.HasPrefix(data, []byte("\ufeff"))
}

// lineAt returns the number of the line on which the text before it ends.
func lineAt(before string) int {
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}

func fromWindows1252(data []byte) string {
	high := []rune(windowsHigh)
	var b strings.Builder
	b.Grow(len(data) + len(data)/8)
	for _, c := range data {
		if 0x80 <= c && c < 0xa0 {
			b.WriteRune(high[c-0x80])
		} else {
			b.WriteRune(rune(c))
		}
	}
	return b.String()
}
