// Package postgrestest starts a throwaway PostgreSQL for a test.
package postgrestest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Server is a PostgreSQL on a loopback port.
type Server struct {
	// Password is in each of its URLs.
	Password string

	port, dir, programs string
	attributes          *syscall.SysProcAttr
	stop                func()
}

// URL starts a server, and returns the address of an empty database on it.
func URL(t testing.TB) string {
	t.Helper()
	return Start(t).NewDatabase(t)
}

// Start starts a server that ends with the test. Without PostgreSQL on the machine, the test fails.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{Password: rand.Text(), programs: findPrograms(t), stop: func() {}}
	var err error
	s.dir, err = os.MkdirTemp("", "saccade-postgres-") // another user could not reach into t.TempDir
	must(t, err)
	t.Cleanup(func() {
		s.Stop()
		_ = os.RemoveAll(s.dir)
	})
	password := filepath.Join(s.dir, "password")
	must(t, os.WriteFile(password, []byte(s.Password), 0o600))
	s.attributes, err = runAs(s.dir, password)
	must(t, err)
	initdb := s.command("initdb", "--username=saccade", "--pwfile", password, "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale", "--no-sync")
	if out, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	_, s.port, _ = net.SplitHostPort(listener.Addr().String())
	must(t, listener.Close())
	s.Resume(t)
	return s
}

// Stop ends the server abruptly, and keeps its data.
func (s *Server) Stop() { s.stop() }

// Resume starts a stopped server, and returns once it answers.
func (s *Server) Resume(t testing.TB) {
	t.Helper()
	var log strings.Builder
	server := s.command("postgres", "-h", "127.0.0.1", "-p", s.port, "-k", "", "-F", "-c", "shared_buffers=16MB")
	server.Stderr = &log
	must(t, server.Start())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = server.Wait() // the log says why
	}()
	s.stop = func() {
		_ = server.Process.Signal(syscall.SIGQUIT) // it may have ended
		<-ended
	}
	for deadline := time.After(time.Minute); ; {
		err := s.execute("SELECT 1")
		if err == nil {
			return
		}
		select {
		case <-ended:
			t.Fatalf("PostgreSQL ended:\n%s", &log)
		case <-deadline:
			t.Fatalf("PostgreSQL does not answer: %v", err)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// NewDatabase returns the address of an empty database.
func (s *Server) NewDatabase(t testing.TB) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	must(t, s.execute("CREATE DATABASE "+name))
	return s.url(name)
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://saccade:%s@127.0.0.1:%s/%s?sslmode=disable", s.Password, s.port, database)
}

func (s *Server) execute(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.programs, program), append(args, "-D", "data")...)
	cmd.Dir, cmd.SysProcAttr = s.dir, s.attributes
	return cmd
}

// findPrograms returns the folder of initdb and postgres. Debian keeps it off the PATH.
func findPrograms(t testing.TB) string {
	t.Helper()
	if path, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(path)
	}
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is well formed
	if len(found) == 0 {
		t.Fatal("this test needs PostgreSQL: install the package postgresql, or put initdb on the PATH")
	}
	return filepath.Dir(found[len(found)-1])
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
