// Package access tests keys and OAuth on the real hosts: a native server, replicas
// behind nginx, and the Worker. Its tests carry the e2e build tag.
//
// No test reaches the Internet. Clients' metadata documents come from a mock.
package access
