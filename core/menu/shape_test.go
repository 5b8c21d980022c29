package menu_test

import "testing"

func TestWhatStandsApartIsNoColumnOfTheTable(t *testing.T) {
	expect(t, "Producto,Precio,Disponibilidad,,Disponible\nMojito,90,Disponible,,Agotado\nPaloma,80,Agotado,,", outcome{
		dishes: list("Mojito||9000", "Paloma||8000|||agotado"), warnings: list("1: no se leen: «Disponible»"),
	})
	expect(t, "Categorías,,Platillo,Precio,Sección\nBebidas,,Sope,30,Antojitos\nAntojitos,,,,", outcome{
		dishes: list("Sope|Antojitos|3000"), skipped: list("3: no tiene nombre"), warnings: list("1: «Categorías»"),
	})
	// Between the name and the price, an empty column is only spacing.
	expect(t, "Platillo,,Precio,,Estación\nSope,,30,,comal", outcome{dishes: list("Sope||3000|comal")})
	expectWith(t, "Platillo,Precio,,Estación\nSope,30,,comal", columns("estacion", "Estación"), outcome{dishes: list("Sope||3000|comal")})
}

func TestEachSizeWithAPriceIsADish(t *testing.T) {
	expect(t, "Platillo,Chica,Mediana,Grande\nPizza,90,120,150", outcome{dishes: list("Pizza Chica||9000", "Pizza Mediana||12000", "Pizza Grande||15000")})
	expect(t, "Categoría;Bebida;Precio (12 oz);Precio (16 oz)\nCafés;Latte;45;55\n;Cortado;40;-\n;Total;85;55", outcome{
		dishes:  list("Latte 12 oz|Cafés|4500", "Latte 16 oz|Cafés|5500", "Cortado 12 oz|Cafés|4000"),
		skipped: list("4: totales"), warnings: list("3: se tomó la de arriba"),
	})
	expect(t, "Bebida,Precio,Copa,Botella\nAgua,20,,\nTinto,,90,400", outcome{dishes: list("Agua||2000", "Tinto Copa||9000", "Tinto Botella||40000")})
	expect(t, "Platillo,Precio,Orden,Kg,L\nSope,30,1,2,1", outcome{dishes: list("Sope||3000"), warnings: list("1: «Orden», «Kg», «L»")})
	expectWith(t, "Platillo,Chica,Grande\nPizza,90,150", columns("precio", "Grande"), outcome{dishes: list("Pizza||15000"), warnings: list("1: «Chica»")})
	expectRefusal(t, "Platillo,Chica,Grande\nPizza,90,150\nSopa,50,cara", "Fila 3", "«cara» de «Sopa Grande»")
}

func TestAnUntitledFirstColumnNamesTheGroups(t *testing.T) {
	expect(t, ",Platillo,Precio\nTacos,Pastor,25\n,Suadero,30\nBebidas,Horchata,20\n,Jamaica,18", outcome{
		dishes:   list("Pastor|Tacos|2500", "Suadero|Tacos|3000", "Horchata|Bebidas|2000", "Jamaica|Bebidas|1800"),
		warnings: list("3: se tomó la de arriba, «Tacos»"),
	})
	for _, mark := range list("1", "T-01", "x") {
		expect(t, ",Platillo,Precio\n"+mark+",Pastor,25\n,Suadero,30", outcome{dishes: list("Pastor||2500", "Suadero||3000")})
	}
}

func TestWhatIsNeverSoldAloneIsAModifier(t *testing.T) {
	expect(t, "Categoría*,Nombre*,Precio*,Permitir vender solo (SÍ / NO)\nTés,Taro,65,Si\nExtras,Perlas,10,No", outcome{
		dishes: list("Taro|Tés|6500"), skipped: list("3: «Perlas» es un modificador"),
	})
}

func TestTitlesInNeighbouringLanguages(t *testing.T) {
	expect(t, "item;preco\nPastel;9\nSuco;12", outcome{dishes: list("Pastel||900", "Suco||1200")})
	expect(t, "Categoria,Nome,Prezzo\nPrimi,Gnocchi,11.00€", outcome{dishes: list("Gnocchi|Primi|1100")})
	expect(t, "Description;Plat;Prix d'achat;Prix;Épuisé\nChaude;Soupe;2;6,50;oui", outcome{dishes: list("Soupe||650|||agotado"), warnings: list("1: «Prix d'achat»")})
	expect(t, "Gericht;Größe;Preis;Allergene;Verfügbar\nSuppe;klein;4;Sellerie;ja", outcome{dishes: list("Suppe klein||400||||Sellerie")})
}

func TestOnlyAColumnOfAvailabilitySaysThatADishIsOnSale(t *testing.T) {
	for file, want := range map[string]bool{"Platillo,Agotado\nSope,": true, "Platillo,Disponible\nSope,sí": true, "Platillo,Agotado\nSope,x": false, "Platillo\nSope": false} {
		if got := mustRead(t, file).Listings[0].OnSale; got != want {
			t.Errorf("%q: on sale is %t", file, got)
		}
	}
}
