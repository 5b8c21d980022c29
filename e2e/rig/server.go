package rig

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// Server is a running process that answers HTTP.
type Server struct {
	URL string // such as http://127.0.0.1:41234, with no final slash

	cmd    *exec.Cmd
	output lockedBuffer
	exited chan struct{}
}

var announcedURL = regexp.MustCompile(`url(?:=|":)"?(http://[^\s"/]+)[\s"/]`)

// Serve runs `binary serve` on a free port, or on the --addr among args, and
// returns once it listens.
func Serve(t testing.TB, binary string, args ...string) *Server {
	t.Helper()
	return Start(t, exec.Command(binary, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...))
}

// Start runs any tizon command that listens, and returns once it has logged its address.
func Start(t testing.TB, cmd *exec.Cmd) *Server {
	t.Helper()
	return start(t, cmd, announcedURL)
}

// StartOnPort runs any server on loopback. It returns once the server's output
// matches announcement, whose first group is its port.
func StartOnPort(t testing.TB, cmd *exec.Cmd, announcement *regexp.Regexp) *Server {
	t.Helper()
	s := start(t, cmd, announcement)
	s.URL = "http://127.0.0.1:" + s.URL
	return s
}

// start runs cmd until the test ends. The first group of ready is the server's
// URL; it is sought on stderr, and on stdout unless the caller took that.
func start(t testing.TB, cmd *exec.Cmd, ready *regexp.Regexp) *Server {
	t.Helper()
	s := &Server{cmd: cmd, exited: make(chan struct{})}
	cmd.Stderr = &s.output
	if cmd.Stdout == nil {
		cmd.Stdout = &s.output
	}
	cmd.WaitDelay = 5 * time.Second
	if err := cmd.Start(); err != nil {
		t.Fatalf("cannot start %s: %v", cmd, err)
	}
	go func() {
		_ = cmd.Wait() // ExitCode reports the outcome.
		close(s.exited)
	}()
	t.Cleanup(func() {
		s.Stop()
		if t.Failed() {
			t.Logf("%s printed:\n%s", cmd, s.Stderr())
		}
	})
	deadline := time.After(Patience)
	for {
		if match := ready.FindStringSubmatch(s.Stderr()); match != nil {
			s.URL = match[1]
			return s
		}
		select {
		case <-s.exited:
			t.Fatalf("%s ended before it listened", cmd)
		case <-deadline:
			t.Fatalf("%s did not listen within %s", cmd, Patience)
		case <-time.After(time.Millisecond):
		}
	}
}

// Addr returns the host and port, for starting another server in the same place.
func (s *Server) Addr() string { return strings.TrimPrefix(s.URL, "http://") }

// Pid returns the process's id.
func (s *Server) Pid() int { return s.cmd.Process.Pid }

// Stop interrupts the process and waits for it to end. It kills one that will
// not, and on Windows, which cannot interrupt.
func (s *Server) Stop() {
	if s.cmd.Process.Signal(os.Interrupt) == nil {
		select {
		case <-s.exited:
		case <-time.After(Patience):
		}
	}
	s.Kill()
}

// Kill ends the process at once, as a power cut would, and waits until it is gone.
func (s *Server) Kill() {
	_ = s.cmd.Process.Kill() // It fails only when the process has already ended.
	<-s.exited
}

// ExitCode waits for the process to end, and returns its status, or -1 if a signal ended it.
func (s *Server) ExitCode() int {
	<-s.exited
	return s.cmd.ProcessState.ExitCode()
}

// Stderr returns what the process has logged so far.
func (s *Server) Stderr() string { return s.output.String() }

// Static serves dir under prefix as a plain file server does, with no headers
// of ours, and returns the address of its index, which ends in a slash.
func Static(t testing.TB, dir, prefix string) string {
	t.Helper()
	prefix = strings.TrimSuffix(path.Join("/", prefix), "/")
	server := httptest.NewServer(http.StripPrefix(prefix, http.FileServer(http.Dir(dir))))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + prefix + "/"
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}
