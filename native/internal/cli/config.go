package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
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

// secretAdvice says what becomes of a password in each host. %s is its variable.
var secretAdvice = map[string]string{
	"claude-code":    "The line holds %s, which Claude Code keeps in your own settings. Keep the line out of your shell's history.",
	"claude-desktop": "It holds %s, so do not share that file.",
	"cursor":         "The password is not printed. Set %s in the environment that Cursor starts from.",
	"vscode":         "The password is not printed. VS Code will ask for %s once, and keep it.",
}

func (c *configCommand) Run() error {
	// A host shows little of why a server did not start, so mistakes are caught here.
	plan, _, err := c.Stdio.plan()
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("finding this program's path: %w", err)
	}
	if plan.besideMenu {
		c.Stdio.Flags.DB = plan.DB // so that the set-up shows where the kitchen is
	}
	var passwords secrets
	c.Stdio.Flags.DB, passwords = withoutSecrets(c.Stdio.Flags.DB)
	args, err := c.Stdio.args()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(append([]string{program}, args...), looksLikeVariable) && c.Host != "claude-desktop" {
		return fmt.Errorf("%s would read \"${\" in a path as a variable; move the file to a path without it", c.Host)
	}
	if c.Host == "claude-code" && slices.ContainsFunc(slices.Collect(maps.Values(passwords)), looksLikeVariable) {
		return errors.New("claude-code would read \"${\" in the password as a variable; leave it out of the URL, and put it in ~/.pgpass")
	}

	fmt.Fprintln(os.Stderr, pasteInto[c.Host])
	for _, name := range slices.Sorted(maps.Keys(passwords)) {
		fmt.Fprintf(os.Stderr, secretAdvice[c.Host]+"\n", name)
	}
	if strings.Contains(program, "go-build") {
		fmt.Fprintln(os.Stderr, "This copy of tizon is a temporary one from `go run`. Install it first: go run ./dev install")
	}
	if plan.isTemporary() {
		fmt.Fprintln(os.Stderr, "With --db "+inMemory+", the kitchen's tickets are lost each time the host stops the server.")
	}
	if c.Stdio.Watch != "" && os.Getenv("TIZON_TOKEN") != "" {
		fmt.Fprintln(os.Stderr, "The token is not printed. For --watch to require it, add TIZON_TOKEN to the server's env in the host.")
	}
	_, err = fmt.Println(setUp(c.Host, runtime.GOOS, program, args, passwords))
	return err
}

func looksLikeVariable(text string) bool { return strings.Contains(text, "${") }

// args writes the command again, for a host that starts it from any folder.
func (c *stdioCommand) args() (args []string, err error) {
	f := c.Flags
	for _, path := range []*string{&f.DB, &f.Menu} {
		if *path != "" && *path != inMemory && !strings.Contains(*path, "://") {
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
		{"--db", f.DB}, {"--kitchen", f.Kitchen}, {"--menu", f.Menu},
		{"--tz", f.TZ}, {"--cutoff", f.Cutoff}, {"--currency", f.Currency}, {"--now", f.Now},
		{"--watch", c.Watch}, {"--origins", strings.Join(c.Access.Origins, ",")}, {"--hosts", strings.Join(c.Access.Hosts, ",")},
		{"--public-url", c.Access.PublicURL},
	} {
		if flag[1] != "" {
			args = append(args, flag[:]...)
		}
	}
	args = append(args, f.Layout.args()...)
	if f.Demo {
		args = append(args, "--demo")
	}
	if f.Lang.Lang == "en" {
		args = append(args, "--lang", "en")
	}
	if f.NoApp {
		args = append(args, "--no-app")
	}
	return args, nil
}

func setUp(host, goos, program string, args []string, passwords secrets) string {
	if host == "claude-code" {
		return claudeCodeLine(goos, program, args, passwords)
	}
	return hostFile(host, program, args, passwords)
}

func claudeCodeLine(goos, program string, args []string, passwords secrets) string {
	words := []string{"claude mcp add"}
	// --env takes every word up to the next flag, so it cannot come just before the server's name.
	for _, name := range slices.Sorted(maps.Keys(passwords)) {
		words = append(words, "--env", shellWord(goos, name+"="+passwords[name]))
	}
	endOfFlags := "--"
	if goos == "windows" {
		// npm installs claude as a script, and PowerShell keeps a bare -- from a script.
		endOfFlags = `"--"`
	}
	words = append(words, "--transport stdio tizon", endOfFlags)
	for _, word := range append([]string{program}, args...) {
		words = append(words, shellWord(goos, word))
	}
	return strings.Join(words, " ")
}

// hostFile returns the JSON for a host's settings. Cursor's and VS Code's may be
// committed with a project, so they only refer to a password.
func hostFile(host, program string, args []string, passwords secrets) string {
	server := struct {
		Type    string            `json:"type,omitempty"`
		Command string            `json:"command"`
		Args    []string          `json:"args"`
		Env     map[string]string `json:"env,omitempty"`
	}{"stdio", program, args, maps.Clone(passwords)}
	section := "mcpServers"
	var inputs []map[string]any
	switch host {
	case "claude-desktop":
		server.Type = ""
	case "cursor":
		for name := range passwords {
			server.Env[name] = "${env:" + name + "}"
		}
	case "vscode":
		section = "servers"
		for _, name := range slices.Sorted(maps.Keys(passwords)) {
			id := "tizon-" + strings.ToLower(name)
			server.Env[name] = "${input:" + id + "}"
			inputs = append(inputs, map[string]any{"type": "promptString", "id": id, "description": name + " for Tizón's database", "password": true})
		}
	}
	file := map[string]any{section: map[string]any{"tizon": server}}
	if len(inputs) > 0 {
		file["inputs"] = inputs
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(file) // strings always encode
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
