// Package opening is the first thing that a visitor reads: who takes part in MCP,
// and how one question becomes a call.
//
// The view has no handlers and no ids, so that the shell can hold it in both
// languages before any WebAssembly arrives. Its buttons are links.
package opening

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/tizon-mcp/tizon/ui/internal/dom"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/kit"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// The call that the opening shows. A test sends Request to the real server, over the
// demo, and compares its answer with Answer and the tool's description with Reason.
const (
	Tool   = "pedidos_activos"
	Reason = "Úsala cuando pregunten qué falta, qué va tarde o cómo va una mesa"
	Answer = `1 comanda abierta de la mesa "7", 1 retrasada. La más urgente va primero.
Por preparar: 2 × "Arrachera", 1 × "Guacamole".
#104 mesa "7": preparando, 22 min de espera, RETRASADA (límite 18 min)
  partes: parrilla preparando RETRASADA, despensa preparando RETRASADA
  línea 1: 2 × "Arrachera" (parrilla), nota: "término medio"
  línea 2: 1 × "Guacamole" (despensa)`
)

// Request is the frame that asks how table 7 is doing.
func Request() frames.Request {
	return frames.Modern.Call(1, "tools/call", frames.ToolParams(Tool, frames.Object{{Name: "mesa", Value: "7"}}))
}

var rendered = map[string]g.Node{} // by language

// View is the opening, in the selected language.
func View() g.Node {
	language := text.Language()
	if rendered[language] == nil {
		rendered[language] = dom.Static(h.Section(h.Class("opening"), h.Lang(language),
			h.Div(h.Class("opening-top"), welcome(), picture()), story()))
	}
	return rendered[language]
}

func welcome() g.Node {
	return h.Div(h.Class("opening-welcome"),
		h.H2(kit.T("MCP, trama por trama", "MCP, frame by frame")),
		h.P(kit.T(
			"El Model Context Protocol es la forma en que una aplicación de IA usa el software de otros. Aquí ese software es la cocina de un restaurante, y puedes leer cada mensaje.",
			"The Model Context Protocol is how an AI application uses other people's software. Here that software is a restaurant's kitchen, and you can read every message.")),
		h.Div(h.Class("row"),
			h.A(h.Class("button primary"), h.Href("#leccion=discovery"), kit.T("Empezar el curso", "Start the course"), kit.Icon(kit.IconChevron)),
			h.A(h.Class("button"), h.Href("#mcp"), kit.T("Probar por mi cuenta", "Try it myself"))))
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
				h.BlockQuote(h.P(h.Lang("es"), g.Text(Reason+"…")),
					g.If(text.Language() == "en", h.P(h.Class("muted"), g.Text("Use it when asked what is left, what is late or how a table is doing…"))))),
			step("client", text.T("El cliente envía una trama", "The client sends a frame"), genuine, frame()),
			step("server", text.T("El servidor contesta con texto", "The server answers, in Spanish"), genuine, answer()),
			step("model", text.T("El modelo lo cuenta", "The model replies"), scripted,
				h.P(h.Class("opening-said"), kit.T(
					"«Va tarde: lleva 22 minutos, y faltan dos arracheras y un guacamole.»",
					"“It is late: 22 minutes in, two steaks and a guacamole are still to come.”")))),
		h.P(h.Class("opening-note"), kit.T(
			"En esta página no corre ningún modelo: su parte es un guion. De aquí en adelante, el modelo eres tú.",
			"No model runs on this page: its part is scripted. From here on, you play the model.")),
	}
}

// frame is the whole request, with the tool and its arguments picked out.
func frame() g.Node {
	return h.Pre(h.Class("opening-frame"), g.Map(frames.Outline(Request().Body), func(line frames.OutlineLine) g.Node {
		prefix := line.Name[:strings.IndexByte(line.Name, '/')+1] // a long name may break after it
		chosen := line.Path == "/method" || line.Path == "/params/name" || line.Path == "/params/arguments"
		return h.Span(kit.Class("json-line depth-"+strconv.Itoa(line.Depth), kit.When(chosen, "chosen")),
			g.If(line.Name != "", g.Group{g.Text(prefix), g.If(prefix != "", h.Wbr()), g.Text(line.Name[len(prefix):] + ": ")}), h.Span(g.Text(line.Value+kit.When(line.Comma, ","))))
	}))
}

func answer() g.Node {
	return h.Pre(h.Class("opening-frame"), h.Lang("es"), g.Map(strings.Split(Answer, "\n"), func(line string) g.Node {
		return h.Span(kit.Class("json-line", kit.When(strings.HasPrefix(line, "#"), "chosen")), g.Text(line))
	}))
}
