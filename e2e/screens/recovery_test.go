//go:build e2e

package screens_test

import (
	"database/sql"
	"strings"
	"testing"

	_ "modernc.org/sqlite" // registers the driver

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// captivePortal answers the download of a backup, while globalThis.portal is set.
const captivePortal = `{
	const fetchOriginal = fetch;
	globalThis.fetch = (url, ...rest) => globalThis.portal && String(url).includes("api/diario")
		? Promise.resolve(new Response("<!doctype html>\n<title>Wi-Fi</title>\n")) : fetchOriginal(url, ...rest);
}`

func TestThePageTellsOfAHalfRestoreAndOfLostTickets(t *testing.T) {
	t.Parallel()
	source := newKitchen(t, "", "--menu", menuPath())
	for _, table := range []string{"1", "2", "3"} {
		source.order(table, line{"guacamole", 1, ""})
	}
	backup := source.call("GET", "/api/diario", "")
	lines := strings.SplitAfter(backup, "\n")

	k := newKitchen(t, "")
	k.call("PUT", "/api/diario", lines[0]+lines[1])
	s := open(t, k.URL+"/#cocina", rig.PageOptions{Script: keepDownloads + captivePortal, Width: 360, Height: 740})
	s.WaitText("#banner-restoring", "2 de 4 registros")
	s.Click("#banner-restoring button")
	s.WaitText("#setup-unfinished", "mismo respaldo")
	s.CheckOverflow()
	s.drop("h1", "respaldo.jsonl", backup)
	s.Click(".setup-restore")
	s.WaitText("#notice", "Respaldo restaurado")
	s.WaitCount("#banner-restoring", 0)

	s.Run("globalThis.portal = true")
	s.Click(".setup-download")
	s.WaitText(".setup [role=alert]", "no se guardó nada")
	s.Run("globalThis.portal = false")
	s.Click(".setup-download")
	s.Wait("globalThis.downloaded === " + rig.Quote(backup))

	s.goTo("cocina")
	k.order("8", line{"guacamole", 1, ""})
	k.order("9", line{"guacamole", 1, ""})
	s.WaitCount(".kds-ticket", 5)
	db := testkit.Must(sql.Open("sqlite", k.db))
	testkit.Must(db.ExecContext(t.Context(), `DELETE FROM tizon_records WHERE seq > 4`))
	testkit.NoError(t, db.Close())
	s.WaitText("#banner-loss", "#4 (Mesa 8")
	s.Reload()
	s.WaitText("#banner-loss", "#5 (Mesa 9")
	s.CheckOverflow()
	s.CheckAccessibility()
	s.Click("#dismiss-loss")
	s.Reload()
	s.WaitCount(".kds-ticket", 3)
	s.WaitCount("#banner-loss", 0)

	k = newKitchen(t, "")
	k.call("PUT", "/api/diario", lines[0]+lines[1])
	s.Navigate(k.URL + "/#ajustes")
	s.Click(".setup-end")
	s.WaitFor(".setup-end-confirm")
	s.Click(".setup-end-confirm")
	s.WaitCount("#banner-restoring", 0)
	k.order("4", line{"guacamole", 1, ""})

	s.Navigate(newKitchen(t, "", "--db", ":memory:", "--menu", menuPath()).URL + "/#cocina")
	s.WaitText("#banner-temporary", "no se guarda")
}
