//go:build e2e

package app

import (
	"testing"

	"github.com/tizon-mcp/tizon/e2e/rig"
	"github.com/tizon-mcp/tizon/internal/testkit"
)

// The Worker and the binary send the page's policy as a header. e2e/offline covers a static host.
func TestThePlaygroundHostsTheApp(t *testing.T) {
	for name, start := range map[string]func(*testing.T) *rig.Server{
		"native": func(t *testing.T) *rig.Server { return rig.Serve(t, rig.Executable(rig.Dist(t))) },
		"worker": func(t *testing.T) *rig.Server { return rig.Worker(t, rig.WorkerOptions{}) },
	} {
		t.Run(name, func(t *testing.T) {
			p := rig.Open(t, start(t).URL+"/#leccion=app", rig.PageOptions{})
			useTheApp(t, p)
			p.CheckConsole()
		})
	}
}

func useTheApp(t *testing.T, p *rig.Page) {
	t.Helper()
	p.WaitFor(`#lesson[data-done="app"]`)
	app := p.Frame()
	if origin := rig.Eval[string](app, "origin"); origin != "null" {
		t.Errorf("the App has the origin %s", origin)
	}
	app.Click(ready + `button[data-state="recibida"]`)
	app.WaitText("#spoken", "recibida → preparando")
	testkit.Says(t, p.Text("#frames"), "ui/notifications/tool-result", "avanzar_pedido")

	p.Click("#theme")
	app.Wait(`getComputedStyle(document.body).colorScheme === "dark"`)
	app.CheckConsole()
	p.WaitText(".lesson-departure", "sandbox proxy")

	// The App is still there to answer when the lesson is closed.
	p.Click("#lesson .panel-head button")
	p.WaitCount(".app-host", 0)
	p.WaitText(".exchange:has(.outcome.good)", "ui/resource-teardown")
}
