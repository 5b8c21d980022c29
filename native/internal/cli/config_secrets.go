package cli

import (
	"net/url"
	"strings"
)

// secrets are passwords, by the name of the variable that Postgres clients read them from.
type secrets map[string]string

// secretParameters gives the variable that stands for each secret parameter of a Postgres URL.
var secretParameters = map[string]string{"password": "PGPASSWORD", "sslpassword": "PGSSLPASSWORD"}

// withoutSecrets takes the passwords out of a --db value that store.Check has
// accepted, since any user of a machine can read a command line.
//
// The rest of the URL stays an argument. Were all of it in TIZON_DB, a host that
// lacked the variable would start the demo, where now the login fails.
//
// It cuts the text as libpq does, because net/url refuses a list of hosts.
func withoutSecrets(db string) (string, secrets) {
	found := secrets{}
	scheme, rest, isURL := strings.Cut(strings.TrimSpace(db), "://")
	if !isURL {
		return db, found
	}
	bare := scheme + "://"
	if credentials, place, ok := strings.Cut(rest, "@"); ok {
		user, password, _ := strings.Cut(credentials, ":")
		if password != "" {
			found["PGPASSWORD"] = unescape(password)
		}
		bare, rest = bare+user+"@", place
	}
	place, query, _ := strings.Cut(rest, "?")
	bare += place
	separator := "?"
	for parameter := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(parameter, "=")
		if variable, secret := secretParameters[unescape(name)]; secret {
			found[variable] = unescape(value)
		} else if parameter != "" {
			bare, separator = bare+separator+parameter, "&"
		}
	}
	return bare, found
}

// unescape decodes a part of a Postgres URL, in which "+" is not a space and
// the spaces at either end do not count.
func unescape(part string) string {
	text, _ := url.PathUnescape(strings.Trim(part, " ")) // store.Check refuses a bad escape
	return text
}
