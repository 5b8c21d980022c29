package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	rules "github.com/tizon-mcp/tizon/internal/review"
	"github.com/tizon-mcp/tizon/native/internal/review"
)

// No variable sets these flags, so that nothing is ever called unless the command line says so.
type reviewCommand struct {
	Server  []string      `arg:"" optional:"" help:"A saved tools/list, - for stdin, a URL, or -- and a command."`
	JSON    bool          `env:"-" help:"Print JSON, with every finding."`
	Strict  bool          `env:"-" help:"Fail on findings of design too."`
	Probe   bool          `env:"-" help:"Call the tools that are marked read-only, with a missing and a wrong argument."`
	Timeout time.Duration `env:"-" default:"15s" help:"How long a server has to start and list its tools."`
}

func (c *reviewCommand) Help() string {
	return `It calls no tool unless --probe is given.

  tizon review tools.json
  tizon review https://example.com/mcp
  tizon review --strict -- node server.js

A URL gets the bearer token in ` + review.TokenVariable + `. The exit status is 1 if the specification or a host refuses something, and 2 if the tools cannot be read.`
}

// An exitStatus is an error that has been reported already, and only ends the process.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func (c *reviewCommand) Run(ctx context.Context, line *kong.Context) error {
	outcome, err := c.review(ctx, line.Args)
	if err == nil {
		report := outcome.Text
		if c.JSON {
			report = outcome.JSON
		}
		_, err = fmt.Print(report())
	}
	switch {
	case err != nil:
		fmt.Fprintf(os.Stderr, "tizon: %v\n", err)
		return exitStatus(2)
	case outcome.Count(rules.Refused) > 0 || c.Strict && outcome.Count(rules.Design) > 0:
		return exitStatus(1)
	}
	return nil
}

func (c *reviewCommand) review(ctx context.Context, args []string) (*review.Outcome, error) {
	options := review.Options{Stdin: os.Stdin, Probe: c.Probe, Timeout: c.Timeout}
	dashes := slices.Index(args, "--")
	switch {
	case c.Timeout <= 0:
		return nil, errors.New("--timeout must be more than zero")
	case dashes >= 0 && len(c.Server) > 0 && slices.Equal(c.Server, args[dashes+1:]):
		options.Command = c.Server
		// The server is in a group of its own, so Ctrl-C does not reach it. The review must live to end it.
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
	case dashes < 0 && len(c.Server) == 1:
		options.Source = c.Server[0]
	default:
		return nil, errors.New("name one thing to review: tizon review FILE, tizon review URL, or tizon review -- COMMAND ARGS")
	}
	return review.Run(ctx, options)
}
