package oauth

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"net/http"
	"net/url"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/core/mcp/access/credential"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/web"
	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

//go:embed consent.css
var stylesheet string

// A page is what the owner sees in answer to one request. It has no script, and cannot be framed.
type page struct {
	lang.Language
	server Server
	w      http.ResponseWriter

	isChosen bool // the request's own ?idioma= chose the language, so links back here repeat it
}

// newPage chooses the page's language. The first of these decides: the request's own
// ?idioma=, that of the MCP address which the client was given, the browser's
// Accept-Language, and the server's default.
func (s Server) newPage(w http.ResponseWriter, r *http.Request, parameters url.Values) page {
	p := page{Language: web.Language(r), server: s, w: w, isChosen: r.URL.Query().Has(protocol.LanguageParameter)}
	if p.isChosen {
		return p
	}
	if l, ok := languageOfResource(parameters.Get("resource")); ok {
		p.Language = l
	} else if l, ok := web.BrowserLanguage(r); ok {
		p.Language = l
	}
	return p
}

func languageOfResource(resource string) (lang.Language, bool) {
	u, err := url.Parse(resource)
	if err != nil {
		return lang.English, false
	}
	return lang.Parse(u.Query().Get(protocol.LanguageParameter))
}

// ownURL returns the page's address, with a query to which it may add.
func (p page) ownURL(query url.Values) string {
	if p.isChosen {
		query.Set(protocol.LanguageParameter, p.String())
	}
	return strings.TrimSuffix(string(p.server.Issuer)+AuthorizePath+"?"+query.Encode(), "?")
}

func (p page) text(es, en string, args ...any) g.Node { return g.Text(p.F(es, en, args...)) }

// ask shows the consent form, with why its last try failed, if it did.
func (p page) ask(a authorization, status int, failure string) error {
	s := p.server
	if !credential.IsStrong(s.Signer.Token) {
		failure = p.F("Este servidor aún no puede dar permisos: su TIZON_TOKEN es fácil de adivinar. Cámbialo por %d o más caracteres al azar, como los que da: %s",
			"This server cannot grant access yet: its TIZON_TOKEN is easy to guess. Change it to %d or more random characters, such as those from: %s",
			protocol.MinTokenLength, protocol.TokenRecipe)
	}
	return p.write(status, s.Consent.Question.In(p.Language),
		p.whoAsks(a),
		h.Form(h.Data("consent", ""), h.Method("post"), h.Action(p.ownURL(url.Values{})),
			g.Map(requestParameters, func(name string) g.Node {
				return g.If(a.parameters.Get(name) != "", h.Input(h.Type("hidden"), h.Name(name), h.Value(a.parameters.Get(name))))
			}),
			p.choices(a),
			g.If(failure != "", h.P(h.Class("warning"), h.Role("alert"), g.Text(failure))),
			h.Label(h.For("llave"), p.text("Token o llave de dueño", "Owner's token or key")),
			h.Input(h.Type("password"), h.ID("llave"), h.Name("llave"), h.Required(), h.AutoComplete("current-password")),
			h.Small(p.text("El asistente no la recibe. Puedes revocar su permiso en %s.", "The assistant does not get it. You can revoke its access in %s.", s.Consent.KeysPage)),
			h.Button(h.Name("decision"), h.Value("permitir"), p.text("Permitir", "Allow")),
			h.Button(h.Name("decision"), h.Value("negar"), g.Attr("formnovalidate"), p.text("No permitir", "Don't allow")),
		),
	)
}

// whoAsks names the client, the server and where the code will go, and says how little of that is proved.
func (p page) whoAsks(a authorization) g.Node {
	s := p.server
	source := p.T("El nombre lo puso él mismo, y nadie lo ha comprobado.", "It chose that name itself, and nobody has checked it.")
	if a.client.publisher != "" {
		source = p.F("Lo publica %s.", "Published by %s.", a.client.publisher)
	}
	return g.Group{
		h.Dl(
			fact(p.T("Asistente", "Assistant"), a.client.nameIn(p.Language), source),
			fact(s.Consent.Label.In(p.Language), s.Signer.Server, s.Issuer.Resource()),
			fact(p.T("El permiso se entrega a", "Access is handed to"), recipient(a.redirect), a.redirect.String()),
		),
		g.If(isOnLoopback(a.redirect), h.P(h.Class("warning"), p.text(
			"Es un programa de este equipo, y cualquiera puede usar ese nombre. Sigue solo si acabas de pedirle que se conecte.",
			"That is a program on this computer, and any program can use that name. Go on only if you have just asked it to connect."))),
		g.If(isForApp(a.redirect), h.P(h.Class("warning"), p.text(
			"Es la app de este equipo que abre los enlaces «%s:», y cualquiera puede apropiárselos. Sigue solo si acabas de pedirle que se conecte.",
			"That is the app on this device that opens “%s:” links, and any app can claim them. Go on only if you have just asked it to connect.", a.redirect.Scheme))),
	}
}

func (p page) choices(a authorization) g.Node {
	s := p.server
	return h.FieldSet(h.Legend(p.text("Qué podrá hacer", "What it may do")),
		p.choice(s.Consent.Read, p.T("Solo leer", "Only read"), s.chosenRole(a) == protocol.Reader),
		p.choice(s.Consent.Write, p.T("Leer y operar", "Read and operate"), s.chosenRole(a) == protocol.Service),
		// Everyone who uses a published client has the same id, so only the owner can tell them apart.
		g.If(a.client.publisher != "", g.Group{
			h.Small(p.text("Si este asistente ya tenía un permiso, el nuevo lo reemplaza.", "If this assistant already had access, this replaces it.")),
			h.Label(
				h.Input(h.Type("checkbox"), h.Name("conservar"), h.Value("1"), g.If(a.keepsEarlier(), h.Checked())),
				h.Span(p.text("Conservar también sus permisos anteriores", "Keep its earlier access too"),
					h.Small(p.text("Márcalo si otra persona u otro equipo ya lo usa con %s.", "Tick this if another person or computer already uses it with %s.", s.Consent.Noun))),
			),
		}),
	)
}

func fact(label, value, note string) g.Node {
	return g.Group{h.Dt(g.Text(label)), h.Dd(g.El("bdi", g.Text(value)), h.Small(g.Text(note)))}
}

func (p page) choice(scope keystore.Scope, label string, chosen bool) g.Node {
	return h.Label(
		h.Input(h.Type("radio"), h.Name("alcance"), h.Value(scope.Name), g.If(chosen, h.Checked())),
		h.Span(g.Text(label+" "), h.Code(g.Text(scope.Name)), h.Small(g.Text(scope.Help.In(p.Language)))),
	)
}

// refuse shows why there is nothing to consent to, with a way back to the client if one is known.
func (p page) refuse(refusal *Error, back *url.URL) error {
	return p.write(http.StatusBadRequest, p.T("El asistente pidió algo que no se puede dar", "The assistant asked for something that cannot be given"),
		h.P(h.Code(g.Text(refusal.Code)), g.Text(": "+refusal.Description.In(p.Language))),
		g.Iff(back != nil, func() g.Node {
			return h.P(h.A(h.Href(back.String()), p.text("Volver a %s", "Go back to %s", recipient(back))))
		}),
	)
}

// noDocument says how to go on when a client's metadata cannot be fetched. The id may be empty.
func (p page) noDocument(host, retryURL, registeredID string) error {
	return p.write(http.StatusBadRequest, p.T("No se pudo leer el documento del asistente", "The assistant's document could not be read"),
		h.P(p.text("El asistente se presenta con un documento de %s, y %s no logró leerlo. No se dio ningún permiso. Para seguir:",
			"The assistant introduces itself with a document at %s, and %s failed to read it. No access was given. To go on:", host, p.server.Consent.Noun)),
		h.Ul(
			h.Li(h.A(h.Href(retryURL), p.text("Inténtalo otra vez", "Try again"))),
			g.If(registeredID != "", h.Li(p.text("Si el asistente deja escribir un ID de cliente OAuth, dale este, sin secreto, y conéctalo de nuevo:",
				"If the assistant lets you type an OAuth client ID, give it this one, with no secret, and connect it again:"), h.Code(h.ID("client-id"), g.Text(registeredID)))),
			h.Li(p.text("Si acepta una cabecera Authorization, créale una llave en %s.", "If it takes an Authorization header, make it a key in %s.", p.server.Consent.KeysPage)),
			h.Li(p.text("Si el servidor sale a Internet por un proxy, inícialo con HTTPS_PROXY. Su registro dice qué falló.",
				"If the server reaches the Internet through a proxy, start it with HTTPS_PROXY. Its log says what failed.")),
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
	return h.Doctype(h.HTML(h.Lang(p.String()),
		h.Head(
			h.Meta(h.Charset("utf-8")), h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.TitleEl(p.text("Conectar un asistente · %s", "Connect an assistant · %s", p.server.Consent.Product)), h.StyleEl(g.Raw(stylesheet)),
		),
		h.Body(h.Main(h.H1(g.Text(heading)), g.Group(content))),
	)).Render(p.w)
}
