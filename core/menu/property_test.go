package menu_test

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/core/menu/xlsx"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func pick[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }

func randomMenu(r *rand.Rand) []kitchen.Listing {
	listings := make([]kitchen.Listing, 1+r.IntN(12))
	for i := range listings {
		listings[i] = kitchen.Listing{
			Name:       fmt.Sprint(pick(r, "Piña asada", "Taco, doble", `Pizza 12"`, `"La Güera"`, "Té; frío", "Crêpe d’été", "A|B"), " nº ", i),
			Category:   pick(r, "", "Del día", "Niños, niñas"),
			PriceCents: r.Int64N(pick[int64](r, 100, 100_000, 1_000_000_000)),
			Station:    pick(r, "", "parrilla", "barra fría"),
			Minutes:    r.IntN(60),
			SoldOut:    r.IntN(4) == 0,
		}
		listings[i].OnSale = !listings[i].SoldOut
		if r.IntN(8) == 0 {
			listings[i].PriceCents, listings[i].NoPrice = 0, true
		}
	}
	return listings
}

func spellPrice(cents int64, thousands, decimal string) string {
	whole := fmt.Sprint(cents / 100)
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + thousands + whole[i:]
	}
	return fmt.Sprintf("%s%s%02d", whole, decimal, cents%100)
}

// save writes listings as one of the many spreadsheets that could hold them.
func save(r *rand.Rand, listings []kitchen.Listing) string {
	separator, newline, padding := pick(r, ",", ";", "\t", "|"), pick(r, "\n", "\r\n", "\r"), pick(r, "", "", " ")
	marks := pick(r, [2]string{"", "."}, [2]string{"", ","}, [2]string{",", "."}, [2]string{".", ","}, [2]string{"\u00a0", ","})
	currency, quoteAll, order := pick(r, "%s", "$%s", "%s €", "MXN %s"), r.IntN(3) == 0, r.Perm(6)
	recase := pick(r, strings.ToUpper, strings.ToLower, strings.Clone)

	lines := pick(r, nil, list("sep="+separator), list("Carta de otoño, 2026", ""), list("Precios"+separator+separator))
	add := func(cells ...string) {
		var line []string
		for _, i := range order {
			cell := cells[i]
			if quoteAll || strings.ContainsAny(cell, separator+`"`) {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			line = append(line, padding+cell+padding)
		}
		lines = append(lines, strings.Join(line, separator))
		lines = append(lines, pick(r, nil, nil, list(""), list(separator+separator))...)
	}
	add(recase("Platillo"), recase("Categoría"), recase("Precio"), recase("Estación"), recase("Minutos"), recase("Agotado"))
	for _, l := range listings {
		price := fmt.Sprintf(currency, spellPrice(l.PriceCents, marks[0], marks[1]))
		if l.NoPrice {
			price = pick(r, "", "variable")
		}
		add(l.Name, cmp.Or(l.Category, "-"), price, l.Station, fmt.Sprint(l.Minutes), recase(map[bool]string{true: "Sí", false: "No"}[l.SoldOut]))
	}
	return strings.Join(lines, newline) + pick(r, "", newline)
}

func TestAnyWayOfSavingGivesTheSameDishes(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 0))
		want := randomMenu(r)
		text := save(r, want)
		legacy, err := charmap.Windows1252.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		marked := pick(r, "", "\ufeff") + pick(r, text, norm.NFD.String(text))
		file := pick(r, legacy, marked, inUTF16("\ufeff"+marked, binary.LittleEndian), inUTF16("\ufeff"+marked, binary.BigEndian))
		if got := mustRead(t, file); !slices.Equal(got.Listings, want) || got.Skipped != nil || got.Merged != nil {
			t.Fatalf("seed %d: %q\n got %+v\nwant %+v", seed, file, got, want)
		}
	}
}

func TestEveryRowIsAccountedFor(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		rows := list("Platillo;Precio;Tamaño;Activo")
		for range r.IntN(20) {
			rows = append(rows, pick(r, "Sope;30;;", "SOPE;30;;", "Sope;35;;", "Agua;9;chica;", ";12;grande;", ";5;;", "Bebidas", "Total;99;;",
				"Pesca;variable;;", "Flan;8;;no", "Platillo;Precio;Tamaño;Activo"))
		}
		rows = append(rows, "Café;20;;")
		got := mustRead(t, strings.Join(rows, "\n"))
		noted := map[int]bool{}
		for _, n := range slices.Concat(got.Skipped, got.Merged) {
			noted[n.Row] = true
		}
		if notes := len(got.Skipped) + len(got.Merged); len(noted) != notes || len(got.Listings)+notes != len(rows)-1 {
			t.Fatalf("seed %d: %q gave %+v", seed, rows, got)
		}
	}
}

// FuzzRead checks that a refusal is short and readable, and that the kitchen takes whatever is accepted.
func FuzzRead(f *testing.F) {
	paths, err := filepath.Glob("testdata/*.csv")
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range paths {
		f.Add([]byte(load(f, path)))
	}
	f.Add([]byte(`{"carta":[{"id":"a","nombre":"A","precio_centavos":1,"estacion":"b","minutos":2,"disponible":true}]}`))
	f.Add([]byte("sep=;\nPlatillo;Precio;Minutos;Estación;Tamaño\nTACOS\nA;1.250,50 €;1 h 5 min;comal;chico\n;2;0:01:30;;grande\nBAR\n\"B\nb\";1.000;5-9"))
	f.Add([]byte(inUTF16("\ufeffName\tPrice\nPiña\t$5", binary.LittleEndian)))
	f.Add([]byte(oneDish(inline("Sope"), number("30")).file()))
	f.Fuzz(func(t *testing.T, data []byte) {
		report, err := menu.Read(data, menu.Options{Workbooks: xlsx.Read})
		if err != nil {
			if text := err.Error(); report != nil || !utf8.ValidString(text) || len(text) > 10_000 || strings.ContainsAny(text, "\x00\x1b\r") {
				t.Fatalf("refused with %q and report %v", text, report)
			}
			return
		}
		k, err := kitchen.Open(t.Context(), journal.NewMemory(), kitchen.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := k.ImportMenu(t.Context(), report.Listings, kitchen.ImportOptions{Preview: true}); err != nil {
			t.Fatalf("the kitchen refused %+v: %v", report.Listings, err)
		}
	})
}

// FuzzPrice checks that an accepted price is made of the digits that were
// typed, and that a plain decimal agrees with math/big.
func FuzzPrice(f *testing.F) {
	for _, price := range list("$1,250.50", "1.250,50 €", "1,250", "-5", "1.3E+04", "S/.18", ".5", "12.989999999999998", "variable") {
		f.Add(price)
	}
	f.Fuzz(func(t *testing.T, price string) {
		report, err := read(priced(price), menu.Options{})
		if err != nil {
			return
		}
		cents := report.Listings[0].PriceCents
		if cents < 0 || cents > wire.MaxPriceCents {
			t.Fatalf("%q gave %d cents", price, cents)
		}
		digits := strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, price)
		if len(digits) > 10 {
			return
		}
		if !strings.ContainsAny(price, "eE") && strings.Trim(digits, "0") != strings.Trim(fmt.Sprint(cents), "0") {
			t.Fatalf("%q gave %d cents", price, cents)
		}
		if strings.Trim(price, "0123456789.eE+") == "" && strings.Count(price, ".") < 2 {
			if want, ok := new(big.Rat).SetString(price); ok && want.Cmp(big.NewRat(cents, 100)) != 0 {
				t.Fatalf("%q gave %d cents", price, cents)
			}
		}
	})
}
