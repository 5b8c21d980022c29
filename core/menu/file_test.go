package menu_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/menu/xlsx"
	"github.com/tizon-mcp/tizon/internal/prose"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func inUTF16(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestEncodings(t *testing.T) {
	const text = "Artículo\tPrecio\r\nPiña 🍍 麻婆\t30\r\n"
	for _, file := range list(
		"\ufeff"+text, "\ufeff\ufeff"+text, text+"\x1a", norm.NFD.String(text),
		inUTF16("\ufeff"+text, binary.LittleEndian),
		inUTF16("\ufeff"+text, binary.BigEndian),
	) {
		expect(t, file, outcome{dishes: list("Piña 🍍 麻婆||3000")})
	}
	expect(t, "Art\xedculo;Precio\nAgua;1\nPi\xf1a;30 \x80", outcome{dishes: list("Agua||100", "Piña||3000"), warnings: list("3: Windows-1252")})
	expect(t, "Platillo;Precio\nPiÃ±a;30", outcome{dishes: list("PiÃ±a||3000"), warnings: list("2: acentos dañados")})
	expectRefusal(t, "Platillo;Precio\rCafé;1\rPi\xf1a;30", "Fila 2", "mezcla codificaciones")
	expectRefusal(t, "\ufeffPlatillo;Precio\rCafé;1\rPi\xf1a;30", "Fila 2", "mezcla codificaciones")
	expectRefusal(t, "Name,Price\nPing\x81ino,1", "Fila 2", "usa otra que UTF-8 y Windows-1252")
	expectRefusal(t, inUTF16(text, binary.LittleEndian), "UTF-16 con marca", "CSV UTF-8")
	expectRefusal(t, inUTF16("Name\tPrice\nA\t1", binary.BigEndian), "UTF-16 con marca", "CSV UTF-8")
}

func TestDecomposedAccentsAgreeWithNFC(t *testing.T) {
	for _, span := range [][2]rune{{0xc0, 0x12f}, {0x131, 0x17f}, {0x1ea0, 0x1ef9}} {
		for r := span[0]; r <= span[1]; r++ {
			if got := mustRead(t, "Name,Price\n"+norm.NFD.String(string(r))+",1").Listings[0].Name; got != string(r) {
				t.Errorf("decomposed %q gave %+q", r, got)
			}
		}
	}
}

// Stored kitchens hold these names and ids, so the same files must keep giving them.
func TestUnusualLettersKeepTheirNamesAndIDs(t *testing.T) {
	for _, c := range []struct{ cell, name, id string }{
		{"Pho\u031b\u0309", "Phở", "phở"},
		{"Vi\u00ea\u0323t", "Vi\u00ea\u0323t", "viet"},
		{"Jia\u030cozi", "Jia\u030cozi", "jiaozi"},
		{"Чаи\u0306", "Чаи\u0306", "чаи"},
	} {
		name := mustRead(t, "Name,Price\n"+c.cell+",1").Listings[0].Name
		if name != c.name || prose.Slug(name) != c.id {
			t.Errorf("%+q gave %+q, with id %+q", c.cell, name, prose.Slug(name))
		}
	}
}

func TestOtherKindsOfFile(t *testing.T) {
	for file, kind := range map[string]string{
		"PK\x03\x04\x14\x00[Content_Types].xml":    "incompleto",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1":         ".xls",
		"%PDF-1.7\nName,Price\nA,1":                "PDF",
		"{\\rtf1\\ansi":                            "RTF",
		"\x89PNG\r\n\x1a\n":                        "imagen",
		"\xff\xd8\xff\xe0\x00\x10JFIF":             "imagen",
		"<!DOCTYPE html><table>":                   "página web",
		"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03": "no es texto",
		"\xff\xfe\x00\x00N\x00\x00\x00a\x00\x00\x00m\x00\x00\x00e\x00\x00\x00": "no es texto",
	} {
		expectRefusal(t, file, kind, "CSV")
	}
	for _, file := range list("", " \r\n", "\ufeff", "sep=;\n") {
		expectRefusal(t, file, "vacío")
	}
}

func TestRowsAreNumberedAsInASpreadsheet(t *testing.T) {
	expect(t, "sep=;\r\n[Carta], verano\r\n\r\nPlatillo;Precio;Notas\nSope;30;\"dos\r\nlíneas\"\r;;\nGracias;;",
		outcome{dishes: list("Sope||3000"), skipped: list("6: «Gracias»")})
}

func TestQuotes(t *testing.T) {
	expect(t, "Platillo,Precio\nPizza 12\",100\n\"La Güera\" doble,80\n  \"Sope, \"\"el bueno\"\"\" , \"30\" \n\"Agua\nfresca\",20",
		outcome{dishes: list(`Pizza 12"||10000`, `"La Güera" doble||8000`, `Sope, "el bueno"||3000`, "Agua fresca||2000")})
	expect(t, "Platillo,Precio,Notas\nPozole,80,\"Extras:\ntostadas, 10\ncrema, 5\"", outcome{dishes: list("Pozole||8000")})

	expectRefusal(t, "Platillo,Precio\n\"Sope,30\nAgua,20\nFlan,caro", "Fila 2", "no se cierran", "Fila 4")
	expectRefusal(t, "Platillo,Precio\n\"Sope,30\n\"Agua, fría\",20", "Fila 2", "no se cierran")
	expectRefusal(t, "Platillo,Precio,Notas\nSope,30,\"rico\nAgua,20,fría", "Fila 2", "no se cierran")
	expectRefusal(t, "Platillo,Precio\n\"Sope,30\nPizza 12\",100", "Fila 2", "abarcan varias filas")
	expectRefusal(t, "Platillo,Precio,Notas\n\"Sope,30\nPizza 12\",100", "Fila 2", "abarcan varias filas")
	expectRefusal(t, "Platillo,Precio,Notas\nSope,30,\"rico\nAgua,20,\nPizza,100,de 12\"", "Fila 2", "abarcan varias filas")
	expectRefusal(t, "Platillo,Precio,Notas\nSope,30,\"rico\nAgua,20\nPizza,100,de 12\"", "Fila 2", "abarcan varias filas")
}

func TestMisplacedSeparators(t *testing.T) {
	expectRefusal(t, "Platillo,Precio\nSope, de pollo,30", "Fila 2", "más celdas que las 2")
	expectRefusal(t, "Platillo,Precio\nAgua,20\nSope;30", "Fila 3", "no separa sus columnas con «,»")
	expectRefusal(t, "Platillo\tPrecio\nAgua\t20\nSope,30", "Fila 3", "con tabulador")
}

func TestCellsAreCleaned(t *testing.T) {
	expect(t, "Platillo,Precio,Categoría,Estación\n\"\u200b Sope\u00a0 de\tpollo\u202e\x00\",30,-,—\n<b>Agua</b>,20,,",
		outcome{dishes: list("Sope de pollo||3000", "<b>Agua</b>||2000")})
	expectRefusal(t, "Platillo,Precio,Estación\nSope,30,??", "Fila 2", "no tiene letras ni números")
}

func numberedDishes(count int) string {
	var b strings.Builder
	b.WriteString("Platillo,Categoría,Precio\n")
	for i := range count {
		fmt.Fprintf(&b, "Platillo número %d,Sección %d,%d.50\n", i, i%40, i)
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	full := numberedDishes(wire.MaxDishes) + "Platillo número 0,Sección 0,0.50\n"
	full += strings.Repeat("\n", menu.MaxBytes-len(full))
	if r := mustRead(t, full); len(r.Listings) != wire.MaxDishes || len(r.Merged) != 1 {
		t.Errorf("a full file gave %d dishes and %d repeats", len(r.Listings), len(r.Merged))
	}
	expectRefusal(t, full+"\n", "5 MiB")
	expectRefusal(t, numberedDishes(wire.MaxDishes+1), "Fila 5002", "5000 platillos")
	expectRefusal(t, "Name,Price\n"+strings.Repeat("a\n", 50001), "50000 filas", "5000 platillos")
	expectRefusal(t, "["+strings.Repeat("{},", 50000)+"{}]", "50000 filas")
	expectRefusal(t, "Name,Price\nA,1"+strings.Repeat(",", 1000)+"x", "Fila 2", "1000 columnas")

	lengths := func(name, category, station int) string {
		return "Platillo,Categoría,Estación,Precio\n" + strings.Repeat("ñ", name) + "," + strings.Repeat("ñ", category) + "," + strings.Repeat("ñ", station) + ",1"
	}
	mustRead(t, lengths(120, 80, 40))
	expectRefusal(t, lengths(121, 81, 41), "Fila 2", "120 caracteres", "80 caracteres", "40 caracteres")
}

func BenchmarkRead(b *testing.B) {
	fill := func(start, piece, end string) string {
		return start + strings.Repeat(piece, (menu.MaxBytes-len(start)-len(end))/len(piece)) + end
	}
	const header = "Name,Price\n"
	for _, c := range [][2]string{
		{"500 dishes", numberedDishes(500)},
		{"5000 dishes", numberedDishes(5000)},
		{"blank lines", fill(header, "\n", "")},
		{"tiny rows", fill(header, "a,1\n", "")},
		{"commas", fill(header, ",", "")},
		{"quotes", fill(header, `"","""`, "")},
		{"one cell", fill(header, "é", ",1")},
		{"lines in a cell", fill(header+`"`, "a\n", `",1`)},
		{"wide titles", fill("", strings.Repeat("unaCosa,", 999)+"\n", "")},
		{"wide rows", fill(header[:10]+strings.Repeat(",x", 998)+"\n", "a,b"+strings.Repeat(",c", 998)+"\n", "")},
		{"json objects", fill("[", `{"name":"a","price":1,"notes":"`+strings.Repeat("x", 100)+`"},`, "{}]")},
		{"json keys", fill(`[{"name":"a","price":1`, `,"":0`, "}]")},
		{"json lists", fill(`{"":0`, `,"":[{"a":1}]`, "}")},
	} {
		data := []byte(c[1])
		b.Run(c[0], func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				_, _ = menu.Read(data, menu.Options{Workbooks: xlsx.Read})
			}
		})
	}
}
