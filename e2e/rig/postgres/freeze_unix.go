//go:build unix

package postgres

import (
	"sync"
	"syscall"
	"testing"
)

// Freeze stops the server and its sessions with SIGSTOP, until thaw is called or the test ends.
// Their sockets stay open, so clients get neither an answer nor an error.
func (s *Server) Freeze(t testing.TB) (thaw func()) {
	t.Helper()
	sessions := s.Numbers(t, `SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()`)
	send := func(signal syscall.Signal) {
		for _, pid := range append(sessions, s.process.Process.Pid) {
			_ = syscall.Kill(pid, signal) // A session may have ended.
		}
	}
	send(syscall.SIGSTOP)
	thaw = sync.OnceFunc(func() { send(syscall.SIGCONT) })
	t.Cleanup(thaw)
	return thaw
}
