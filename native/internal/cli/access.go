package cli

import (
	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
	"github.com/tizon-mcp/tizon/core/mcp/service"
	"github.com/tizon-mcp/tizon/core/surface"
	"github.com/tizon-mcp/tizon/native/serve"
)

// accessFlags say who may reach a kitchen over HTTP. The token is not a flag,
// because any user of a machine can read a command line.
type accessFlags struct {
	Origins []string `placeholder:"LIST" help:"Other origins whose pages may call, with commas: https://example.com. * allows any."`
	Hosts   []string `placeholder:"LIST" help:"Names by which the server may be called, besides localhost and its addresses."`

	PublicURL string `name:"public-url" placeholder:"URL" help:"Where others reach the server, such as https://cocina.example.com. OAuth and pairing links use it."`
}

// plan checks the flags. A kitchen in memory may be open to the network with no token.
func (f accessFlags) plan(addr string, k kitchenPlan) (serve.Plan, error) {
	settings := serve.Settings{Addr: addr, Origins: f.Origins, Hosts: f.Hosts, PublicURL: f.PublicURL}
	if k.DB != "" {
		settings.Private = "a stored kitchen"
	}
	return settings.Check()
}

// httpServer gives the generic server what only a kitchen has: keys, a consent page and an App.
func (p kitchenPlan) httpServer(k *kitchen.Kitchen, s service.Service, http serve.Plan) *serve.Server {
	if p.Now != "" && access.IsStrongToken(http.Access.Token) {
		s.Log.Warn("--now freezes the clock, so pairing links, OAuth codes and access tokens never expire")
	}
	http.Access.Name, http.Access.Now, http.Access.Consent = p.Kitchen, p.clock, api.Consent
	http.Access.Keys = func() (keystore.Store, error) { return k.Keys, nil }
	server := serve.New(s, http)
	server.App.Script, server.App.Style = surface.AppHashes()
	return server
}
