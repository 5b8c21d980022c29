package oauth

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

//go:embed consent.css
var stylesheet string

// A page is what the owner sees. It has no script, and cannot be framed.
type page struct {
	w     http.ResponseWriter
	words words
}

type words struct {
	language, title, heading, client, selfNamed, publishedBy, kitchen, returnsTo, loopback string
	scope, read, readHelp, operate, operateHelp, key, keyHelp, allow, deny                 string
	app, replaces, keep, keepHelp                                                          string
	noDocument, noDocumentWhy, retry, useID, useKey, useProxy                              string
	notOwner, weakToken, refused, goBack                                                   string
}

var spanish = words{
	language: "es", title: "Conectar un asistente · Tizón", heading: "¿Dejar que un asistente use tu cocina?",
	client: "Asistente", selfNamed: "El nombre lo puso él mismo, y nadie lo ha comprobado.", publishedBy: "Lo publica %s.",
	kitchen: "Cocina", returnsTo: "El permiso se entrega a",
	loopback: "Es un programa de este equipo, y cualquiera puede usar ese nombre. Sigue solo si acabas de pedirle que se conecte.",
	app:      "Es la app de este equipo que abre los enlaces «%s:», y cualquiera puede apropiárselos. Sigue solo si acabas de pedirle que se conecte.",
	replaces: "Si este asistente ya tenía un permiso, el nuevo lo reemplaza.",
	keep:     "Conservar también sus permisos anteriores", keepHelp: "Márcalo si otra persona u otro equipo ya lo usa con esta cocina.",
	scope: "Qué podrá hacer", read: "Solo leer", readHelp: "La carta, las comandas y los turnos.",
	operate: "Leer y operar", operateHelp: "También avanzar comandas y marcar platillos agotados.",
	key: "Token o llave de dueño", keyHelp: "El asistente no la recibe. Puedes revocar su permiso en Ajustes.", allow: "Permitir", deny: "No permitir",
	notOwner:  "Eso no es el token de esta cocina, ni una llave de dueño vigente.",
	weakToken: "Esta cocina aún no puede dar permisos: su TIZON_TOKEN es fácil de adivinar. Cámbialo por %d o más caracteres al azar, como los que da: %s",
	refused:   "El asistente pidió algo que no se puede dar", goBack: "Volver a %s",
	noDocument:    "No se pudo leer el documento del asistente",
	noDocumentWhy: "El asistente se presenta con un documento de %s, y esta cocina no logró leerlo. No se dio ningún permiso. Para seguir:",
	retry:         "Inténtalo otra vez",
	useID:         "Si el asistente deja escribir un ID de cliente OAuth, dale este, sin secreto, y conéctalo de nuevo:",
	useKey:        "Si acepta una cabecera Authorization, créale una llave en Ajustes.",
	useProxy:      "Si el servidor sale a Internet por un proxy, inícialo con HTTPS_PROXY. Su registro dice qué falló.",
}

var english = words{
	language: "en", title: "Connect an assistant · Tizón", heading: "Let an assistant use your kitchen?",
	client: "Assistant", selfNamed: "It chose that name itself, and nobody has checked it.", publishedBy: "Published by %s.",
	kitchen: "Kitchen", returnsTo: "Access is handed to",
	loopback: "That is a program on this computer, and any program can use that name. Go on only if you have just asked it to connect.",
	app:      "That is the app on this device that opens “%s:” links, and any app can claim them. Go on only if you have just asked it to connect.",
	replaces: "If this assistant already had access, this replaces it.",
	keep:     "Keep its earlier access too", keepHelp: "Tick this if another person or computer already uses it with this kitchen.",
	scope: "What it may do", read: "Only read", readHelp: "The menu, the tickets and the shifts.",
	operate: "Read and operate", operateHelp: "Also advance tickets and sell dishes out.",
	key: "Owner's token or key", keyHelp: "The assistant does not get it. You can revoke its access in Settings.", allow: "Allow", deny: "Don't allow",
	notOwner:  "That is not this kitchen's token, nor a live owner's key.",
	weakToken: "This kitchen cannot grant access yet: its TIZON_TOKEN is easy to guess. Change it to %d or more random characters, such as those from: %s",
	refused:   "The assistant asked for something that cannot be given", goBack: "Go back to %s",
	noDocument:    "The assistant's document could not be read",
	noDocumentWhy: "The assistant introduces itself with a document at %s, and this kitchen failed to read it. No access was given. To go on:",
	retry:         "Try again",
	useID:         "If the assistant lets you type an OAuth client ID, give it this one, with no secret, and connect it again:",
	useKey:        "If it takes an Authorization header, make it a key in Settings.",
	useProxy:      "If the server reaches the Internet through a proxy, start it with HTTPS_PROXY. Its log says what failed.",
}

func newPage(w http.ResponseWriter, r *http.Request) page {
	if strings.HasPrefix(r.Header.Get("Accept-Language"), "en") {
		return page{w, english}
	}
	return page{w, spanish}
}

// ask shows the consent form, with why its last try failed, if it did.
func (p page) ask(s Server, a authorization, status int, failure string) error {
	if !credential.IsStrong(s.Signer.Token) {
		failure = fmt.Sprintf(p.words.weakToken, protocol.MinTokenLength, protocol.TokenRecipe)
	}
	source := p.words.selfNamed
	if a.client.publisher != "" {
		source = fmt.Sprintf(p.words.publishedBy, a.client.publisher)
	}
	return p.write(status, p.words.heading,
		h.Dl(
			fact(p.words.client, a.client.Name, source),
			fact(p.words.kitchen, s.Signer.Kitchen, s.Issuer.Resource()),
			fact(p.words.returnsTo, recipient(a.redirect), a.redirect.String()),
		),
		g.If(isOnLoopback(a.redirect), h.P(h.Class("warning"), g.Text(p.words.loopback))),
		g.If(isForApp(a.redirect), h.P(h.Class("warning"), g.Textf(p.words.app, a.redirect.Scheme))),
		h.Form(h.Data("consent", ""), h.Method("post"), h.Action(string(s.Issuer)+AuthorizePath),
			g.Map(requestParameters, func(name string) g.Node {
				return g.If(a.parameters.Get(name) != "", h.Input(h.Type("hidden"), h.Name(name), h.Value(a.parameters.Get(name))))
			}),
			h.FieldSet(h.Legend(g.Text(p.words.scope)),
				choice(readScope, p.words.read, p.words.readHelp, a.role() == protocol.Reader),
				choice(operateScope, p.words.operate, p.words.operateHelp, a.role() == protocol.Service),
				// Everyone who uses a published client has the same id, so only the owner can tell them apart.
				g.If(a.client.publisher != "", g.Group{h.Small(g.Text(p.words.replaces)), h.Label(
					h.Input(h.Type("checkbox"), h.Name("conservar"), h.Value("1"), g.If(a.keepsEarlier(), h.Checked())),
					h.Span(g.Text(p.words.keep), h.Small(g.Text(p.words.keepHelp))),
				)}),
			),
			g.If(failure != "", h.P(h.Class("warning"), h.Role("alert"), g.Text(failure))),
			h.Label(h.For("llave"), g.Text(p.words.key)),
			h.Input(h.Type("password"), h.ID("llave"), h.Name("llave"), h.Required(), h.AutoComplete("current-password")),
			h.Small(g.Text(p.words.keyHelp)),
			h.Button(h.Name("decision"), h.Value("permitir"), g.Text(p.words.allow)),
			h.Button(h.Name("decision"), h.Value("negar"), g.Attr("formnovalidate"), g.Text(p.words.deny)),
		),
	)
}

func fact(label, value, note string) g.Node {
	return g.Group{h.Dt(g.Text(label)), h.Dd(g.El("bdi", g.Text(value)), h.Small(g.Text(note)))}
}

func choice(scope, label, help string, chosen bool) g.Node {
	return h.Label(
		h.Input(h.Type("radio"), h.Name("alcance"), h.Value(scope), g.If(chosen, h.Checked())),
		h.Span(g.Text(label+" "), h.Code(g.Text(scope)), h.Small(g.Text(help))),
	)
}

// refuse shows why there is nothing to consent to, with a way back to the client if one is known.
func (p page) refuse(refusal *Error, back *url.URL) error {
	return p.write(http.StatusBadRequest, p.words.refused,
		h.P(h.Lang("es"), h.Code(g.Text(refusal.Code)), g.Text(": "+refusal.Description)),
		g.Iff(back != nil, func() g.Node { return h.P(h.A(h.Href(back.String()), g.Textf(p.words.goBack, recipient(back)))) }),
	)
}

// noDocument says how to go on when a client's metadata cannot be fetched. The id may be empty.
func (p page) noDocument(host, retryURL, registeredID string) error {
	return p.write(http.StatusBadRequest, p.words.noDocument,
		h.P(g.Textf(p.words.noDocumentWhy, host)),
		h.Ul(
			h.Li(h.A(h.Href(retryURL), g.Text(p.words.retry))),
			g.If(registeredID != "", h.Li(g.Text(p.words.useID), h.Code(h.ID("client-id"), g.Text(registeredID)))),
			h.Li(g.Text(p.words.useKey)),
			h.Li(g.Text(p.words.useProxy)),
		),
	)
}

func (p page) write(status int, heading string, content ...g.Node) error {
	styleSum := sha256.Sum256([]byte(stylesheet))
	header := p.w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	// There is no form-action, which browsers would also apply to the redirect that follows.
	header.Set("Content-Security-Policy", "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(styleSum[:])+"'")
	header.Set("X-Frame-Options", "DENY")
	header.Set("Referrer-Policy", "same-origin") // with no-referrer, the form's Origin would be null
	p.w.WriteHeader(status)
	return h.Doctype(h.HTML(h.Lang(p.words.language),
		h.Head(
			h.Meta(h.Charset("utf-8")), h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.TitleEl(g.Text(p.words.title)), h.StyleEl(g.Raw(stylesheet)),
		),
		h.Body(h.Main(h.H1(g.Text(heading)), g.Group(content))),
	)).Render(p.w)
}
