// Package opening is the first thing that a visitor reads: what this is, the three ways in,
// and how one question becomes a call.
//
// The view has no handlers and no ids, so that the shell can hold it in both
// languages before any WebAssembly arrives. Its buttons are links.
package opening

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// Tool is the one that the opening calls. A test sends [Request] to the real server, over the
// demo, and compares its answer with [Answer] and the tool's description with [Reason].
const Tool = "pedidos_activos"

// Reason is the part of the tool's description that says when to call it.
func Reason() string {
	return text.T("Úsala cuando pregunten qué falta, qué va tarde o cómo va una mesa", "Call it when someone asks what is pending, what is late or how a table is doing")
}

// Answer is the text that the server gives.
func Answer() string {
	return text.T(`1 comanda abierta de la mesa "7", 1 retrasada. La más urgente va primero.
Por preparar: 2 × "Arrachera", 1 × "Guacamole".
#104 mesa "7": preparando, 22 min de espera, RETRASADA (límite 18 min)
  partes: parrilla preparando RETRASADA, despensa preparando RETRASADA
  línea 1: 2 × "Arrachera" (parrilla), nota: "término medio"
  línea 2: 1 × "Guacamole" (despensa)`,
		`1 open ticket for table "7", 1 late. The most urgent comes first.
To cook: 2 × "Arrachera", 1 × "Guacamole".
#104 table "7": preparando, 22 min wait, LATE (limit 18 min)
  parts: parrilla preparando LATE, despensa preparando LATE
  line 1: 2 × "Arrachera" (parrilla), note: "término medio"
  line 2: 1 × "Guacamole" (despensa)`)
}

// Request is the frame that asks how table 7 is doing.
func Request() frames.Request {
	return frames.Modern.Call(1, "tools/call", frames.ToolParams(Tool, frames.Object{{Name: "mesa", Value: "7"}}))
}

var rendered = map[string]g.Node{} // by language

// View is the opening, in the selected language.
func View() g.Node {
	language := text.Language()
	if rendered[language] == nil {
		rendered[language] = dom.Static(h.Section(h.Class("opening"), h.Lang(language), welcome(), ways(),
			h.Div(h.Class("opening-top"), newToMCP(), picture()), story()))
	}
	return rendered[language]
}

func welcome() g.Node {
	return h.Div(h.Class("opening-welcome opening-hero"),
		h.H2(kit.T("Diseña un servidor MCP que un modelo sepa usar", "Design an MCP server that a model can use well")),
		h.P(kit.T(
			"Tizón lleva la cocina de un restaurante con solo cinco herramientas. Aquí no hay chat ni modelo: el modelo eres tú, y lees cada mensaje de un servidor de verdad.",
			"Tizón runs a restaurant's kitchen with just five tools. There is no chat here, and no model: you play the model, and read every message of a real server.")))
}

func ways() g.Node {
	way := func(class, fragment, title, about, action string) g.Node {
		return h.Li(h.A(kit.Class("way", class), h.Href("#"+fragment), h.Strong(g.Text(title+" ")), h.Span(g.Text(about+" ")),
			h.Span(h.Class("way-action"), g.Text(action), kit.Icon(kit.IconChevron))))
	}
	return g.Group{
		h.Ul(h.Class("ways"),
			way("first", "reto", text.T("El laboratorio", "The lab"),
				text.T("Haz lo que pide un cocinero en dos servidores distintos, y siente por qué cinco herramientas le ganan a veinte.", "Do what a cook asks on two different servers, and feel why five tools beat twenty."),
				text.T("Siete retos de un minuto", "Seven one-minute challenges")),
			way("", "curso=discovery", text.T("El curso del protocolo", "The protocol course"),
				text.T("Herramientas, recursos, formularios, Apps y OAuth, trama por trama y a tu ritmo.", "Tools, resources, forms, Apps and OAuth, frame by frame and at your own pace."),
				text.T("Empezar el curso", "Start the course")),
			way("", "mcp", text.T("Las cinco herramientas", "The five tools"),
				text.T("Llámalas tú, lee lo que leería un modelo y mira cambiar el tablero.", "Call them yourself, read what a model would read, and watch the board change."),
				text.T("Probarlas", "Try them"))),
		h.P(h.Class("opening-review"), kit.T("¿Ya tienes un servidor? ", "Have a server already? "), h.A(h.Href("#revisar"), kit.T("Revisa sus herramientas", "Review its tools")), g.Text(". "),
			kit.T("También puedes ", "You can also "), h.A(h.Href("manual/own-server/"), kit.T("empezar el tuyo", "start your own")),
			kit.T(" o ", " or "), h.A(h.Href("manual/install/"), kit.T("instalar Tizón", "install Tizón")), g.Text(".")),
	}
}

func newToMCP() g.Node {
	return h.Div(h.Class("opening-welcome"),
		h.H2(kit.T("MCP en una pregunta", "MCP in one question")),
		h.P(kit.T(
			"El Model Context Protocol es la forma en que una aplicación de IA usa el software de otros. Estas son sus partes. Abajo, una pregunta las recorre.",
			"The Model Context Protocol is how an AI application uses other people's software. These are its parts. Below, one question travels through them.")))
}

// picture shows that the model and the client are both inside the host, and that
// only the client reaches the server.
func picture() g.Node {
	party := func(class, name, job string) g.Node {
		return h.P(h.Class("party "+class), h.Strong(g.Text(name+" ")), h.Span(g.Text(job)))
	}
	return h.Figure(h.Class("opening-picture"),
		h.Div(h.Class("opening-host"),
			party("host", text.T("Anfitrión", "Host"), text.T("La app con la que hablas, como Claude.", "The app that you talk to, such as Claude.")),
			party("model", text.T("Modelo", "Model"), text.T("Lee y decide. Nunca habla con el servidor.", "Reads and decides. Never talks to the server.")),
			party("client", text.T("Cliente", "Client"), text.T("Lleva los mensajes. Esta página es uno.", "Carries the messages. This page is one."))),
		h.P(h.Class("opening-wire"), h.Strong(g.Text("MCP ")), h.Span(g.Text("JSON-RPC"))),
		party("server", text.T("Servidor", "Server"), text.T("Tizón: ofrece herramientas, recursos y prompts.", "Tizón: offers tools, resources and prompts.")))
}

func story() g.Node {
	scripted := h.Span(h.Class("badge"), kit.T("guion", "scripted"))
	genuine := h.Span(h.Class("badge good"), kit.T("real", "real"))
	step := func(party, title string, label g.Node, body ...g.Node) g.Node {
		return h.Li(h.Class(party), h.H3(h.Span(g.Text(title+" ")), label), g.Group(body))
	}
	return g.Group{
		h.Ol(h.Class("opening-story"),
			step("host", text.T("Un cocinero pregunta", "A cook asks"), scripted,
				h.P(h.Class("opening-said"), kit.T("«¿Cómo va la mesa 7?»", "“How is table 7 doing?”"))),
			step("model", text.T("El modelo elige", "The model chooses"), scripted,
				h.P(kit.T("El anfitrión le dio las descripciones de cinco herramientas. Elige ", "The host gave it the descriptions of five tools. It picks "),
					h.Code(g.Text(Tool)), kit.T(", porque la suya dice:", ", because that one says:")),
				h.BlockQuote(h.P(g.Text(Reason()+"…")))),
			step("client", text.T("El cliente envía una trama", "The client sends a frame"), genuine, frame()),
			step("server", text.T("El servidor contesta con texto", "The server answers in text"), genuine, answer()),
			step("model", text.T("El modelo lo cuenta", "The model replies"), scripted,
				h.P(h.Class("opening-said"), kit.T(
					"«Va tarde: lleva 22 minutos, y faltan dos arracheras y un guacamole.»",
					"“It is late: 22 minutes in, two steaks and a guacamole are still to come.”")))),
		h.P(h.Class("opening-note"), kit.T(
			"En esta página no corre ningún modelo: su parte es un guion. De aquí en adelante, el modelo eres tú.",
			"No model runs on this page: its part is scripted. From here on, you play the model.")),
	}
}

// frame is the request, with the tool and its arguments picked out and its _meta folded.
func frame() g.Node {
	lines := frames.Outline(Request().Body)
	meta := slices.IndexFunc(lines, func(line frames.OutlineLine) bool { return line.Path == "/params/_meta" })
	lines[meta].Value = "{…}"
	lines = slices.Delete(lines, meta+1, len(lines)-2) // it is the last of params, which is the last of the frame
	return h.Pre(h.Class("opening-frame"), g.Map(lines, func(line frames.OutlineLine) g.Node {
		chosen := line.Path == "/method" || line.Path == "/params/name" || line.Path == "/params/arguments"
		return h.Span(kit.Class("json-line depth-"+strconv.Itoa(line.Depth), kit.When(chosen, "chosen")),
			g.Text(kit.When(line.Name != "", line.Name+": ")+line.Value+kit.When(line.Comma, ",")))
	}))
}

func answer() g.Node {
	return h.Pre(h.Class("opening-frame"), g.Map(strings.Split(Answer(), "\n"), func(line string) g.Node {
		return h.Span(kit.Class("json-line", kit.When(strings.HasPrefix(line, "#"), "chosen")), g.Text(line))
	}))
}
