// Package cli is the tizon command: its flags, and what connects them to the
// core. Stdout carries only a command's result; all else goes to stderr.
package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tizon-mcp/tizon/core/release"
	"github.com/tizon-mcp/tizon/native"
)

const description = `An MCP server that runs a restaurant's kitchen through five tools.

With neither --db nor --menu the kitchen is a demo, in memory. Set TIZON_TOKEN to require a bearer token over HTTP.

  tizon serve                                 try the demo at http://127.0.0.1:3000
  tizon serve --menu carta.csv                run your own kitchen, kept in carta.db
  tizon config claude-code --menu carta.csv   connect a host to it`

type commandLine struct {
	Stdio  stdioCommand  `cmd:"" default:"withargs" help:"Speak MCP on stdin and stdout (the default)."`
	Serve  serveCommand  `cmd:"" help:"Serve MCP at /api/mcp, the board and the playground over HTTP."`
	Menu   menuCommand   `cmd:"" help:"Show what a menu file would import."`
	Export exportCommand `cmd:"" help:"Write a kitchen's journal to stdout, as JSON Lines."`
	Import importCommand `cmd:"" help:"Read a journal from stdin into an empty kitchen."`
	Rescue rescueCommand `cmd:"" help:"Copy what can be read of a damaged kitchen into a new database."`
	Config configCommand `cmd:"" help:"Print the set-up for an MCP host."`
	Review reviewCommand `cmd:"" help:"Hold any MCP server's tools to what hosts accept, and to Tizón's decisions."`

	LogLevel  string           `enum:"debug,info,warn,error" default:"info" help:"The least serious log to write: ${enum}."`
	LogFormat string           `enum:"text,json" default:"text" help:"How logs are written to stderr: ${enum}."`
	Version   kong.VersionFlag `env:"-" help:"Print the version."`
}

// Main runs the command line and returns the exit status: 1 for a failure, and
// 2 for a command line that makes no sense.
func Main(args []string) int {
	dropEmptyVariables()
	var line commandLine
	parser := kong.Must(&line,
		kong.Name("tizon"),
		kong.Description(description),
		kong.DefaultEnvars("TIZON"),
		kong.Vars{"version": "tizon " + release.Version},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
	)
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	chosen, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "tizon: %v\nRun \"tizon --help\" for the commands and their flags.\n", err)
		return 2
	}

	ctx := context.Background()
	if name := chosen.Selected().Name; name == "stdio" || name == "serve" {
		var stop func()
		ctx, stop = native.UntilSignal(ctx)
		defer stop()
	}
	chosen.BindTo(ctx, (*context.Context)(nil))
	err = chosen.Run(line.logger())
	if status, reported := errors.AsType[exitStatus](err); reported {
		return int(status)
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "tizon: %v\n", err)
		return 1
	}
	return 0
}

// dropEmptyVariables makes TIZON_ADDR="" mean "not set", as it does in the
// service files and host forms that pass every variable. An empty token stays,
// so that a server can warn of it.
func dropEmptyVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value == "" && strings.HasPrefix(name, "TIZON_") && name != "TIZON_TOKEN" {
			_ = os.Unsetenv(name) // the name came from the environment, so it is valid
		}
	}
}

func (c *commandLine) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: map[string]slog.Level{
		"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError,
	}[c.LogLevel]}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
