package api_test

import (
	"strings"
	"testing"
)

// A stranger's request, however malformed, is never a failure of ours, never
// reaches the kitchen, and puts no markup in the consent page.
func FuzzStrangers(f *testing.F) {
	f.Add(asking("REGISTERED", "cocina:leer").with("decision", "permitir").with("llave", "tzk_e30.e30.x").String(), "Bearer tza_e30.e30.x")
	f.Add(asking(documentURL, "").String(), `{"client_id":"`+documentURL+`","client_name":"<script>","redirect_uris":["`+callback+`"]}`)
	f.Add("grant_type=refresh_token&client_id=a&refresh_token=tzr_e30.e30.x", "Basic YTpi")
	f.Add(`{"client_name":"x","redirect_uris":["http://localhost/cb"]}`, "")
	f.Add(`{"codigo":"tzl_eyJhbGciOiJIUzI1NiJ9.e30.x"}`, "")
	f.Fuzz(func(t *testing.T, body, other string) {
		kitchen := newKept(t)
		kitchen.documents[documentURL] = other
		body = strings.Replace(body, "REGISTERED", kitchen.register(callback), 1)
		for _, path := range []string{"/oauth/autorizar", "/oauth/token", "/oauth/registro", "/api/emparejar", "/api/mcp"} {
			r := kitchen.do("POST "+path, body, "Authorization: "+other)
			isPage := strings.HasPrefix(r.Header().Get("Content-Type"), "text/html")
			if r.Code >= 500 || isPage && strings.Contains(r.Body.String(), "<script") || !isPage && r.Code == 200 {
				t.Fatalf("%s answered %d: %s", path, r.Code, r.Body)
			}
		}
		if kitchen.opened > 0 {
			t.Fatal("a stranger opened the kitchen")
		}
	})
}
