package api_test

import (
	"testing"
	"time"

	"github.com/tizon-mcp/tizon/core/journal"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// suspendKeys stores the record with which a restore ends.
func (f *kept) suspendKeys() {
	record := journal.Record{Seq: f.kitchen.Journal.Version() + 1, At: f.now.UnixMilli(), Kind: "keys_suspended", Version: 1, Data: []byte("{}")}
	testkit.NoError(f.t, f.store.Append(f.t.Context(), []journal.Record{record}))
}

func (f *kept) admit(id string) reply {
	return f.do("POST /api/llaves/"+id+"/reactivar", "", bearer(ownerToken))
}

func TestASuspendedDeviceIsToldWhyAndWorksOnceAdmitted(t *testing.T) {
	f := newKept(t)
	office, lost, link := f.key("Oficina", protocol.Owner), f.key("Perdida", protocol.Service), f.link()
	f.suspendKeys()
	later := f.key("Nueva", protocol.Reader)

	f.do("GET /api/tablero", "", bearer(office.Secret)).isProblem(401, protocol.SuspendedCode, "la admita, en Ajustes").has(protocol.RoleHeader, "")
	f.do("POST /api/llaves/"+office.ID+"/reactivar", "", bearer(office.Secret)).is(401)
	f.consent(asking(f.register(callback), ""), office.Secret).is(403)
	f.pair(link.Code).isProblem(401, protocol.DeadLinkCode, "pide otro")
	f.read(later.Secret).is(200)
	f.do("GET /api/llaves", "", bearer(ownerToken)).is(200, `"nombre":"Perdida","rol":"servicio","creada":"2026-03-14T20:30:00Z","suspendida":true`)

	if admitted := decode[protocol.Key](f.admit(office.ID).is(200)); admitted.Name != "Oficina" || admitted.Suspended || admitted.Secret != "" {
		t.Errorf("the reply is %+v", admitted)
	}
	version := f.kitchen.Journal.Version()
	f.admit(office.ID).is(200)
	if f.kitchen.Journal.Version() != version {
		t.Error("admitting a key twice made two records")
	}
	f.restart()
	f.write(office.Secret).is(200)
	f.write(lost.Secret).isProblem(401, protocol.SuspendedCode, "")

	f.revoke(lost.ID)
	f.admit(lost.ID).isProblem(404, "llave_desconocida", "ya se revocó")
	f.write(lost.Secret).isProblem(401, protocol.NoCredentialCode, "")
}

func TestASuspendedAssistantKeepsItsTokensAndWorksOnceAdmitted(t *testing.T) {
	f := newKept(t)
	granted := f.grant("cocina:operar")
	f.suspendKeys()
	refused := f.read(granted.Access).isProblem(401, protocol.SuspendedCode, "respaldo")
	testkit.Says(t, refused.Header().Get("WWW-Authenticate"), `error="invalid_token", error_description="Los datos vienen de un respaldo`)
	f.trade(granted.refreshing()).is(503, `"error":"temporarily_unavailable"`, "lo admita en Ajustes")

	f.now = f.now.Add(48 * time.Hour)
	f.admit(f.keys()[0].ID).is(200)
	f.write(f.tokensFor(granted.refreshing()).Access).is(200)
}

func TestKeysOfAnEarlierTokenDoNotCountAgainstTheLimit(t *testing.T) {
	f := newKept(t)
	for range protocol.MaxKeys {
		testkit.Must(f.kitchen.Keys.IssueKey(t.Context(), keystore.Key{Name: "Vieja", Role: protocol.Reader, Signer: "de otro token"}, 0))
	}
	f.read(f.key("Nueva", protocol.Reader).Secret).is(200)
}
