package main

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/url"
	"os"

	"github.com/tizon-mcp/tizon/dev/internal/repo"
)

const inspectorLauncher = "node_modules/@modelcontextprotocol/inspector/clients/launcher/build/index.js"

// inspectorFirstResult makes the Inspector's three clicks, each as soon as it can be made.
const inspectorFirstResult = `
	const labelled = (selector, text) => [...document.querySelectorAll(selector)].find((e) => !e.disabled && e.textContent.includes(text));
	(await until(() => labelled("label", "Tools"))).click();
	(await until(() => labelled("button", "pedidos_activos"))).click();
	(await until(() => labelled("button", "Execute Tool"))).click();
	await until(() => document.body.textContent.includes(answer));`

// hostInspector starts the MCP Inspector behind a slow link, with a home of its
// own. It returns the address that connects it to mcpURL without a click.
func (l *lab) hostInspector(mcpURL string) (string, error) {
	home, err := os.MkdirTemp(l.dir, "inspector-")
	if err != nil {
		return "", err
	}
	address, err := freeAddress() // the Inspector refuses port 0
	if err != nil {
		return "", err
	}
	proxy, err := proxyTo("http://" + address.String())
	if err != nil {
		return "", err
	}
	front, token := l.host(behindSlowLink(proxy)), rand.Text()
	cmd := repo.With(l.command("node", inspectorLauncher, "--web"),
		"HOME="+home, "USERPROFILE="+home, "MCP_INSPECTOR_SECRET_STORE=memory", "MCP_AUTO_OPEN_ENABLED=false",
		"HOST=127.0.0.1", fmt.Sprint("CLIENT_PORT=", address.Port), "MCP_SANDBOX_PORT=0", "MCP_APP_ORIGIN_PORT=0",
		"ALLOWED_ORIGINS="+front, "MCP_INSPECTOR_API_TOKEN="+token)
	if _, err := l.listen(cmd); err != nil {
		return "", err
	}
	return front + "/?" + url.Values{"serverUrl": {mcpURL}, "autoConnect": {token}}.Encode(), nil
}

func freeAddress() (*net.TCPAddr, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	return listener.Addr().(*net.TCPAddr), listener.Close()
}
