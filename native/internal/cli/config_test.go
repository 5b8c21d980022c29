package cli

import "testing"

func TestTheSetUpLineIsQuotedForItsSystem(t *testing.T) {
	const prefix = "claude mcp add --transport stdio tizon -- "
	for _, c := range []struct{ goos, program, db, want string }{
		{"linux", "/bin/tizon", "/a b/l'año $x.db", `/bin/tizon --db '/a b/l'\''año $x.db'`},
		{"windows", `C:\Mis programas\tizon.exe`, `C:\a$b's.db`, `"C:\Mis programas\tizon.exe" --db 'C:\a$b''s.db'`},
	} {
		if got := setUp("claude-code", c.goos, c.program, []string{"--db", c.db}); got != prefix+c.want {
			t.Errorf("%s: %s", c.goos, got)
		}
	}
}
