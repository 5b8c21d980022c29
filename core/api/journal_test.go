package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func (f *kept) backupLines() []string {
	f.t.Helper()
	return slices.Collect(strings.Lines(f.do("GET /api/diario", "", bearer(ownerToken)).is(200).Body.String()))
}

// replaceStore starts the kitchen again, under its name and token, with nothing in it.
func (f *kept) replaceStore() {
	f.store = journal.NewMemory()
	f.restart()
}

func (f *kept) restore(query string, lines ...string) reply {
	return f.do("PUT /api/diario"+query, strings.Join(lines, ""), bearer(ownerToken))
}

func (f *kept) restoring() *wire.Restoring {
	f.t.Helper()
	return decode[wire.Board](f.do("GET /api/tablero", "", bearer(ownerToken)).is(200)).Restoring
}

func TestALostTabletStaysOutOfYesterdaysBackup(t *testing.T) {
	f := newKept(t)
	lost, trusted := f.key("Perdida", protocol.Service), f.key("Parrilla", protocol.Service)
	yesterday := f.backupLines()
	f.revoke(lost.ID)

	f.replaceStore()
	f.restore("", yesterday...).is(200, fmt.Sprintf(`"registros":%d,`, len(yesterday)), `"llaves_suspendidas":2`)
	f.restart()
	f.read(trusted.Secret).is(401)
	f.do("POST /api/llaves/"+trusted.ID+"/reactivar", "", bearer(ownerToken))
	f.restore("?reanudar=1", yesterday...).is(200, `"registros":0,`, `"llaves_suspendidas":1`)
	f.read(trusted.Secret).is(200)
	f.read(lost.Secret).is(401)

	// Moving the kitchen keeps what the owner has decided, and restoring it again asks again.
	today := f.backupLines()
	f.replaceStore()
	f.restore("?conservar_llaves=true", today...).isProblem(400, "dato_invalido", "1 o 0")
	f.restore("?conservar_llaves=1", today...).is(200)
	f.read(trusted.Secret).is(200)
	f.read(lost.Secret).is(401)
	f.replaceStore()
	f.restore("", today...).is(200)
	f.read(trusted.Secret).is(401)
}

func TestNoKeyIsAdmittedBetweenTheLinesOfARestore(t *testing.T) {
	f := newKept(t)
	first := f.key("Revocada", protocol.Owner)
	f.write(first.Secret).is(200)
	second := f.key("Vigente", protocol.Owner)
	f.revoke(first.ID)
	f.do("POST /api/comandas", `{"mesa":"1","lineas":[{"platillo":"rib-eye","cantidad":1}]}`, bearer(second.Secret)).is(201)
	checked := f.backupLines()
	bare := slices.Collect(strings.Lines(testkit.WithoutChecksums(strings.Join(checked, ""))))
	for _, c := range []struct {
		query  string
		lines  []string
		status int // of the key that was never revoked, at the end
	}{
		{"?continuar=1", checked, 401}, {"?continuar=1", bare, 401}, {"?reanudar=1", bare, 401}, {"?reanudar=1&conservar_llaves=1", checked, 200},
	} {
		f.replaceStore()
		beforeKeys := len(c.lines) - 5
		f.restore(c.query, c.lines[:beforeKeys]...).is(200)
		for i, line := range c.lines[beforeKeys:] {
			if f.read(first.Secret).Code == 200 || f.read(second.Secret).Code == 200 {
				t.Errorf("%s admits a key after %d of the lines about keys", c.query, i)
			}
			f.restore(c.query, line).is(200, `"registros":1,`)
			f.restore("?reanudar=1", line).is(200, `"registros":0,`)
			f.restart()
		}
		f.restore("?reanudar=1", c.lines...).is(200, `"registros":0,`)
		f.read(first.Secret).is(401)
		f.read(second.Secret).is(c.status)
	}
}

func TestAHalfRestoreSaysSoAndTakesNoOrder(t *testing.T) {
	const order = `{"mesa":"1","lineas":[{"platillo":"rib-eye","cantidad":1}]}`
	f := newKept(t)
	lines := f.backupLines()
	total, bare := len(lines), testkit.WithoutChecksums(strings.Join(lines[:20], ""))
	for name, c := range map[string]struct{ beginQuery, begin, endQuery, end string }{
		"the rest":                     {"", strings.Join(lines[:20], ""), "?continuar=1", strings.Join(lines[20:], "")},
		"all of it again":              {"?continuar=1", strings.Join(lines[:20], ""), "?reanudar=1", strings.Join(lines, "")},
		"doing without the rest":       {"", strings.Join(lines[:20], ""), "?parcial=1", ""},
		"a part, and no more":          {"", strings.Join(lines[:20], ""), "?continuar=1&parcial=1", lines[20]},
		"a total that its sender gave": {fmt.Sprint("?total=", total), bare, "?continuar=1", strings.Join(lines[20:], "")},
	} {
		t.Run(name, func(t *testing.T) {
			f := newKept(t)
			f.replaceStore()
			f.restore(c.beginQuery, c.begin).is(200, fmt.Sprintf(`{"registros":20,"version":20,"faltan":%d}`, total-20))
			f.restart()
			if got := f.restoring(); got == nil || *got != (wire.Restoring{Records: 20, Total: int64(total)}) {
				t.Errorf("the board says %+v", got)
			}
			f.do("POST /api/comandas", order, bearer(ownerToken)).isProblem(409, "restauracion_incompleta", fmt.Sprint("20 de los ", total))
			f.do("GET /api/diario", "", bearer(ownerToken)).isProblem(409, "restauracion_incompleta", "")
			f.restore("", lines...).isProblem(409, "cocina_no_vacia", "reanudar=1")
			f.do("GET /salud", "").is(200)

			f.restore(c.endQuery, c.end).is(200)
			f.restart()
			if got := f.restoring(); got != nil {
				t.Errorf("in the end the board says %+v", got)
			}
			f.do("POST /api/comandas", order, bearer(ownerToken)).is(201)

			// Its own backup is whole.
			own := f.backupLines()
			f.replaceStore()
			f.restore("", own...).is(200, fmt.Sprintf(`{"registros":%d,"version":%[1]d}`, len(own)))
			f.do("POST /api/comandas", order, bearer(ownerToken)).is(201)
		})
	}
}
