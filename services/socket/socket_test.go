package socket_test

import (
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/services/socket"
)

func TestAVeryLongPathWorksAndIsPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("long", 40))
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Getwd()
	path := filepath.Join(dir, "s.sock")
	listener, err := socket.Listen(path)
	if err != nil {
		t.Fatal(err)
	}
	if !socket.Answers(path) {
		t.Error("the socket does not answer")
	}
	if info, err := os.Lstat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the socket is %v, %v", info, err)
	}
	if after, _ := os.Getwd(); after != before {
		t.Errorf("the process now works in %s", after)
	}
	listener.Close()
	if _, err := os.Lstat(path); err == nil {
		t.Error("closing left the socket behind")
	}
}

func TestOnlyADeadSocketIsReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	old, err := net.ListenUnix("unix", &net.UnixAddr{Name: "s.sock"})
	if err != nil {
		t.Fatal(err)
	}
	old.SetUnlinkOnClose(false)
	if _, err := socket.Listen("s.sock"); err == nil {
		t.Fatal("a live socket was replaced")
	}
	old.Close()
	listener, err := socket.Listen("s.sock")
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()

	if err := os.WriteFile("notes", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err = socket.Listen("notes")
	if kept, _ := os.ReadFile("notes"); err == nil || string(kept) != "mine" {
		t.Fatalf("listening on a file gave %v, and left %q", err, kept)
	}
}
