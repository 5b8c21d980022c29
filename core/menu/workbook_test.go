package menu_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/menu/xlsx"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// A cell is the XML that follows its address in <c r="A1". An empty one is left out.
type cell string

func inline(text string) cell {
	return cell(` t="inlineStr"><is><t xml:space="preserve">` + html.EscapeString(text) + `</t></is>`)
}

func number(stored string) cell { return cell("><v>" + stored + "</v>") }

const namespace = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`

// A book writes a workbook's XML by hand, so that tests can save it in any form.
type book struct {
	names, sheets []string
	strings       []string
	noStyles      bool
	hidden        string // the name of a hidden sheet
}

func (b *book) shared(text string) cell {
	b.strings = append(b.strings, `<si><t xml:space="preserve">`+html.EscapeString(text)+`</t></si>`)
	return cell(fmt.Sprintf(` t="s"><v>%d</v>`, len(b.strings)-1))
}

func rowXML(n int, hidden bool, cells ...cell) string {
	xml := fmt.Sprintf(`<row r="%d" hidden="%t">`, n, hidden)
	for i, c := range cells {
		if c != "" {
			xml += fmt.Sprintf(`<c r="%c%d"%s</c>`, 'A'+i, n, c)
		}
	}
	return xml + "</row>"
}

// addXML adds a sheet of rows, with merged ranges such as A2:A4.
func (b *book) addXML(name, rows string, merged ...string) *book {
	xml := "<worksheet " + namespace + "><sheetData>" + rows + "</sheetData><mergeCells>"
	for _, ref := range merged {
		xml += `<mergeCell ref="` + ref + `"/>`
	}
	b.names, b.sheets = append(b.names, name), append(b.sheets, xml+"</mergeCells></worksheet>")
	return b
}

// add adds a sheet of text, from lines whose cells are parted by semicolons.
func (b *book) add(name string, lines ...string) *book {
	rows := ""
	for i, line := range lines {
		var cells []cell
		for text := range strings.SplitSeq(line, ";") {
			cells = append(cells, b.shared(text))
		}
		rows += rowXML(i+1, false, cells...)
	}
	return b.addXML(name, rows)
}

func (b *book) file() string {
	var sheets, links string
	var parts []string
	for i, name := range b.names {
		state := map[bool]string{true: "hidden", false: "visible"}[name == b.hidden]
		sheets += fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="r%[2]d" state="%s"/>`, html.EscapeString(name), i+1, state)
		links += fmt.Sprintf(`<Relationship Id="r%d" Target="worksheets/sheet%[1]d.xml"/>`, i+1)
		parts = append(parts, fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1), b.sheets[i])
	}
	if !b.noStyles {
		// Styles: 1 is money, 2 a time with seconds, 3 a date, 4 a time without seconds,
		// 5 pesetas, 6 elapsed minutes, 7 a whole number, and 8 a date of the workbook's own.
		parts = append(parts, "xl/styles.xml", `<styleSheet `+namespace+`><numFmts><numFmt numFmtId="164" formatCode="&quot;$&quot;#,##0.00\ [$MXN]"/>`+
			`<numFmt numFmtId="165" formatCode="#,##0.00\ _P_t_s"/><numFmt numFmtId="166" formatCode="[mm]:ss"/><numFmt numFmtId="167" formatCode="[$-80A]d\-mmm;@"/></numFmts>`+
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="21"/><xf numFmtId="14"/><xf numFmtId="20"/>`+
			`<xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="1"/><xf numFmtId="167"/></cellXfs></styleSheet>`)
	}
	const relationships, linkKinds = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`, "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	return zipped(append(parts,
		"_rels/.rels", relationships+`<Relationship Id="r" Type="`+linkKinds+`/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/workbook.xml", `<workbook `+namespace+` xmlns:r="`+linkKinds+`"><sheets>`+sheets+"</sheets></workbook>",
		"xl/_rels/workbook.xml.rels", relationships+links+"</Relationships>",
		"xl/sharedStrings.xml", "<sst "+namespace+">"+strings.Join(b.strings, "")+"</sst>")...)
}

// zipped makes an archive from pairs of a name and its content.
func zipped(pairs ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(pairs); i += 2 {
		testkit.Must(testkit.Must(w.Create(pairs[i])).Write([]byte(pairs[i+1])))
	}
	testkit.Must(0, w.Close())
	return out.String()
}

// oneDish is a workbook with a single row under Platillo, Precio and Minutos.
func oneDish(cells ...cell) *book {
	return new(book).addXML("Carta", rowXML(1, false, inline("Platillo"), inline("Precio"), inline("Minutos"))+rowXML(2, false, cells...))
}

func TestACloverWorkbook(t *testing.T) {
	file := new(book).
		add("Instructions & Glossary", "How to import", "Name;What customers see", "Price;What they pay").
		add("Items", "Clover ID;Name;Price;Price Type;Cost;Hidden?;Modifier Groups;Categories",
			"C1;Mocha;4.75;Fixed;1;No;Milk;", ";;;;;;Syrup;Coffee", "C2;Staff tea;1;Fixed;;Yes;;Tea", "C3;Cake;0;Variable;;No;;Bakery").
		add("Modifier Groups", "Modifier Group Name;Modifier;Price", "Milk;Oat;0.5").
		add("Tax Rates", "Name;Tax Rate", "State;6").file()
	report := expect(t, file, outcome{
		source: "Clover", dishes: list("Mocha|Coffee|475", "Cake|Bakery|sin precio"),
		skipped: list("4: «Staff tea» está oculto"), merged: list("3: continúa «Mocha»"), warnings: list("5: «Cake»"),
	})
	if report.Layout.Sheet != "Items" || len(report.Layout.Sheets) != 4 {
		t.Errorf("the layout is %+v", report.Layout)
	}
}

func TestWorkbookCells(t *testing.T) {
	sope := inline("Sope")
	expect(t, oneDish(sope, number("1.25"), ` s="2"><v>1.0416666666666666E-2</v>`).file(), outcome{dishes: list("Sope||125||15")})
	expect(t, oneDish(inline("Sope_x000D_\nde_xolo"), number("3E1")).file(), outcome{dishes: list("Sope de_xolo||3000")})
	expect(t, oneDish(sope, `><f>D2*2</f><v>0</v>`).file(), outcome{dishes: list("Sope||0"), warnings: list("2: la fórmula del precio da 0")})
	expect(t, oneDish(sope, number("30"), ` t="str"><f>""</f><v></v>`).file(), outcome{dishes: list("Sope||3000")})

	expectRefusal(t, oneDish(sope, `><f>D2*2</f>`).file(), "Fila 2", "«Precio» se guardó sin su resultado")
	expectRefusal(t, oneDish(sope, ` t="e"><f>1/0</f><v>#DIV/0!</v>`).file(), "Fila 2", "«#DIV/0!»")
	expectRefusal(t, oneDish(sope, ` s="3"><v>46154</v>`).file(), "Fila 2", "«2026-05-12»")
	expectRefusal(t, oneDish(sope, number("1.255")).file(), "Fila 2", "fracciones de centavo")
	expectRefusal(t, oneDish(sope, inline("1,250")).file(), "Fila 2", "ambiguo")
	expectRefusal(t, oneDish(sope, number("30"), ` s="4"><v>0.625</v>`).file(), "Fila 2", "«15:00»")
	expectRefusal(t, oneDish(sope, ` s="8"><v>46154</v>`).file(), "Fila 2", "«2026-05-12»")
	expectRefusal(t, oneDish(sope, `><f t="shared" si="0"/><v></v>`, number("5")).file(), "Fila 2", "«Precio» se guardó sin su resultado")
	expectRefusal(t, oneDish(sope, inline("1.250")).file(), "Fila 2", "ambiguo")
}

func TestSoundWorkbooksAreRead(t *testing.T) {
	sope, price := inline("Sope"), number("30")
	phonetic := oneDish(` t="s"><v>0</v>`, price)
	phonetic.strings = list(`<si><t>寿司</t><rPh><t>スシ</t></rPh></si>`)
	titles := rowXML(1, false, inline("Platillo"), inline("Precio"), inline("Notas"))
	noted := func(note cell) *book { return new(book).addXML("Carta", titles+rowXML(2, false, sope, price, note)) }
	prefixed := noted("")
	prefixed.sheets[0] = strings.NewReplacer("</", "</x:", "<", "<x:", "xmlns", "xmlns:x").Replace(prefixed.sheets[0])

	for name, c := range map[string]struct {
		book *book
		dish string
	}{
		"an empty shared-string cell": {oneDish(sope, price, ` t="s">`), "Sope||3000"},
		"an empty index":              {oneDish(sope, price, ` t="s"><v></v>`), "Sope||3000"},
		"a blank date formula":        {oneDish(sope, price, ` s="3" t="str"><f>""</f><v></v>`), "Sope||3000"},
		"a date formula of no type":   {noted(` s="3"><f>Z9</f><v></v>`), "Sope||3000"},
		"a date formula that is #N/A": {noted(` s="3" t="e"><f>NA()</f><v>#N/A</v>`), "Sope||3000"},
		"a duration":                  {oneDish(sope, price, ` s="6"><v>0.0625</v>`), "Sope||3000||90"},
		"a time with seconds":         {oneDish(sope, price, ` s="2"><v>0.0625</v>`), "Sope||3000||90"},
		"a time without seconds":      {oneDish(sope, price, ` s="4"><v>1.0416666666666666E-2</v>`), "Sope||3000||15"},
		"pesetas":                     {oneDish(sope, ` s="5"><v>1250.5</v>`), "Sope||125050"},
		"a format that hides cents":   {oneDish(sope, ` s="7"><v>12.49</v>`), "Sope||1249"},
		"phonetic guides":             {phonetic, "寿司||3000"},
		"prefixed tags":               {prefixed, "Sope||3000"},
		"no addresses":                {new(book).addXML("Carta", titles+`<row><c`+string(sope)+`</c><c><v>30</v></c></row>`), "Sope||3000"},
		"formats in the last cell":    {new(book).addXML("Carta", titles+rowXML(2, false, sope, price)+`<row r="1048576"><c r="XFD1048576" s="1"/></row>`), "Sope||3000"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, c.book.file(), outcome{dishes: list(c.dish)}) })
	}
}

func TestAMergedCellCountsForEachOfItsRows(t *testing.T) {
	rows := rowXML(1, false, inline("Platillo"), inline("Precio"), inline("Estación")) +
		rowXML(2, false, inline("Pastor"), number("25"), inline("comal")) + rowXML(3, false, inline("Suadero")) + rowXML(4, false, inline("Agua"), number("20"))
	expect(t, new(book).addXML("Carta", rows, "B2:B3", "C2:C3").file(), outcome{
		dishes: list("Pastor||2500|comal", "Suadero||2500|comal", "Agua||2000"), warnings: list("3: «Precio» tiene celdas combinadas", "3: «Estación» tiene"),
	})
}

func BenchmarkReadWorkbook(b *testing.B) {
	var rows strings.Builder
	for n := range 5000 {
		rows.WriteString(rowXML(n+1, false, slices.Repeat([]cell{number("12.5"), inline("Sope")}, 13)...))
	}
	file := []byte(new(book).addXML("Carta", rows.String()).file())
	b.ReportAllocs()
	for b.Loop() {
		testkit.Must(xlsx.Read(file))
	}
}

// The bubble fails the test if a goroutine is left blocked.
func TestBadWorkbooksAreRefusedWithTheirCause(t *testing.T) {
	const officeMagic, damaged, tooLarge = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "dañado", "pasa del límite de 16 MiB"
	sound := oneDish(inline("Sope"), number("30")).file()
	cutSheet := oneDish(inline("Sope"), number("30"))
	cutSheet.sheets[0], _, _ = strings.Cut(cutSheet.sheets[0], "</sheetData>")
	manySheets := new(book)
	for n := range 101 {
		manySheets.add(fmt.Sprint("Hoja", n))
	}

	var farCells, repeats strings.Builder
	for n := 1; n <= 600; n++ {
		fmt.Fprintf(&farCells, `<row r="%d"><c r="XFD%[1]d"><v>1</v></c></row>`, n)
		repeats.WriteString(rowXML(n, false, ` t="s"><v>0</v>`))
	}
	longText := new(book)
	longText.shared(strings.Repeat("a", 32_000))
	wideText := (&book{strings: longText.strings}).addXML("Carta", "<row>"+strings.Repeat(`<c t="s"><v>0</v></c>`, 16_000)+"</row>")

	for name, c := range map[string]struct{ file, cause string }{
		"a password":         {officeMagic + inUTF16("EncryptedPackage", binary.LittleEndian), "contraseña"},
		"an encrypted zip":   {strings.ReplaceAll(sound, "PK\x01\x02\x14\x00\x14\x00\x08", "PK\x01\x02\x14\x00\x14\x00\x09"), "contraseña"},
		"xls":                {officeMagic + inUTF16("Workbook", binary.LittleEndian), "(.xls)"},
		"ods":                {zipped("content.xml", "<office/>"), ".ods"},
		"a cut download":     {sound[:len(sound)/2], damaged},
		"a flipped byte":     {sound[:120] + string([]byte{^sound[120]}) + sound[121:], damaged},
		"a cut sheet":        {cutSheet.file(), damaged},
		"a bare ampersand":   {oneDish(inline("Sope"), ` t="str"><v>M&M</v>`).file(), damaged},
		"many sheets":        {manySheets.file(), tooLarge},
		"many strings":       {(&book{strings: list(strings.Repeat("<si/>", 300_000))}).add("Carta").file(), tooLarge},
		"one text, in a row": {wideText.file(), tooLarge},
		"inflation":          {new(book).addXML("Carta", strings.Repeat(" ", 16<<20)).file(), tooLarge},
		"far cells":          {new(book).addXML("Carta", farCells.String()).file(), tooLarge},
		"one text, repeated": {longText.addXML("Carta", repeats.String()).file(), tooLarge},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { expectRefusal(t, c.file, c.cause) })
		})
	}
}

// saveWorkbook writes listings as one of the many workbooks that could hold
// them. It also returns words that the report's warnings must say.
func saveWorkbook(r *rand.Rand, listings []kitchen.Listing) (file string, warnings []string) {
	b := &book{noStyles: r.IntN(4) == 0}
	text := func(s string) cell {
		if s == "" {
			return pick(r, "", ` s="1">`, inline(""), b.shared(""))
		}
		runes := []rune(s)
		runs := "<r><t>" + html.EscapeString(string(runes[:1])) + "</t></r><r><rPr><b/></rPr><t>" + html.EscapeString(string(runes[1:])) + "</t></r>"
		b.strings = append(b.strings, "<si>"+runs+"</si>")
		richShared := cell(fmt.Sprintf(` t="s"><v>%d</v>`, len(b.strings)-1))
		return pick(r, inline(s), b.shared(s), richShared, cell(` t="inlineStr"><is>`+runs+"</is>"), cell(` t="str"><f>Z9</f><v>`+html.EscapeString(s)+"</v>"))
	}
	price := func(l kitchen.Listing) cell {
		if l.NoPrice {
			return text(pick(r, "", "variable", "según mercado"))
		}
		float := strconv.FormatFloat(float64(l.PriceCents)*0.01, pick[byte](r, 'g', 'E'), 17, 64)
		return pick(r, number(float), ` s="1"`+number(float), cell("><f>Z9*2</f><v>"+float+"</v>"), text("$"+spellPrice(l.PriceCents, ",", ".")))
	}

	order, margin, n, rows := r.Perm(6), r.IntN(3), 0, ""
	add := func(hidden bool, cells ...cell) {
		placed := make([]cell, margin+len(order))
		for i, c := range cells {
			placed[margin+order[i]] = c
		}
		n += pick(r, 1, 1, 1, 2)
		rows += rowXML(n, hidden, placed...)
	}
	for range r.IntN(3) {
		add(false, text(pick(r, "Carta de otoño", "Platillos", "Precios con IVA")))
	}
	add(false, text("Platillo"), text("Categoría"), text("Precio"), text("Estación"), text("Minutos"), text("Agotado"))

	var merged []string
	merge, top := r.IntN(2) == 0, 0
	for i, l := range listings {
		category, hidden := text(cmp.Or(l.Category, "-")), r.IntN(10) == 0
		continues := merge && i > 0 && l.Category == listings[i-1].Category
		if continues {
			category, warnings = "", append(warnings, "celdas combinadas")
		}
		if hidden {
			warnings = append(warnings, "filas ocultas")
		}
		soldOut := pick(r, text(map[bool]string{true: "Sí", false: "No"}[l.SoldOut]), ` t="b"`+number(map[bool]string{true: "1", false: "0"}[l.SoldOut]))
		add(hidden, text(l.Name), category, price(l), text(l.Station), pick(r, number(fmt.Sprint(l.Minutes, ".0")), text(fmt.Sprint(l.Minutes))), soldOut)
		if continues {
			merged[len(merged)-1] = fmt.Sprintf("%c%d:%[1]c%[3]d", 'A'+margin+order[1], top, n)
		} else {
			top, merged = n, append(merged, "A1")
		}
	}
	if r.IntN(2) == 0 {
		b.add("Portada", "Restaurante", "Otoño").add("Personal", "Nombre;Teléfono", "Cocina;555")
		warnings = append(warnings, "«Portada», «Personal»")
	}
	return b.addXML("Hoja 2", rows, merged...).add("Hoja 3").file(), warnings
}

func TestAnyWorkbookGivesTheSameDishes(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 2))
		want := randomMenu(r)
		file, warnings := saveWorkbook(r, want)
		got, err := read(file, menu.Options{})
		if err != nil || !slices.Equal(got.Listings, want) || got.Skipped != nil || got.Merged != nil {
			t.Fatalf("seed %d: %v\n got %+v\nwant %+v", seed, err, got, want)
		}
		testkit.Says(t, fmt.Sprint(seed, got.Warnings), warnings...)
	}
}
