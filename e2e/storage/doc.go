// Package storage tests what the tizon binary promises about its databases: that it loses no
// acknowledged write, that processes sharing one agree, and that it outlives an outage.
//
// Each scenario takes a --db value. The SQLite runs need only Go; those that need Postgres or
// nginx, and the long ones, carry the e2e build tag.
package storage
