package offer

import (
	"testing"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

func TestATemplateIsFilledAndCompleted(t *testing.T) {
	offers := Read([]byte(`{"resourceTemplates":[{"uriTemplate":"x://{unclosed"},{"uriTemplate":"repo://{owner}/{+path}{?ref}"}]}`))
	if len(offers) != 1 {
		t.Fatalf("read %+v", offers)
	}
	fields := map[string]string{"owner": "a b/c", "path": "d/e", "ref": ""}
	if _, params := offers[0].Request(fields); params.Text("uri") != "repo://a%20b%2Fc/d/e" {
		t.Errorf("it reads %v", params)
	}
	const want = `{"ref":{"type":"ref/resource","uri":"repo://{owner}/{+path}{?ref}"},"argument":{"name":"path","value":"d/e"},"context":{"arguments":{"owner":"a b/c"}}}`
	if _, params := offers[0].Completion("path", fields); protocol.JSON(params) != want {
		t.Errorf("it completes with %s", protocol.JSON(params))
	}
}
