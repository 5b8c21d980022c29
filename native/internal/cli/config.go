package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

type configCommand struct {
	Host  string       `arg:"" enum:"claude-code,claude-desktop,cursor,vscode" help:"One of ${enum}."`
	Stdio stdioCommand `embed:""`
}

// pasteInto says where each host's set-up goes.
var pasteInto = map[string]string{
	"claude-code":    "Run this line in a terminal, then check it with: claude mcp list",
	"claude-desktop": "Merge this into claude_desktop_config.json (Settings > Developer > Edit Config), then restart Claude Desktop.",
	"cursor":         "Merge this into ~/.cursor/mcp.json, or into a project's .cursor/mcp.json.",
	"vscode":         "Merge this into a workspace's .vscode/mcp.json, or into the file that \"MCP: Open User Configuration\" opens.",
}

func (c *configCommand) Run() error {
	// A host shows little of why a server did not start, so mistakes are caught here.
	if _, _, err := c.Stdio.plan(); err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("finding this program's path: %w", err)
	}
	args, err := c.Stdio.args()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(append([]string{program}, args...), func(arg string) bool { return strings.Contains(arg, "${") }) && c.Host != "claude-desktop" {
		return fmt.Errorf("%s would read \"${\" in a path as a variable; move the file to a path without it", c.Host)
	}

	fmt.Fprintln(os.Stderr, pasteInto[c.Host])
	if strings.Contains(program, "go-build") {
		fmt.Fprintln(os.Stderr, "This copy of tizon is a temporary one from `go run`. Install it first: go run ./dev install")
	}
	if c.Stdio.Flags.DB != "" && c.Stdio.Flags.Menu != "" {
		fmt.Fprintln(os.Stderr, "Each start will import --menu again. If you will change the menu in the page, leave that flag out.")
	}
	if c.Stdio.Watch != "" && os.Getenv("TIZON_TOKEN") != "" {
		fmt.Fprintln(os.Stderr, "The token is not printed. For --watch to require it, add TIZON_TOKEN to the server's env in the host.")
	}
	_, err = fmt.Println(setUp(c.Host, runtime.GOOS, program, args))
	return err
}

// args writes the command again, for a host that starts it from any folder.
func (c *stdioCommand) args() (args []string, err error) {
	f := c.Flags
	for _, path := range []*string{&f.DB, &f.Menu} {
		if *path != "" && !strings.Contains(*path, "://") {
			if *path, err = filepath.Abs(*path); err != nil {
				return nil, err
			}
		}
	}
	if f.Kitchen == defaultKitchen {
		f.Kitchen = ""
	}
	args = []string{"stdio"}
	for _, flag := range [][2]string{
		{"--db", f.DB}, {"--kitchen", f.Kitchen}, {"--menu", f.Menu}, {"--sheet", f.Layout.Sheet},
		{"--tz", f.TZ}, {"--cutoff", f.Cutoff}, {"--currency", f.Currency}, {"--now", f.Now},
		{"--watch", c.Watch}, {"--origins", strings.Join(c.Access.Origins, ",")}, {"--hosts", strings.Join(c.Access.Hosts, ",")},
	} {
		if flag[1] != "" {
			args = append(args, flag[:]...)
		}
	}
	for _, pair := range f.Layout.Column {
		args = append(args, "--column", pair)
	}
	if f.Demo {
		args = append(args, "--demo")
	}
	if f.NoApp {
		args = append(args, "--no-app")
	}
	return args, nil
}

func setUp(host, goos, program string, args []string) string {
	if host == "claude-code" {
		line := "claude mcp add --transport stdio tizon --"
		for _, word := range append([]string{program}, args...) {
			line += " " + shellWord(goos, word)
		}
		return line
	}

	server := struct {
		Type    string   `json:"type,omitempty"`
		Command string   `json:"command"`
		Args    []string `json:"args"`
	}{"stdio", program, args}
	section := "mcpServers"
	switch host {
	case "claude-desktop":
		server.Type = ""
	case "vscode":
		section = "servers"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(map[string]any{section: map[string]any{"tizon": server}}) // strings always encode
	return strings.TrimSpace(text.String())
}

// shellWord quotes a word for a POSIX shell. On Windows it uses double quotes,
// which cmd and PowerShell share, unless PowerShell would expand what they hold.
func shellWord(goos, word string) string {
	plain := !strings.ContainsFunc(word, func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:", r)
	})
	switch {
	case plain:
		return word
	case goos != "windows":
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	case strings.ContainsAny(word, "$`\""):
		return "'" + strings.ReplaceAll(word, "'", "''") + "'"
	default:
		return `"` + word + `"`
	}
}
