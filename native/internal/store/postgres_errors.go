package store

import (
	"errors"
	"fmt"
	"net"

	"github.com/jackc/pgx/v5/pgconn"
)

// The SQLSTATE codes that get a treatment of their own.
const (
	uniqueViolation       = "23505"
	readOnlyTransaction   = "25006"
	invalidAuthorization  = "28000"
	invalidPassword       = "28P01"
	unknownDatabase       = "3D000"
	unknownSchema         = "3F000"
	insufficientPrivilege = "42501"
	undefinedColumn       = "42703"
	undefinedTable        = "42P01"
	diskFull              = "53100"
	dataCorrupted         = "XX001"
	indexCorrupted        = "XX002"
)

// postgresCode returns the SQLSTATE of a server's error, or "".
func postgresCode(err error) string {
	if serverErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return serverErr.Code
	}
	return ""
}

// explainPostgres adds what to do to the driver's errors. It keeps one cause of a failed
// connection, which the driver repeats for each way that it tried.
func explainPostgres(err error) error {
	serverErr, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		if netErr, ok := errors.AsType[*net.OpError](err); ok && netErr.Op == "dial" {
			return fmt.Errorf("%w: check that Postgres is running there", netErr)
		}
		return err
	}
	switch serverErr.Code {
	case undefinedTable, undefinedColumn, dataCorrupted, indexCorrupted:
		return damaged("%s", serverErr.Message)
	case invalidAuthorization, invalidPassword:
		return fmt.Errorf("%w: check the URL's user and password", serverErr)
	case unknownDatabase:
		return fmt.Errorf("%w: create the database, or correct the URL", serverErr)
	case insufficientPrivilege, unknownSchema:
		return fmt.Errorf("%w: let this user create and use tables in its schema, or make it the database's owner", serverErr)
	case diskFull:
		return fmt.Errorf("%w: free some space on the server's disk", serverErr)
	case readOnlyTransaction:
		return fmt.Errorf("%w: connect to the primary server, as a user that may write", serverErr)
	}
	return err
}
