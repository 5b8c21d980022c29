package store

import (
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A location is what --db names: a Postgres database or else a file.
type location struct {
	name     string // safe to show
	postgres *pgxpool.Config
	path     string
}

const urlAdvice = "write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any @ / ? or % " +
	"inside a part written as %40 %2F %3F or %25"

// locate reads a --db value. Its errors never repeat one that may hold a password.
func locate(db string) (location, error) {
	scheme, rest, _ := strings.Cut(db, ":")
	scheme = strings.ToLower(strings.TrimSpace(scheme))
	isPostgres := scheme == "postgres" || scheme == "postgresql"
	switch {
	case isPostgres && strings.HasPrefix(rest, "//"):
		return locatePostgres(strings.TrimSpace(rest[len("//"):]))
	case isPostgres && rest != "", strings.Contains(db, "password="):
		return location{}, errors.New("--db looks like Postgres settings but is not a URL: " + urlAdvice)
	case len(scheme) > len("C") && strings.Contains(db, "://"):
		return location{}, errors.New("--db is a URL of an unknown kind: give a file's path, for SQLite, or a postgres:// URL")
	case strings.TrimSpace(db) == "", db == ":memory:":
		return location{}, errors.New("--db needs a file's path or a postgres:// URL")
	}
	path, err := filepath.Abs(db)
	if err != nil {
		return location{}, fmt.Errorf("cannot find %s: %w", db, err)
	}
	return location{name: path, path: path}, nil
}

// locatePostgres reads what follows postgres:// in a URL.
func locatePostgres(rest string) (location, error) {
	if hasStrayAt(rest) {
		return location{}, errors.New("the Postgres URL has an @ out of place: " + urlAdvice)
	}
	config, err := pgxpool.ParseConfig("postgres://" + rest)
	if err != nil {
		return location{}, fmt.Errorf("the Postgres URL is not valid (%s): %s", parseProblem(err), urlAdvice)
	}
	c := config.ConnConfig
	name := fmt.Sprintf("postgres://%s@%s/%s", c.User, net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))), c.Database)
	return location{name: name, postgres: config}, nil
}

// hasStrayAt reports a URL in which part of a password would be taken for the user, the host or
// the database, all of which errors show.
func hasStrayAt(rest string) bool {
	credentials, place, found := strings.Cut(rest, "@")
	user, _, _ := strings.Cut(credentials, ":")
	return found && (strings.Contains(place, "@") || strings.Contains(credentials, "/") ||
		strings.Contains(user, "?") || strings.Contains(credentials, "password="))
}

// parseProblem returns the driver's reason for refusing a URL, without the text that it quotes.
func parseProblem(err error) string {
	parseErr, ok := errors.AsType[*pgconn.ParseConfigError](err)
	if !ok {
		return "it cannot be parsed"
	}
	bare := *parseErr
	bare.ConnString = ""
	_, reason, _ := strings.Cut(bare.Error(), ": ")
	if end := strings.IndexAny(reason, `(:"`); end >= 0 {
		reason = reason[:end]
	}
	return strings.TrimSpace(reason)
}
