// Package postgres runs a throwaway Postgres server from the installed binaries, in a temporary
// folder and on a free loopback port. It never connects to any other server.
package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const patience = 2 * time.Minute

// Server is a running Postgres whose only user is tizon.
type Server struct {
	// Addr is the server's host and port, which Start keeps.
	Addr string
	// Password is random, so that a test can search logs for it.
	Password string

	bin, dir  string
	account   account
	process   *exec.Cmd
	exited    chan struct{}
	databases atomic.Int64
}

// New launches a server that lasts as long as the test. It fails the test if Postgres is not installed.
func New(t testing.TB) *Server {
	t.Helper()
	s, err := launch()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// launch creates a server and starts it. The caller must Close it.
func launch() (*Server, error) {
	s := &Server{Password: rand.Text()}
	var err error
	if s.bin, err = findBinaries(); err != nil {
		return nil, err
	}
	if s.account, err = findAccount(); err != nil {
		return nil, err
	}
	if s.dir, err = os.MkdirTemp("", "tizon-postgres-"); err != nil {
		return nil, err
	}
	if err = s.initialize(); err == nil {
		err = s.Start()
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Server) initialize() error {
	passwordFile := filepath.Join(s.dir, "password")
	if err := os.WriteFile(passwordFile, []byte(s.Password), 0o600); err != nil {
		return err
	}
	if err := errors.Join(s.account.own(s.dir), s.account.own(passwordFile)); err != nil {
		return err
	}
	output, err := s.command(filepath.Join(s.bin, "initdb"), "--pgdata=data", "--username=tizon", "--pwfile=password",
		"--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--wal-segsize=1", "--no-sync").CombinedOutput()
	if err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	return s.pickAddress()
}

func (s *Server) pickAddress() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	s.Addr = listener.Addr().String()
	return listener.Close()
}

func (s *Server) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = s.dir
	s.account.run(cmd)
	return cmd
}

// Start starts a stopped server and waits until it takes connections.
func (s *Server) Start() error {
	return s.start(filepath.Join(s.bin, "postgres"))
}

// StartNearlyFull is like Start, but no file of the server can grow past 2 MiB. It needs a POSIX shell.
func (s *Server) StartNearlyFull() error {
	return s.start("sh", "-c", `ulimit -f 4096 && exec "$0" "$@"`, filepath.Join(s.bin, "postgres"))
}

func (s *Server) start(name string, args ...string) error {
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	host, port, _ := net.SplitHostPort(s.Addr)
	cmd := s.command(name, append(args, "-D", "data", "-h", host, "-p", port,
		"-c", "unix_socket_directories=", "-c", "shared_buffers=32MB", "-c", "dynamic_shared_memory_type=mmap")...)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	s.process, s.exited = cmd, exited
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	for deadline := time.Now().Add(patience); !s.ready(); time.Sleep(10 * time.Millisecond) {
		if !s.running() || time.Now().After(deadline) {
			text, _ := os.ReadFile(log.Name())
			return fmt.Errorf("postgres did not start:\n%s", text)
		}
	}
	return nil
}

// ready asks the server's own status file, since whatever answers on the port might be another server.
func (s *Server) ready() bool {
	status, _ := os.ReadFile(filepath.Join(s.dir, "data", "postmaster.pid"))
	lines := strings.Split(string(status), "\n")
	return len(lines) > 7 && strings.TrimSpace(lines[7]) == "ready"
}

func (s *Server) running() bool {
	select {
	case <-s.exited:
		return false
	default:
		return s.process != nil
	}
}

// Crash ends the server at once, with no shutdown checkpoint: the next Start has to recover.
func (s *Server) Crash() error {
	if !s.running() {
		return nil
	}
	output, err := s.command(filepath.Join(s.bin, "pg_ctl"), "stop", "-D", "data", "--mode=immediate", "--no-wait").CombinedOutput()
	if err != nil {
		return errors.Join(fmt.Errorf("pg_ctl stop: %w\n%s", err, output), s.process.Process.Kill())
	}
	<-s.exited
	return nil
}

// Close ends the server and deletes its data.
func (s *Server) Close() error {
	return errors.Join(s.Crash(), os.RemoveAll(s.dir))
}

// CreateDatabase makes an empty database and returns its URL.
func (s *Server) CreateDatabase() (string, error) {
	name := "kitchen" + strconv.FormatInt(s.databases.Add(1), 10)
	return s.url(name), Exec(s.url("postgres"), "CREATE DATABASE "+name)
}

// Database is CreateDatabase for a test, which it fails on an error.
func (s *Server) Database(t testing.TB) string {
	t.Helper()
	url, err := s.CreateDatabase()
	if err != nil {
		t.Fatal(err)
	}
	return url
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://tizon:%s@%s/%s?sslmode=disable", s.Password, s.Addr, database)
}

// Program returns the path of one of the server's tools, such as pg_dump.
func (s *Server) Program(name string) string {
	return filepath.Join(s.bin, name)
}

// Exec runs SQL statements on a connection of their own.
func Exec(url, statements string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statements)
	return errors.Join(err, conn.Close(ctx))
}
