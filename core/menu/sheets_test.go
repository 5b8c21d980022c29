package menu_test

import (
	"fmt"
	"testing"

	"github.com/tizon-mcp/tizon/core/menu"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func tacosAndDrinks() *book {
	return new(book).add("Tacos", "Platillo;Precio", "Pastor;25", "Suadero;30").add("Bebidas", "Bebida;Precio", "Horchata;20")
}

func sheets(names ...string) menu.Options { return menu.Options{Sheets: names} }

func TestEverySheetOfDishesIsRead(t *testing.T) {
	file, all := tacosAndDrinks().file(), outcome{dishes: list("Pastor|Tacos|2500", "Suadero|Tacos|3000", "Horchata|Bebidas|2000")}
	if l := expect(t, file, all).Layout; fmt.Sprint(l.SheetsRead) != "[Tacos Bebidas]" || l.Sheet != "Tacos" {
		t.Errorf("the layout is %+v", l)
	}
	expectWith(t, file, sheets("Tacos", "Bebidas"), all)
	expectWith(t, file, sheets("bebidas", "Tacos", "tacos"), all)
	expectWith(t, file, sheets(""), all)
	expectWith(t, file, sheets("Bebidas"), outcome{dishes: list("Horchata|Bebidas|2000")})
}

func TestASheetNamesOnlyAPartOfTheMenu(t *testing.T) {
	expect(t, new(book).add("Otoño", "Platillo;Precio", "Sope;30").file(), outcome{dishes: list("Sope||3000")})
	expect(t, new(book).add("Hoja 1", "Platillo;Precio", "Sope;30").add("Bar", "Bebida;Precio;Categoría", "Agua;20", "Tinto;90;Vinos").file(),
		outcome{dishes: list("Sope||3000", "Agua|Bar|2000", "Tinto|Vinos|9000")})
}

func TestOtherSheetsAreNamedAndLeftOut(t *testing.T) {
	b := tacosAndDrinks().add("Personal", "Nombre;Teléfono", "Cocina;555").add("Insumos", "Producto;Costo", "Maíz;9").add("Vacía").add("Antes", "Platillo;Precio", "Pastor;18")
	b.hidden = "Antes"
	expect(t, b.file(), outcome{
		dishes:   list("Pastor|Tacos|2500", "Suadero|Tacos|3000", "Horchata|Bebidas|2000"),
		warnings: list("Tacos 1: hojas que no se leen: «Personal», «Insumos», «Antes»"),
	})
	expectWith(t, b.file(), sheets("Antes"), outcome{dishes: list("Pastor|Antes|1800")})

	const offered = "[Tacos Bebidas Personal Insumos Vacía Antes]  []"
	expectChoice(t, b.file(), sheets("Tacos", "Cena"), "no tiene una hoja «Cena»", offered)
	expectChoice(t, b.file(), sheets("vacia"), "«Vacía» está vacía", offered)
	expectChoice(t, new(book).add("A", "Nombre", "Sope").add("B", "Nombre", "Cocina").file(), menu.Options{}, "varias hojas del libro: «A», «B»", "[A B]  []")
}

func TestNotesAndRefusalsNameTheirSheet(t *testing.T) {
	expect(t, tacosAndDrinks().add("Hoy", "Platillo;Precio;Categoría", "Pastor;25;Tacos", "Total;25").file(), outcome{
		dishes: list("Pastor|Tacos|2500", "Suadero|Tacos|3000", "Horchata|Bebidas|2000"),
		merged: list("Hoy 2: repite la fila 2 de la hoja «Tacos»"), skipped: list("Hoy 3: totales"),
	})
	expectChoice(t, tacosAndDrinks().add("Postres", "Plato;Precio", "Flan;caro").file(), menu.Options{},
		"Hoja «Postres», fila 2: el precio «caro»", "[Tacos Bebidas Postres] Postres [{Plato nombre [Flan]} {Precio precio [caro]}]")
}

func TestAChosenColumnHoldsInTheSheetsThatHaveIt(t *testing.T) {
	file := tacosAndDrinks().add("Soepen", "Gerecht;Prijs", "Snert;6").file()
	expectWith(t, file, columns("nombre", "Gerecht", "precio", "Prijs"),
		outcome{dishes: list("Pastor|Tacos|2500", "Suadero|Tacos|3000", "Horchata|Bebidas|2000", "Snert|Soepen|600")})
	expectChoice(t, file, sheets("Tacos", "Soepen"), "Hoja «Soepen», fila 1: falta la columna del nombre", "[Tacos Bebidas Soepen] Soepen [{Gerecht  [Snert]} {Prijs  [6]}]")
	_, err := read(file, columns("precio", "Importe"))
	testkit.Says(t, fmt.Sprint(err), "no hay una columna «Importe»")
}

func TestAHostWithoutAReaderRefusesWorkbooks(t *testing.T) {
	_, err := menu.Read([]byte(tacosAndDrinks().file()), menu.Options{})
	testkit.Says(t, fmt.Sprint(err), "no lee libros .xlsx")
}

func TestASheetWithPricesIsNeverLeftOutForItsTitle(t *testing.T) {
	file := tacosAndDrinks().add("Vinos", "Vino;Precio", "Tinto;90").add("Gastos", "Fecha;Importe", "lunes;500").file()
	expectRefusal(t, file, "Hoja «Vinos», fila 1: falta la columna del nombre")
	expectWith(t, file, columns("nombre", "Vino"), outcome{
		dishes: list("Pastor|Tacos|2500", "Suadero|Tacos|3000", "Horchata|Bebidas|2000", "Tinto|Vinos|9000"), warnings: list("Tacos 1: no se leen: «Gastos»"),
	})
}
