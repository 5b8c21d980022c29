package settings

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/internal/protocol"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/restaurant/screens/widget"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Two things about keys wait for the owner: those that a restore suspended, and grants
// that were revoked because their credentials were reused.

// isWaiting is false for a suspended key of another token, which admitting would not revive.
func isWaiting(key protocol.Key) bool { return key.Suspended && !key.Useless }

// waitingView goes at the top of the screen. It is empty while nothing waits.
func (k *keyring) waitingView() g.Node {
	if k.listed == nil {
		return nil
	}
	suspended := slices.DeleteFunc(slices.Clone(k.listed.Keys), func(key protocol.Key) bool { return !isWaiting(key) })
	return g.Group{
		g.If(len(suspended) > 0, widget.Panel("keys-waiting", text.T("Llaves en espera", "Keys that are waiting"), g.Group{
			h.P(h.Class("callout warn"), kit.T(
				"Esta cocina viene de un respaldo, que no sabe qué llaves revocaste después de hacerlo. Ninguna de estas entra hasta que la admitas. "+
					"Admite las que siguen en buenas manos, y revoca las demás.",
				"This kitchen came from a backup, which does not know which keys you revoked after making it. None of these gets in until you admit it. "+
					"Admit those that are still in good hands, and revoke the rest.")),
			h.Ul(h.Class("keys-list"), g.Map(suspended, k.waitingRow)),
		})),
		g.If(len(k.listed.Reused) > 0, widget.Panel("keys-reused", text.T("Permisos revocados por seguridad", "Access revoked for safety"), g.Group{
			h.P(h.Class("callout warn"), kit.T(
				"Alguien presentó una credencial ya gastada de estos asistentes, así que la cocina revocó su permiso. "+
					"Pudo ser una ventana vieja del mismo asistente, o alguien que la copió. Si confías en el equipo donde corre, conéctalo de nuevo.",
				"Someone showed a spent credential of these assistants, so the kitchen revoked their access. "+
					"It may have been an old window of the same assistant, or someone who copied it. If you trust the computer that it runs on, connect it again.")),
			h.Ul(h.Class("keys-list"), g.Map(k.listed.Reused, k.reusedRow)),
		})),
	}
}

// An admitted row leaves the list and the next one takes its place, so its button is a
// guarded tap: a double tap must not admit two keys.
func (k *keyring) waitingRow(key protocol.Key) g.Node {
	return h.Li(dom.Key(key.ID), h.Data("key-id", key.ID), k.describe(key),
		h.Div(h.Class("keys-actions row"),
			h.Button(h.Type("button"), h.Class("button keys-admit primary"), k.app.Tap(changingKeys, key.ID, func() { k.admit(key) }),
				kit.T("Admitir", "Admit"), widget.Unseen(": "+key.Name)),
			k.revokeButton(key)))
}

func (k *keyring) admit(key protocol.Key) {
	k.change(frames.Request{Method: "POST", Path: keyPath(key) + "/reactivar"}, func(err error) {
		if err != nil {
			k.app.Fail(err)
			return
		}
		k.app.Notify(text.F("«%s» vuelve a tener acceso.", "“%s” has access again.", key.Name))
	})
}

func (k *keyring) reusedRow(key protocol.Key) g.Node {
	dismiss := func() {
		k.change(revocation(key), func(err error) {
			if client.Refusal(err).Status != 404 {
				k.app.Fail(err)
			}
		})
	}
	return h.Li(dom.Key(key.ID), h.Data("key-id", key.ID),
		h.Div(h.P(h.Strong(kit.Typed(key.Name))), h.P(h.Class("muted"), kit.Typed(key.Client), kit.T(" · sin acceso ", " · no access "), g.Text(k.age(key.Reused)))),
		h.Button(h.Type("button"), h.Class("button keys-dismiss"), k.app.Tap(changingKeys, key.ID, dismiss), kit.T("Entendido", "Got it"), widget.Unseen(": "+key.Name)))
}
