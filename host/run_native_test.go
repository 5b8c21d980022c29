//go:build !js

package host

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

const strongToken = "una-frase-larga-que-nadie-adivina"

func TestMistakesInTheCommandLineAreNamed(t *testing.T) {
	for _, c := range []struct{ args, public, want string }{
		{"listen", "", `no command "listen"`},
		{"serve now", "", `unexpected argument "now"`},
		{"--addr 3001", "", "-addr"},
		{"serve --watch 3001", "", "-watch"},
		{"serve", "perhaps", "TIZON_PUBLIC must be true or false"},
	} {
		_, err := parse(strings.Fields(c.args), func(name string) string { return map[string]string{"TIZON_PUBLIC": c.public}[name] })
		testkit.WantError(t, err, c.want)
	}
}

// The settings are only checked, so nothing listens on these addresses.
func TestOnlyLoopbackIsServedWithoutAStrongToken(t *testing.T) {
	for _, c := range []struct{ args, token, refusal string }{
		{"serve", "", ""},
		{"serve", "1234", ""},
		{"serve --addr 0.0.0.0:3000", "", "without a token"},
		{"--watch 0.0.0.0:3000", "", "without a token"},
		{"serve --addr 0.0.0.0:3000", "1234", "easy to guess"},
		{"serve --addr 0.0.0.0:3000 --public", "1234", "easy to guess"},
		{"serve --addr 0.0.0.0:3000", strongToken, ""},
		{"serve --addr 0.0.0.0:3000 --public", "", ""},
	} {
		t.Setenv("TIZON_TOKEN", c.token)
		line := testkit.Must(parse(strings.Fields(c.args), func(string) string { return "" }))
		if _, err := line.http.Check(); c.refusal == "" {
			testkit.NoError(t, err)
		} else {
			testkit.WantError(t, err, c.refusal)
		}
	}
}
