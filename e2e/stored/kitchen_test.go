package stored

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

const (
	// token signed the fixtures' keys, and guards nothing else.
	token = "fixture-only-7Qm2xV9kL4pZ8wRt"
	// recordedAt is the time of the last record.
	recordedAt = "2026-03-15T02:20:00Z"
	// publicURL is the address for which the native kitchens' OAuth tokens were issued.
	publicURL = "https://cocina.example"
)

// These types hold what every release must read the same. Due times, lateness,
// the order of urgency and a shift's figures are worked out, and may change.
type (
	board struct {
		Ajustes    struct{ Zona, Corte, Moneda string }
		Estaciones []string
		Nombres    map[string]string `json:"nombres_de_estacion"`
		Comandas   []struct{ Folio int }
		Carta      []dish
		Categorias []category
	}
	category struct {
		Nombre, Estacion   string
		Platillos, Minutos int
	}
	dish struct {
		ID, Nombre, Categoria, Estacion, Alergenos string
		Precio                                     int  `json:"precio_centavos"`
		SinPrecio                                  bool `json:"sin_precio"`
		Minutos                                    int
		Disponible                                 bool
		Quedan                                     any
	}
	ticket struct {
		Folio                                 int
		Mesa, Estado, Creada, Cerrada, Motivo string
		Alergias                              []string
		Lineas, Anuladas                      []line
	}
	line struct {
		Linea, Cantidad, Minutos                  int
		Platillo, Nombre, Estacion, Estado        string
		Nota, Alergia, Disparada, Rehecha, Motivo string
		Precio                                    int  `json:"precio_centavos"`
		SinPrecio                                 bool `json:"sin_precio"`
	}
	keyList struct {
		Llaves []struct {
			ID, Nombre, Rol, Pantalla, Cliente, Creada, Vence string
			Pendiente, Inservible                             bool
		}
	}
)

// keys is a store's keys file.
type keys struct {
	Listed  keyList
	Secrets struct{ Service, Reader, Paired, Revoked, Client, Access, Refresh string }
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	return testkit.ReadFile(t, filepath.Join("testdata", name))
}

func keysOf(t *testing.T, store string) keys {
	t.Helper()
	return testkit.Decode[keys](t, fixture(t, store+"-keys.json"))
}

func sqliteCopy(t *testing.T) string {
	t.Helper()
	db := filepath.Join(t.TempDir(), "cocina.db")
	testkit.NoError(t, os.WriteFile(db, []byte(fixture(t, "sqlite.db")), 0o600))
	return db
}

func serve(t *testing.T, binary, db string, args ...string) *rig.Server {
	t.Helper()
	cmd := exec.Command(binary, append([]string{"serve", "--addr", "127.0.0.1:0", "--db", db, "--now", recordedAt}, args...)...)
	cmd.Env = append(os.Environ(), "TIZON_TOKEN="+token)
	return rig.Start(t, cmd)
}

func wantSame[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func readBoard(t *testing.T, text string) board {
	t.Helper()
	b := testkit.Decode[board](t, text)
	slices.SortFunc(b.Comandas, func(a, b struct{ Folio int }) int { return a.Folio - b.Folio })
	return b
}

// wantKitchen checks that a server has the recorded kitchen, and that service goes on from there.
func wantKitchen(t *testing.T, c rig.Client) {
	t.Helper()
	c = c.WithToken(token)
	wantSame(t, "the board", readBoard(t, c.Succeed("GET", "/api/tablero", "")), readBoard(t, fixture(t, "board.json")))
	for recorded := range strings.Lines(fixture(t, "tickets.jsonl")) {
		want := testkit.Decode[ticket](t, recorded)
		path := fmt.Sprint("/api/comandas/", want.Folio)
		wantSame(t, path, testkit.Decode[ticket](t, c.Succeed("GET", path, "")), want)
	}

	const order = `{"mesa":"Para llevar","lineas":[{"platillo":"guacamole","cantidad":1}]}`
	retried := c.With("Idempotency-Key", "para-llevar").Succeed("POST", "/api/comandas", order)
	wantSame(t, "the folio of a retried order", testkit.Decode[ticket](t, retried).Folio, 16)
	wantSame(t, "the next folio", testkit.Decode[ticket](t, c.Succeed("POST", "/api/comandas", order)).Folio, 17)
}

// wantKeysListed checks the list of keys, and that the revoked one stays out.
func wantKeysListed(t *testing.T, c rig.Client, k keys) {
	t.Helper()
	wantSame(t, "the keys", testkit.Decode[keyList](t, c.WithToken(token).Succeed("GET", "/api/llaves", "")), k.Listed)
	c.WithToken(k.Secrets.Revoked).Want("GET", "/api/tablero", "", 401)
}

// wantKeysAdmitted checks that each live key has its role, and that the OAuth grant works and renews.
func wantKeysAdmitted(t *testing.T, c rig.Client, k keys) {
	t.Helper()
	for secret, role := range map[string]string{k.Secrets.Service: "servicio", k.Secrets.Paired: "servicio", k.Secrets.Reader: "lectura"} {
		wantSame(t, "a key's role", c.WithToken(secret).Want("GET", "/api/tablero", "", 200).Header.Get("Tizon-Rol"), role)
	}
	readMenu := testkit.ToolCall("consultar_carta", "{}")
	c.WithToken(k.Secrets.Access).Want("POST", "/api/mcp", readMenu, 200, "Arrachera")

	renewal := url.Values{"grant_type": {"refresh_token"}, "client_id": {k.Secrets.Client}, "refresh_token": {k.Secrets.Refresh}}
	reply := c.With("Content-Type", "application/x-www-form-urlencoded").Succeed("POST", "/oauth/token", renewal.Encode())
	renewed := testkit.Decode[struct {
		Access string `json:"access_token"`
	}](t, reply)
	c.WithToken(renewed.Access).Want("POST", "/api/mcp", readMenu, 200, "Arrachera")
}

// wantStore checks a store that was opened in place, where its keys still work.
func wantStore(t *testing.T, c rig.Client, store string) {
	t.Helper()
	k := keysOf(t, store)
	wantKeysListed(t, c, k)
	wantKitchen(t, c)
	wantKeysAdmitted(t, c, k)
}

func TestASQLiteFileOpens(t *testing.T) {
	s := serve(t, rig.Binary(t), sqliteCopy(t), "--public-url", publicURL)
	wantStore(t, rig.NewClient(t, s.URL), "sqlite")
}

func TestABackupRestores(t *testing.T) {
	db := filepath.Join(t.TempDir(), "cocina.db")
	if outcome := rig.Run(t, exec.Command(rig.Binary(t), "import", "--db", db), fixture(t, "backup.jsonl")); outcome.Status != 0 {
		t.Fatal(outcome.Stderr)
	}
	c := rig.NewClient(t, serve(t, rig.Binary(t), db).URL)
	wantKeysListed(t, c, keysOf(t, "sqlite"))
	wantKitchen(t, c)
}
