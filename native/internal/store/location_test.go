package store

import (
	"strings"
	"testing"

	"github.com/tizon-mcp/tizon/internal/testkit"
)

func TestAPasswordIsNeverShown(t *testing.T) {
	for db, want := range map[string]string{
		"postgres://ana:SECRET@127.0.0.1:6000/grill":               "postgres://ana@127.0.0.1:6000/grill",
		" PostgreSQL://ana:SECRET%40SECRET@[::1]:6000/grill\n":     "postgres://ana@[::1]:6000/grill",
		"postgres://127.0.0.1:6000/grill?user=ana&password=SECRET": "postgres://ana@127.0.0.1:6000/grill",
		"postgres://ana:SECRET#SECRET@127.0.0.1:6000/grill":        "postgres://ana@127.0.0.1:6000/grill",
		"postgres://ana:SECRET@SECRET@127.0.0.1/grill":             "out of place",
		"postgres://ana:12/SECRET@127.0.0.1/grill":                 "out of place",
		"postgres://127.0.0.1?password=SECRET@SECRET":              "out of place",
		"postgres://127.0.0.1:6000?password=SECRET@SECRET":         "out of place",
		"postgres://ana:SECRET%zz@127.0.0.1/grill":                 "not valid",
		"postgres://ana:SECRET/grill":                              "invalid port",
		"postgres://ana:SECRET@127.0.0.1/grill?sslmode=maybe":      "TLS",
		"postgres://127.0.0.1/grill?password=SECRET&SECRET":        "not valid",
		"postgres:/ana:SECRET@127.0.0.1/grill":                     "not a URL",
		"host=127.0.0.1 user=ana password=SECRET":                  "not a URL",
		"mysql://ana:SECRET@127.0.0.1/grill":                       "unknown kind",
		"jdbc:postgresql://ana:SECRET@127.0.0.1/grill":             "unknown kind",
	} {
		place, err := locate(db)
		shown := place.name
		if err != nil {
			shown = err.Error()
		}
		if strings.Contains(shown, "SECRET") || !strings.Contains(shown, want) {
			t.Errorf("%q shows %q, want %q and no password", db, shown, want)
		}
	}
}

func TestADatabaseThatWouldNotLastIsRefused(t *testing.T) {
	for _, db := range []string{"", " ", ":memory:"} {
		_, err := locate(db)
		testkit.WantError(t, err, "needs a file's path")
	}
}

func TestABadKitchenIDIsRefused(t *testing.T) {
	for _, id := range []string{"", "a\x00b", "\xff"} {
		_, err := Open(t.Context(), newFile(t), id)
		testkit.WantError(t, err, "not a kitchen id")
	}
}
