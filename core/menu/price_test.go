package menu_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/menu"
)

func priced(prices ...string) string {
	var b strings.Builder
	b.WriteString("Platillo;Precio\n")
	for i, price := range prices {
		fmt.Fprintf(&b, "%c;\"%s\"\n", 'A'+i, strings.ReplaceAll(price, `"`, `""`))
	}
	return b.String()
}

func TestPrices(t *testing.T) {
	for price, cents := range map[string]int{
		"0": 0, "0.00": 0, "Gratis": 0, "13000": 1300000, "19.99": 1999, "0.29": 29, "12,5": 1250, ".50": 50, "$.50": 50, "£.50": 50, "45.": 4500,
		"$1,250.50": 125050, "1.250,50 €": 125050, "1 250,50": 125050, "1\u202f250": 125000, "1'250.50": 125050,
		"1.250.000": 125000000, "1,250,000": 125000000, "0.500": 50, "1250.500": 125050, "12.5000": 1250,
		" $ 85 ": 8500, "MX$85": 8500, "$85 MXN": 8500, "85 pesos": 8500, "$85.00 M.N.": 8500, "85 (USD)": 8500, "$25 c/u": 2500,
		"S/.18": 1800, "S/ 18.50": 1850, "Bs.50": 5000, "Bs. 50": 5000, "Q45": 4500, "R$ 9,90": 990, "12,-": 1200, "\u200e85\u00a0": 8500,
		"1.3E+04": 1300000, "2,5e-1": 25, "12.989999999999998": 1299, "4.3500000000000005": 435, "10000000000": 1e12,
	} {
		expect(t, priced(price), outcome{dishes: list(fmt.Sprint("A||", cents))})
	}
}

func TestRefusedPrices(t *testing.T) {
	for cause, prices := range map[string][]string{
		"no es una cantidad": {
			"caro", "NaN", "inf", "#DIV/0!", "$", "desde 80", "80/120", "80-120", "80\n120", "80\t120", "2x50", "15%", "50¢", "13k", "13 mil",
			"1,25.50", "12.50.30", "1.250,50.5", "1,250.000,5", "12 50", "12'50", "12e50", "12€50", "0x10", "1_000", "3/4/2026", "No.5",
		},
		"es negativo":           {"-5", "-$5", "$-5", "−5", "5-", "(5.00)", "-0.50", "-.5"},
		"fracciones de centavo": {"0.125", "1250.505", "12.3456", "33.333333333333336", ",0099999990"},
		"pasa del límite":       {"10000000000.01", "99999999999999999999999"},
	} {
		for _, price := range prices {
			expectRefusal(t, priced("10", price), "Fila 3", "«B»", cause)
		}
	}
}

func TestADishNeedsNoPrice(t *testing.T) {
	for _, price := range list("", "variable", "VARIABLE", "Precio variable", "según mercado", "Market Price", "S/M", "n/a", "-") {
		expect(t, "Platillo;Precio;Minutos\nA;10;5\nB;"+price+";5", outcome{dishes: list("A||1000||5", "B||sin precio||5"), warnings: list("3: sin precio fijo (1): «B»")})
	}
	expect(t, "Platillo;Precio\nPan;0\nPan;variable", outcome{dishes: list("Pan||0", "Pan||sin precio"), warnings: list("3: dos platillos", "3: sin precio fijo")})
}

func TestAFileNeedsNoPrices(t *testing.T) {
	const none = "no hay columna de precio"
	expect(t, "Categoria;Plato\nCaldos;Pozole, grande\nBebidas;Agua", outcome{dishes: list("Pozole, grande|Caldos|sin precio", "Agua|Bebidas|sin precio"), warnings: list("1: " + none)})
	expect(t, "Platillo\nSope, de pollo\nAgua\n\nFlan", outcome{dishes: list("Sope, de pollo||sin precio", "Agua||sin precio", "Flan||sin precio"), warnings: list("1: " + none)})
	expect(t, "Platillo,Notas\nPozole,\"rico\ncon maíz, pollo\"", outcome{dishes: list("Pozole||sin precio"), warnings: list("1: "+none, "1: «Notas»")})

	// A column that may hold the price is named.
	sope := list("Sope||sin precio")
	expect(t, "Productos\n\nPlatillo;Cuánto\nSope;30", outcome{dishes: sope, warnings: list("3: "+none, "3: «Cuánto»")})
	expect(t, "Platillo,Precio en miles\nSope,30", outcome{dishes: sope, warnings: list("1: "+none, "1: «Precio en miles»")})
	expect(t, "Handle,Nombre,Opción 1 valor,Coste\nsope,Sope,,9", outcome{dishes: sope, warnings: list("1: "+none, "1: «Coste»")})
}

func TestThreeDigitsAfterAMark(t *testing.T) {
	asThousands := list("2: se leyó como 1250")
	expect(t, priced("1,250", "85.50"), outcome{dishes: list("A||125000", "B||8550"), warnings: asThousands})
	expect(t, priced("1.250 €", "85,5 €"), outcome{dishes: list("A||125000", "B||8550"), warnings: asThousands})
	expect(t, priced("1.250", "1.000.000"), outcome{dishes: list("A||125000", "B||100000000"), warnings: asThousands})
	expect(t, priced("8.50", "9,50"), outcome{dishes: list("A||850", "B||950")})

	expectRefusal(t, priced("$1,250"), "Fila 2", "ambiguo", "escribe 1250 o 1,25")
	expectRefusal(t, priced("85", "1.250", "12.995"), "Fila 3", "escribe 1250 o 1.25", "Fila 4", "escribe 12995")
	expectRefusal(t, priced("13.000", "17.000"), "un solo precio escrito como 13.000,00")
	expect(t, priced("13.000,00", "17.000"), outcome{dishes: list("A||1300000", "B||1700000"), warnings: list("3: se leyó como 17000")})
	expectRefusal(t, priced("1.250", "2,500"), "Fila 2", "Fila 3")
	expectRefusal(t, priced("13.000", "2.50"), "Fila 2", "en la fila 3 el punto separa decimales")
	expectRefusal(t, priced("1,250", "2.50", "3,50"), "Fila 2", "en la fila 4 la coma separa decimales")
	// A row that is left out proves nothing about the dishes.
	expectRefusal(t, "Platillo;Precio\nA;1.250\nTotal;1,25", "Fila 2", "ambiguo")
}

func TestMixedCurrenciesDrawAWarning(t *testing.T) {
	expect(t, priced("$10", "20 MXN", "30", "US$4", "5 €"), outcome{
		dishes:   list("A||1000", "B||2000", "C||3000", "D||400", "E||500"),
		warnings: list("5: otra moneda que el de la fila 2"),
	})
}

func TestUnquotedCommaInAPrice(t *testing.T) {
	for _, file := range list(
		"Platillo,Precio\nSope,12,50",
		"Platillo,Precio\nSope,$1,250.50",
		"Platillo,Precio\nSope,1.250,50 €",
		"Platillo,Precio,\nSope,12,50",
		"Precio,Platillo\n12,50,Sope",
		"Platillo,Precio,Categoría\nSope,12,50,Antojitos",
		"Platillo,Precio,Categoría\nSope,12,50",
		"Platillo,Precio,Categoría\nSope,12,5\nAgua,20,Bebidas",
		"Platillo,Precio,Notas\nSope,12,5",
		"Platillo,Precio,Minutos\nSope,12,50,",
		"Platillo,Precio,Minutos\nSope,12,00",
	) {
		expectRefusal(t, file, "Fila 2", "partido en dos columnas")
	}
	expect(t, "Platillo,Precio,Minutos\nSope,12,50", outcome{dishes: list("Sope||1200||50")})
	expect(t, "Platillo,Precio,Categoría\nSope,\"12\",50\nAgua,9.00,50", outcome{dishes: list("Sope|50|1200", "Agua|50|900")})
	expect(t, "Platillo,Precio,Estación\nSope,12,1\nAgua,9,2", outcome{
		dishes:   list("Sope||1200|1", "Agua||900|2"),
		warnings: list("2: se leyó como «Estación»"),
	})
}

func TestATypedPriceFollowsTheRulesForFiles(t *testing.T) {
	for text, want := range map[string]string{
		"245,50": "24550 true <nil>", "$1,250.50": "125050 true <nil>", "0": "0 true <nil>", " ": "0 false <nil>", "variable": "0 false <nil>",
		"1,250": "0 false El precio «1,250» es ambiguo: la coma puede separar miles o decimales; escribe 1250 o 1,25.",
		"-5":    "0 false El precio «-5» es negativo.",
	} {
		if got := fmt.Sprintln(menu.ParsePrice(text)); got != want+"\n" {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}
