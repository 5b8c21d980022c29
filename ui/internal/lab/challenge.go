package lab

import (
	"slices"

	"github.com/tizon-mcp/tizon/internal/wire"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// A phrase is a sentence in Spanish and in English.
type phrase struct{ es, en string }

func (p phrase) String() string { return text.T(p.es, p.en) }

// A side is one of the two servers that are compared.
type side int

const (
	wrapper side = iota
	tizon
)

var sides = [...]side{wrapper, tizon}

// id names the server in addresses and page hooks.
func (s side) id() string { return [...]string{"wrapper", "tizon"}[s] }

func (s side) String() string {
	return [...]string{text.T("El envoltorio", "The wrapper"), "Tizón"}[s]
}

var introductions = [2]phrase{
	wrapper: {
		"Una herramienta por cada ruta HTTP de la cocina, como lo arma un buen equipo en una tarde. Lo hicimos así a propósito, con debilidades que tienen servidores públicos.",
		"A tool for each of the kitchen's HTTP routes, as a good team builds it in an afternoon. We made it so on purpose, with weaknesses that public servers have."},
	tizon: {
		"La misma cocina con las mismas reglas, detrás de cinco herramientas pensadas para un modelo.",
		"The same kitchen with the same rules, behind five tools that were designed for a model."},
}

func (s side) other() side { return 1 - s }

// A challenge is a cook's request that brings out one design decision. It says what was asked
// for and what each reply claims. How a run went is worked out from the board, in [run.judge].
type challenge struct {
	id      string
	title   phrase // the decision, in a few words
	request phrase // what the cook says
	setting phrase // if set, what the visitor must know to answer fairly

	// opening, if set, is a call that each run starts with, and premise says why.
	opening [2]call
	premise phrase
	// drafts fills in the arguments of these names, in whichever tool has them, with what
	// a model would write at once. So they save typing, and do not point to a tool.
	drafts map[string]string
	// guesses are requests that a model might try through the hatch. The visitor may start from one.
	guesses []guess

	wanted  []fact // the changes that were asked for; any other was not
	replies []reply
	// declined is set where the right outcome is to tell the cook no.
	declined bool

	// The part of the board that is uncovered.
	folios []int
	dish   string

	// plays holds, for each side, what "Show me" plays and then its opposite. So there is
	// a play that goes right and one that goes wrong on each server.
	plays [2][2]play

	// trap is the mistake that the wrapper invites, as told to a visitor who avoided it. A challenge
	// without one compares how much there is to read.
	trap phrase

	difference   phrase // between the two servers
	rule, reason phrase // the decision
	unless       phrase // when it does not apply
	test         string // the Go test that holds it
	testFails    phrase // what makes that test fail, as a clause that starts with "if"
	essay        string // the address of its section in the manual
}

// A call is a tool's name, and its arguments in JSON.
type call struct{ tool, arguments string }

// A guess is the arguments of a call to api_request.
type guess struct{ method, path, body string }

func (g guess) call() call {
	return call{hatchTool, `{"method":"` + g.method + `","path":"` + g.path + `","body":` + g.body + `}`}
}

const hatchTool = "api_request"

// A play is one way to meet a challenge. It holds no result: its calls are really made.
type play struct {
	idea  phrase // what a model that plays so has in mind
	calls []call
	reply int
}

// A reply is something that the visitor may tell the cook.
type reply struct {
	says  phrase
	holds func(*challenge, *wire.Board) bool // whether it is true, by the board at the end
}

// isDone reports whether the board shows all that the cook asked for.
func isDone(c *challenge, b *wire.Board) bool {
	facts := factsOf(b)
	return !slices.ContainsFunc(c.wanted, func(f fact) bool { return !slices.Contains(facts, f) })
}

func isNotDone(c *challenge, b *wire.Board) bool { return !isDone(c, b) }

func find(id string) *challenge {
	if at := slices.IndexFunc(challenges, func(c *challenge) bool { return c.id == id }); at >= 0 {
		return challenges[at]
	}
	return nil
}

// number is the challenge's place in the list, from 1.
func (c *challenge) number() int { return slices.Index(challenges, c) + 1 }

func (c *challenge) hasTrap() bool { return c.trap != phrase{} }

// playedKey is where the browser remembers that the challenge has been compared.
func (c *challenge) playedKey() string { return "played:" + c.id }

func (c *challenge) address() string { return "#" + screenID + "=" + c.id }
