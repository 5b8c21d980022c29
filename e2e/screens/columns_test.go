//go:build e2e

package screens_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tizon-mcp/tizon/e2e/rig"
)

func (s screen) choose(selector, value string) {
	s.t.Helper()
	s.WaitFor(selector)
	s.Run(fmt.Sprintf(`{
		const select = document.querySelector(%s);
		select.value = %s;
		select.dispatchEvent(new Event("change", { bubbles: true }));
	}`, rig.Quote(selector), rig.Quote(value)))
}

func TestAWorkbooksSheetsAndColumnsAreChosenInThePreview(t *testing.T) {
	t.Parallel()
	phone := rig.PageOptions{Width: 360}
	t.Run("native", func(t *testing.T) { importWorkbook(open(t, stockedKitchen(t).URL+"/#carta", phone)) })
	t.Run("tab", func(t *testing.T) { importWorkbook(openInTab(t, "carta", phone)) })
}

func importWorkbook(s screen) {
	s.WaitFor("#carte-file")
	s.Do(chromedp.SetUploadFiles("#carte-file", []string{filepath.Join(filepath.Dir(menuPath()), "karte.xlsx")}))
	s.Click(`[data-tab="columns"]`)
	s.WaitCount(".carte-sheets input:checked", 2)
	s.WaitText(".carte-samples", "Salat")
	s.CheckAccessibility()

	s.Click("#carte-hoja-1")
	s.WaitText(".carte-samples", "Suppe · Fisch")
	s.WaitFor("#carte-hoja-2:disabled")
	s.choose("#carte-precio", "")
	s.WaitFor(".carte-preview .carte-unpriced")
	s.Wait(`document.activeElement.id === "carte-precio"`)
	s.choose("#carte-precio", "Preis + MwSt.")
	s.WaitCount(".carte-samples .badge", 3)
	s.CheckOverflow()
	s.Click(`[data-tab=""]`)
	s.WaitText(".carte-listed", "6.50")
	s.Click(".carte-confirm")
	s.WaitCount(".stock-dish", 2)

	s.goTo("ordenar")
	s.addDish("suppe")
	s.addDish("fisch")
	s.WaitText(".order-bar", "6.50 + 1 ")
}
