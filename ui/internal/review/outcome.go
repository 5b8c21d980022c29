package review

import (
	"errors"
	"net/url"
	"strings"

	rules "github.com/tizon-mcp/tizon/internal/review"
	"github.com/tizon-mcp/tizon/ui/internal/client"
	"github.com/tizon-mcp/tizon/ui/internal/frames"
	"github.com/tizon-mcp/tizon/ui/internal/platform"
	"github.com/tizon-mcp/tizon/ui/internal/text"
)

// An outcome is a report, or why there is none and which command may get one.
type outcome struct {
	report  *rules.Report
	err     error
	command string
}

// reviewOf reviews a list. More says that it has pages which were not read.
func reviewOf(json string, more bool) outcome {
	list, err := rules.Read(json)
	if err != nil {
		return outcome{err: err}
	}
	list.HasMorePages = list.HasMorePages || more
	return outcome{report: rules.Review(list)}
}

// reviewAnswer reviews what a server answered to tools/list.
func reviewAnswer(c *client.Client, answer frames.Answer) outcome {
	if answer.Outcome == frames.Succeeded {
		return reviewOf(string(answer.Result), answer.More)
	}
	failed := outcome{err: c.Trouble, command: commandFor(c)}
	if c.NeedsToken {
		failed.err = errors.New(text.T("El servidor pide un token.", "The server asks for a token."))
	} else if c.Trouble == nil {
		failed.err = errors.New("tools/list: " + rules.Printable(answer.Text, 300))
	}
	return failed
}

// commandFor reviews the client's server from a terminal, where CORS does not apply.
func commandFor(c *client.Client) string {
	switch {
	case c.Server.InTab():
		return ""
	case c.NeedsToken || c.HasToken():
		return "TIZON_REVIEW_TOKEN=… tizon review " + frames.ShellQuote(c.Server.MCP)
	}
	return "tizon review " + frames.ShellQuote(c.Server.MCP)
}

// reviewAddress lists the tools at an address with a client of its own, so the page stays
// on the server that it was using. It tries the address as it was typed, and then as a Tizón's.
func reviewAddress(p platform.Platform, address string) outcome {
	server, err := client.ParseServer(address)
	if err != nil {
		return outcome{err: err}
	}
	ask := func(s client.Server) outcome {
		c := client.New(p, s)
		defer c.Close()
		return reviewAnswer(c, c.List("tools/list"))
	}
	typed := client.Server{Origin: server.Origin, MCP: server.MCP}
	if u, err := url.Parse(address); err == nil {
		typed.MCP = server.Origin + u.EscapedPath()
	}
	result := ask(typed)
	if result.report == nil && strings.TrimRight(typed.MCP, "/") != strings.TrimRight(server.MCP, "/") {
		if second := ask(server); second.report != nil {
			return second
		}
	}
	return result
}
