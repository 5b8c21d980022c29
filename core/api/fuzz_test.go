package api_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/core/api"
	"github.com/tizon-mcp/tizon/core/mcp/access"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
)

// A stranger's request, however malformed, is never a failure of ours, never
// reaches the kitchen, and puts no markup in the consent page.
func FuzzStrangers(f *testing.F) {
	f.Add(asking("REGISTERED", "cocina:leer").with("decision", "permitir").with("llave", "tzk_e30.e30.x").String(), "Bearer tza_e30.e30.x")
	f.Add(asking(documentURL, "").String(), `{"client_id":"`+documentURL+`","client_name":"<script>","redirect_uris":["`+callback+`"]}`)
	f.Add("grant_type=refresh_token&client_id=a&refresh_token=tzr_e30.e30.x", "Basic YTpi")
	f.Add(`{"client_name":"x","redirect_uris":["http://localhost/cb"]}`, "")
	f.Add(`{"codigo":"tzl_eyJhbGciOiJIUzI1NiJ9.e30.x"}`, "")
	var client string
	router := api.New(nil, api.Options{}, access.Routes()...)
	f.Fuzz(func(t *testing.T, body, other string) {
		// There is no kitchen, since seeding one would take nearly all of the time.
		server := &kept{fixture: &fixture{t: t, handler: access.Guard(access.Config{
			Token: ownerToken, PublicURL: issuer, Consent: api.Consent,
			Keys:          func() (keystore.Store, error) { panic("a stranger opened the kitchen") },
			FetchDocument: func(context.Context, string) ([]byte, http.Header, error) { return []byte(other), nil, nil },
		}, router, router)}}
		if client == "" {
			client = server.register(callback)
		}
		body = strings.Replace(body, "REGISTERED", client, 1)
		for _, path := range []string{"/oauth/autorizar", "/oauth/token", "/oauth/registro", "/api/emparejar", "/api/mcp"} {
			r := server.do("POST "+path, body, "Authorization: "+other)
			isPage := strings.HasPrefix(r.Header().Get("Content-Type"), "text/html")
			if r.Code >= 500 || r.Code == 404 || isPage && strings.Contains(r.Body.String(), "<script") || !isPage && r.Code == 200 {
				t.Fatalf("%s answered %d: %s", path, r.Code, r.Body)
			}
		}
	})
}
