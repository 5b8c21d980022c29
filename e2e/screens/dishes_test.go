//go:build e2e

package screens_test

import (
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestADishIsAddedChangedAndRemovedInThePage(t *testing.T) {
	t.Parallel()
	k := newKitchen(t, "")
	s := open(t, k.URL+"/#carta", rig.PageOptions{Width: 360})
	s.Click(".carte-add")
	for field, value := range map[string]string{"nombre": "Sopa del día", "precio": "95,10", "estacion": "Barra fría", "alergenos": "apio"} {
		s.Fill(`.carte-dish [name="`+field+`"]`, value)
	}
	s.CheckOverflow()
	s.CheckAccessibility()
	s.Click(`.carte-dish [type="submit"]`)
	const soup = `.stock-dish[data-dish="sopa-del-dia"]`
	s.WaitText(soup, "95.10")
	s.WaitText(soup, "Barra fría")

	// Another manager changes the price while this one is renaming it.
	s.Click(soup + " .stock-edit")
	s.Fill(`.carte-dish [name="nombre"]`, "Crema")
	k.call("PATCH", "/api/platillos/sopa-del-dia", `{"precio_centavos":12000}`)
	s.Click(`.carte-dish [type="submit"]`)
	s.WaitText(soup, "Crema")
	s.WaitText(soup, "120.00")

	// Both change its allergens, and the second is asked.
	s.Click(soup + " .stock-edit")
	s.Fill(`.carte-dish [name="alergenos"]`, "apio, leche")
	k.call("PATCH", "/api/platillos/sopa-del-dia", `{"alergenos":"apio, nuez"}`)
	s.WaitText(".carte-conflict", "apio, nuez")
	s.CheckOverflow()
	s.CheckAccessibility()
	s.Click(".carte-mine")
	s.WaitCount(".carte-conflict", 0)
	s.Click(`.carte-dish [type="submit"]`)
	s.WaitCount(".carte-dish", 0)
	testkit.Says(t, k.call("GET", "/api/tablero", ""), "apio, leche")

	k.call("POST", "/api/comandas", `{"mesa":7,"lineas":[{"platillo":"sopa-del-dia","cantidad":1}]}`)
	s.goTo("ordenar")
	s.WaitText(".order-dish .work-allergens", "apio")
	s.goTo("cocina")
	s.WaitText(card(1)+" .work-allergens", "apio")

	s.goTo("carta")
	s.Click(soup + " .stock-edit")
	s.Click(".carte-remove")
	s.Click(".carte-remove-confirm")
	s.WaitCount(soup, 0)
}

func TestAPreviewCarriesARenameOverAndIsMadeAgainWhenStale(t *testing.T) {
	t.Parallel()
	k := newKitchen(t, "")
	k.call("PUT", "/api/carta", "nombre,categoria,precio\nFlan,Postres,60\nCafé,Bebidas,40\n")
	k.call("PATCH", "/api/platillos/flan", `{"disponible":false}`)
	k.call("PATCH", "/api/platillos/cafe", `{"alergenos":"leche"}`)
	k.call("PUT", "/api/categorias", `{"categoria":"Bebidas","estacion":"barra"}`)
	s := open(t, k.URL+"/#carta", rig.PageOptions{Width: 360})
	s.WaitFor(".stock-list")
	s.drop(".carte", "nueva.csv", "nombre,categoria,precio,alergenos\nFlan casero,Postres,60,huevo\nCafé,Para beber,45,soya\nTé,Para beber,30\n")
	s.WaitText(".carte-changes", "40.00 → $45.00")
	s.WaitText(".carte-changes", "Té")
	s.WaitText(".carte-changes", "leche → soya")
	s.WaitText(".carte-allergens", "1 platillo")
	s.CheckOverflow()
	s.CheckAccessibility()
	for _, offer := range []string{`[data-no_conservar="flan"]`, `[data-conservar="flan"]`, `[data-reemplazar="1"]`, `[data-reemplazar="0"]`} {
		s.Click(".carte-offer " + offer + ":not([aria-disabled])")
		s.WaitCount(offer, 0)
	}

	k.call("POST", "/api/platillos", `{"nombre":"Especial"}`)
	s.Click(".carte-confirm:not([aria-disabled])")
	s.WaitFor(`.carte-stale`)
	s.WaitText(".carte-preview", "Se conserva lo hecho a mano en: Especial")

	s.Click(".carte-confirm:not([aria-disabled])")
	s.WaitText(`.stock-out[data-dish="flan"]`, "Flan casero")
	s.WaitText(`.stock-dish[data-dish="te"]`, "Barra")
	s.WaitFor(`.stock-dish[data-dish="especial"]`)
}
