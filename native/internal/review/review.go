// Package review is the tizon review command. It reads a list of tools from a file, a URL
// or a program, and prints what the rules in internal/review find there.
package review

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	rules "github.com/tizon-mcp/tizon/internal/review"
)

// TokenVariable holds the bearer token for the server under review. It is not
// TIZON_TOKEN, so that a kitchen's own token never goes to another server by accident.
const TokenVariable = "TIZON_REVIEW_TOKEN"

// Options say what to review. Either Command or Source is set.
type Options struct {
	Source  string   // a file, "-" for Stdin, or a URL
	Command []string // a program that speaks MCP on stdio, and its arguments
	Stdin   io.Reader
	Probe   bool
	Timeout time.Duration // for a server to start and send its whole list, and then for each probe
}

// An Outcome is a report, with what was called to make it.
type Outcome struct {
	*rules.Report
	Calls []Call
}

// Run reviews a file or a server. When it returns, no process that it started is left.
func Run(ctx context.Context, o Options) (*Outcome, error) {
	if o.Command == nil && !isURL(o.Source) {
		return reviewFile(o)
	}
	listing, cancel := context.WithTimeoutCause(ctx, o.Timeout,
		fmt.Errorf("the server did not send its tools within %s (--timeout gives it longer)", o.Timeout))
	defer cancel()
	server, err := connect(listing, o)
	if err != nil {
		return nil, err
	}
	defer server.close()
	list, err := server.listTools(listing)
	if err != nil {
		return nil, server.explain(err)
	}
	var probed probing
	if o.Probe {
		probed = probe(ctx, server, list, min(o.Timeout, probeTimeout))
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	list.Instructions, list.StrayOutput = server.instructions, server.strayOutput()
	report := rules.Review(list, probed.answered...)
	report.Omissions = append(probed.omissions, report.Omissions...)
	return &Outcome{report, probed.calls}, nil
}

func isURL(source string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(source), "://")
	return found && (scheme == "http" || scheme == "https")
}

func reviewFile(o Options) (*Outcome, error) {
	if o.Probe {
		return nil, errors.New("--probe calls tools, so it needs a URL or a command, not a file")
	}
	name, input := "stdin", o.Stdin
	if o.Source != "-" {
		file, err := os.Open(o.Source)
		if errors.Is(err, os.ErrNotExist) {
			return nil, fmt.Errorf("there is no file %q. A URL starts with http:// or https://, and a command comes after --", o.Source)
		} else if err != nil {
			return nil, err
		}
		defer file.Close()
		name, input = o.Source, file
	}
	saved, err := io.ReadAll(io.LimitReader(input, rules.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(saved) > rules.MaxBytes {
		return nil, fmt.Errorf("%s is over %d MiB", name, rules.MaxBytes>>20)
	}
	// A byte order mark decides the encoding. Without one, what is not UTF-8 is Windows-1252.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if !utf8.Valid(text) {
		text, err = charmap.Windows1252.NewDecoder().Bytes(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	list, err := rules.Read(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Outcome{Report: rules.Review(list)}, nil
}
