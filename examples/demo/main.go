// Demo serves a small site on loopback and has Saccade make a booking there, with no key and no
// network. `make demo` builds and runs it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"
)

const (
	goal = `Search for Saturn, open "The rings of Saturn", type guest@example.com into Email, ` +
		`select 22:30 as the start time, tick "Borrow binoculars" and click Reserve`
	proof = "Your place is reserved"
)

func main() {
	serve := flag.String("serve", "", "only serve the site, on this `HOST:PORT`, until interrupted")
	flag.Parse()
	if err := run(*serve); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(serve string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	address := serve
	if address == "" {
		address = "127.0.0.1:0"
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	site := &observatory{}
	server := &http.Server{Handler: site.handler(), ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	defer server.Close()
	url := "http://" + listener.Addr().String() + "/"
	fmt.Println("The demo site is at", url)

	if serve != "" {
		site.report(os.Stdout)
		<-ctx.Done()
		return nil
	}
	if err := book(ctx, url); err != nil {
		return err
	}
	fmt.Println("\nThe site received:")
	site.report(os.Stdout)
	return nil
}

// book runs the goal with the saccade beside this program. A home of its own keeps the demo away from
// the user's daemon and settings.
func book(ctx context.Context, url string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	home, err := os.MkdirTemp("", "saccade-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	saccade := func(ctx context.Context, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, filepath.Join(filepath.Dir(self), "saccade"), args...)
		cmd.Env = append(os.Environ(), "SACCADE_HOME="+home, "SACCADE_SERVER=")
		return cmd
	}

	fmt.Printf("\n$ saccade run --decider local --url %s --until-text '%s' \\\n    '%s'\n\n", url, proof, goal)
	pursue := saccade(ctx, "run", "--decider", "local", "--url", url, "--until-text", proof, goal)
	pursue.Stderr = os.Stderr
	if err = pursue.Run(); err != nil {
		err = fmt.Errorf("saccade run: %w", err)
	}
	return errors.Join(err, saccade(context.WithoutCancel(ctx), "daemon", "stop").Run())
}
