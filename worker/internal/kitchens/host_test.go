package kitchens

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/wasm/bridge"
)

// memoryStore stands in for a Durable Object; e2e/worker runs the real one.
type memoryStore struct {
	journal.Store
	mode Mode
}

func (s *memoryStore) Mode() (Mode, error) { return s.mode, nil }

func (s *memoryStore) Reset(mode Mode) error {
	s.Store, s.mode = journal.NewMemory(), mode
	return nil
}

func (s *memoryStore) Sizes(after int64, limit int) (sizes []int64, err error) {
	records, err := s.Read(context.Background(), after, limit)
	for _, r := range records {
		sizes = append(sizes, int64(len(r.Data)))
	}
	return sizes, err
}

const (
	token = "brasa-de-mezquite-y-encino"
	menu  = "nombre,precio\nArrachera,385\n"
)

const lightOrder = `{"mesa":"7","lineas":[{"platillo":"arrachera","cantidad":1}]}`

var heavyOrder = func() string {
	line := fmt.Sprintf(`{"platillo":"arrachera","cantidad":1,"nota":%q}`, strings.Repeat("x", 500))
	return `{"mesa":"7","lineas":[` + line + strings.Repeat(","+line, 199) + `]}`
}()

// place is one object on one host.
type place struct {
	t      *testing.T
	host   *Host
	object Object
}

func newPlace(t *testing.T, vars map[string]string) place {
	return place{t, New(func(name string) string { return vars[name] }), Object{1, &memoryStore{}, func() {}}}
}

func (p place) must(mode Mode, route, body string, status int, text string) bridge.Reply {
	p.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	p.host.access.Token = map[Mode]string{Kept: token}[mode]
	reply := bridge.Serve(p.host.Handler(p.object), bridge.Request{
		Method: method, URL: "http://localhost" + strings.TrimPrefix(path, "http://localhost"), Header: "authorization:Bearer " + token + "\ncontent-type:application/json", Body: strings.NewReader(body),
	})
	if reply.Status != status || !strings.Contains(string(reply.Body), text) {
		p.t.Fatalf("%s: got %d %.300s, want %d and %q", route, reply.Status, reply.Body, status, text)
	}
	return reply
}

func TestADemoGivesWayToAKeptKitchenButNotTheReverse(t *testing.T) {
	p := newPlace(t, nil)
	p.must(Demo, "GET /api/tablero", "", 200, `"demo":true`)
	if !p.host.Retire(p.object) {
		t.Error("a demo may not be erased")
	}
	p.must(Demo, "GET /api/tablero", "", 200, `"demo":true`)

	p.must(Kept, "GET /api/tablero", "", 200, `"carta":[]`)
	p.must(Kept, "PUT /api/carta", menu, 200, "")
	p.must(Demo, "GET /api/tablero", "", 403, "cocina_resguardada")
	if p.host.Retire(p.object) {
		t.Error("a kept kitchen may be erased")
	}
	p.must(Kept, "GET /api/tablero", "", 200, "Arrachera")
}

func TestSettingsApplyToNewKitchensAndLeaveRoomForABackup(t *testing.T) {
	source := newPlace(t, map[string]string{"TIZON_CURRENCY": "USD"})
	source.must(Kept, "PUT /api/carta", menu, 200, "")
	backup := string(source.must(Kept, "GET /api/diario", "", 200, "USD").Body)

	p := newPlace(t, map[string]string{"TIZON_CURRENCY": "EUR"})
	p.must(Demo, "GET /api/tablero", "", 200, "EUR")
	p.must(Kept, "GET /api/tablero", "", 200, "EUR")
	p.must(Kept, "PUT /api/diario", backup, 200, "")
	p.must(Kept, "GET /api/tablero", "", 200, "USD")
}

func TestNothingIsOpenedForAStranger(t *testing.T) {
	p := newPlace(t, map[string]string{"TIZON_TOKEN": token})
	reply := bridge.Serve(p.host.Handler(p.object), bridge.Request{Method: "GET", URL: "https://cocina.example/api/tablero"})
	if mode, _ := p.object.Store.Mode(); reply.Status != 401 || mode != Unused {
		t.Errorf("status %d, and the store is %q", reply.Status, mode)
	}
}

func TestAnUnmadeDemoAnswersOnlyWhatNeedsNoKitchen(t *testing.T) {
	const cancel = `{"motivo":"se fue"}`
	handler := newPlace(t, nil).host.UnmadeHandler()
	for _, c := range []struct {
		route, body string
		status      int
	}{
		{"GET /salud", "", 200},
		{"GET /api/nada", "", 404},
		{"DELETE /api/tablero", "", 405},
		{"GET /.well-known/oauth-authorization-server", "", 404},
		{"GET /api/comandas/999", "", 404},
		{"POST /api/comandas/999/cancelar", cancel, 404},
		{"GET /api/tablero", "", 421},
		{"POST /api/comandas", lightOrder, 421},
		{"GET /api/comandas/104", "", 421},
		{"DELETE /api/platillos/arrachera", "", 421},
		{"DELETE /api/platillos/arrachera", "", 421}, // the sample still has it
	} {
		method, path, _ := strings.Cut(c.route, " ")
		reply := bridge.Serve(handler, bridge.Request{Method: method, URL: "http://localhost" + path, Body: strings.NewReader(c.body)})
		if reply.Status != c.status {
			t.Errorf("%s: got %d %.200s, want %d", c.route, reply.Status, reply.Body, c.status)
		}
	}
}

type damagedStore struct{ memoryStore }

func (*damagedStore) Mode() (Mode, error) {
	return Unused, fmt.Errorf("%w: table x", journal.ErrUnreadable)
}

func TestAStoresFailureIsNotShownToCallers(t *testing.T) {
	p := newPlace(t, nil)
	p.object.Store = &damagedStore{}
	for _, route := range []string{"GET /salud", "GET /api/tablero"} {
		if reply := p.must(Kept, route, "", 503, "está dañado"); strings.Contains(string(reply.Body), "table x") {
			t.Errorf("%s: %s", route, reply.Body)
		}
	}
}

func TestAMalformedVariableIsNamed(t *testing.T) {
	for _, name := range []string{"TIZON_NOW", "TIZON_TZ", "TIZON_CUTOFF", "TIZON_CURRENCY", "TIZON_NO_APP", "TIZON_LANG"} {
		newPlace(t, map[string]string{name: "mañana"}).must(Demo, "GET /salud", "", 500, name+": ")
	}
}

func TestAVariableSetsTheLanguageAndARequestOverridesIt(t *testing.T) {
	p := newPlace(t, map[string]string{"TIZON_LANG": "en"})
	p.must(Kept, "GET /api/nada", "", 404, "There is no such route")
	p.must(Kept, "GET /api/nada?idioma=es", "", 404, "No existe esa ruta")
	p.must(Demo, "GET /api/tablero", "", 403, "Its data is intact")
	p.must(Demo, "GET /api/tablero?idioma=es", "", 403, "Sus datos siguen intactos")
}

func TestAVariableLeavesOutTheApp(t *testing.T) {
	const read = `{"jsonrpc":"2.0","id":1,"method":"resources/read","params":{"uri":"ui://tizon/tablero"}}`
	newPlace(t, nil).must(Demo, "POST /api/mcp", read, 200, "profile=mcp-app")
	newPlace(t, map[string]string{"TIZON_NO_APP": "true"}).must(Demo, "POST /api/mcp", read, 200, "No existe el recurso")
}

func TestABackupComesInPagesAndEndsWhereTheJournalDid(t *testing.T) {
	p := newPlace(t, nil)
	p.must(Kept, "PUT /api/carta", menu, 200, "")
	for range 20 {
		p.must(Kept, "POST /api/comandas", heavyOrder, 201, "")
	}
	seq, pages := 0, 0
	for next := "/api/diario"; next != ""; pages++ {
		page := p.must(Kept, "GET "+next, "", 200, "")
		for line := range strings.Lines(string(page.Body)) {
			if seq++; !strings.HasPrefix(line, fmt.Sprintf(`{"seq":%d,`, seq)) {
				t.Fatalf("line %d is %.40s", seq, line)
			}
		}
		p.must(Kept, "POST /api/comandas", lightOrder, 201, "")
		next = page.Next
	}
	if seq != 21 || pages != 3 {
		t.Errorf("%d records in %d pages, want 21 in 3", seq, pages)
	}
	p.must(Kept, "GET /api/diario?idioma=fr", "", 400, "No existe el idioma")
	if next := p.must(Kept, "GET /api/diario?idioma=en", "", 200, "").Next; !strings.Contains(next, "idioma=en") {
		t.Errorf("the next page of a backup in English is %s", next)
	}
}

func TestEviction(t *testing.T) {
	now := time.Now()
	aged := func(age time.Duration, bytes int) *entry {
		return &entry{store: &sizedJournal{bytes: bytes}, usedAt: now.Add(-age)}
	}
	for name, test := range map[string]struct {
		open cache
		want []int
	}{
		"the idle go":               {cache{1: aged(time.Hour, 0), 2: aged(time.Hour, 0), 3: aged(time.Second, 0)}, []int{1, 3}},
		"then the least recent":     {cache{1: aged(3, maxOpenBytes/3), 2: aged(2, maxOpenBytes/3), 3: aged(1, maxOpenBytes/3)}, []int{1, 3}},
		"but never the one just in": {cache{1: aged(0, 2*maxOpenBytes), 2: aged(0, 0)}, []int{1}},
	} {
		test.open.evictAround(1, now)
		if got := slices.Sorted(maps.Keys(test.open)); !slices.Equal(got, test.want) {
			t.Errorf("%s: %v stay open, want %v", name, got, test.want)
		}
	}
}

func TestManyKitchensDoNotAllStayOpen(t *testing.T) {
	p := newPlace(t, nil)
	for key := range 200 {
		p.object = Object{key, &memoryStore{}, func() {}}
		p.must(Kept, "GET /salud", "", 200, "ok")
	}
	if n := len(p.host.open); n != 128 {
		t.Errorf("%d kitchens are open, want 128", n)
	}
}
