package cli

import (
	"maps"
	"testing"
)

func TestTheSetUpLineIsQuotedForItsSystem(t *testing.T) {
	for _, c := range []struct{ goos, program, db, want string }{
		{"linux", "/bin/tizon", "/a b/l'año $x.db", `claude mcp add --env 'PGPASSWORD=a b' --transport stdio tizon -- /bin/tizon --db '/a b/l'\''año $x.db'`},
		{"windows", `C:\Mis programas\tizon.exe`, `C:\a$b's.db`, `claude mcp add --env "PGPASSWORD=a b" --transport stdio tizon "--" "C:\Mis programas\tizon.exe" --db 'C:\a$b''s.db'`},
	} {
		if got := setUp("claude-code", c.goos, c.program, []string{"--db", c.db}, secrets{"PGPASSWORD": "a b"}); got != c.want {
			t.Errorf("%s: %s", c.goos, got)
		}
	}
}

func TestEveryPasswordLeavesTheURL(t *testing.T) {
	for _, c := range []struct {
		db, bare string
		found    secrets
	}{
		{"ana:b@c?.db", "ana:b@c?.db", nil},
		{"postgres://ana@h/db?sslmode=require", "postgres://ana@h/db?sslmode=require", nil},
		{"postgres://ana:@h", "postgres://ana@h", nil},
		{"postgres://ana:a+b:c?%40%2F@one:5432,two/db", "postgres://ana@one:5432,two/db", secrets{"PGPASSWORD": "a+b:c?@/"}},
		{"postgresql://ana:first@h/db?pass%77ord=last", "postgresql://ana@h/db", secrets{"PGPASSWORD": "last"}},
		{"postgres:///db?password=a&host=h&sslpassword=b&user=ana", "postgres:///db?host=h&user=ana", secrets{"PGPASSWORD": "a", "PGSSLPASSWORD": "b"}},
	} {
		if bare, found := withoutSecrets(c.db); bare != c.bare || !maps.Equal(found, c.found) {
			t.Errorf("%s: got %s and %v", c.db, bare, found)
		}
	}
}
