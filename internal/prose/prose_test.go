package prose_test

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/prose"
)

func TestPiecesOfAnAnswer(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{prose.Quote("piña \"sola\"\n\u202e\xff"), `"piña \"sola\"\n\u202e\xff"`},
		{prose.Echo(strings.Repeat("ñ", 60)), `"` + strings.Repeat("ñ", 60) + `"`},
		{prose.Echo(strings.Repeat("ñ", 61)), `"` + strings.Repeat("ñ", 60) + `…"`},
		{prose.Some([]string{"a", "b"}, 2).ES, "a, b"},
		{prose.Some([]string{"a", "b"}, 5).ES, "a, b y 3 más"},
		{prose.Some([]string{"a", "b"}, 5).EN, "a, b and 3 more"},
		{prose.FormatPrice(38505), "385.05"},
		{prose.FormatPrice(0), "0.00"},
		{prose.Closest("Arachera", []string{"agua", "costilla", "arrachera"})[0], "arrachera"},
		{prose.Closest("asada piña", []string{"papa-asada", "pina-asada"})[0], "pina-asada"},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}
