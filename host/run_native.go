//go:build !js

package host

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/native"
	"github.com/tizon-mcp/tizon/native/serve"
)

const usage = `Usage:
  %[1]s [stdio] [flags]   speak MCP on stdin and stdout
  %[1]s serve [flags]     serve MCP at /api/mcp, and the playground, over HTTP

Flags:
  --addr HOST:PORT    where serve listens (default 127.0.0.1:3000)
  --watch HOST:PORT   with stdio, also serve the playground here, showing this client's frames
  --origins LIST      other origins whose pages may call, with commas; * allows any
  --hosts LIST        names by which the server may be called, besides localhost and its addresses
  --public            let anyone who reaches the server call it, with no token

Each flag has a variable, such as TIZON_ADDR. Set TIZON_TOKEN to require a bearer token over HTTP.
`

func run(s service.Service) {
	program := filepath.Base(os.Args[0])
	line, err := parse(os.Args[1:], os.Getenv)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Printf(usage, program)
		return
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\nRun \"%[1]s --help\" for the commands and their flags.\n", program, err)
		os.Exit(2)
	}
	if err := line.run(s); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", program, err)
		os.Exit(1)
	}
}

// A commandLine is what the program was asked to do.
type commandLine struct {
	stdio bool
	http  serve.Settings // its Addr is empty for stdio without --watch
}

func parse(args []string, getenv func(string) string) (commandLine, error) {
	command := "stdio"
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		command, args = args[0], args[1:]
	}
	line := commandLine{stdio: command == "stdio"}
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	switch command {
	case "stdio":
		flags.StringVar(&line.http.Addr, "watch", getenv("TIZON_WATCH"), "")
	case "serve":
		flags.StringVar(&line.http.Addr, "addr", cmp.Or(getenv("TIZON_ADDR"), "127.0.0.1:3000"), "")
	case "help":
		return line, flag.ErrHelp
	default:
		return line, fmt.Errorf("there is no command %q; choose stdio or serve", command)
	}
	public, err := strconv.ParseBool(cmp.Or(getenv("TIZON_PUBLIC"), "false"))
	if err != nil {
		return line, fmt.Errorf("TIZON_PUBLIC must be true or false, not %q", getenv("TIZON_PUBLIC"))
	}
	flags.BoolVar(&public, "public", public, "")
	origins, hosts := flags.String("origins", getenv("TIZON_ORIGINS"), ""), flags.String("hosts", getenv("TIZON_HOSTS"), "")
	if err := flags.Parse(args); err != nil {
		return line, err
	}
	if flags.NArg() > 0 {
		return line, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	line.http.Origins, line.http.Hosts = strings.Split(*origins, ","), strings.Split(*hosts, ",")
	if !public {
		line.http.Private = "this server"
	}
	return line, nil
}

func (c commandLine) run(s service.Service) error {
	ctx, release := native.UntilSignal(context.Background())
	defer release()
	var server *serve.Server
	if !c.stdio || c.http.Addr != "" {
		plan, err := c.http.Check()
		if err != nil {
			return err
		}
		server = serve.New(s, plan)
	}
	if c.stdio {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Fprintln(os.Stderr, "Waiting for an MCP client to write JSON-RPC to stdin. Ctrl+C stops it, and --help tells of HTTP.")
		}
		return native.Stdio(ctx, s, server)
	}
	listener, err := server.Address.Listen("--addr")
	if err != nil {
		return err
	}
	url := serve.URL(listener)
	s.Logger().Info("serving; Ctrl+C stops", "url", url, "mcp", url+"/api/mcp", "guarded", server.Access.Token != "")
	return server.Serve(ctx, listener)
}
