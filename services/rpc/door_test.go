package rpc_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/certs"
	"github.com/saccade-run/saccade/services/certs/certstest"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/limits"
	"github.com/saccade-run/saccade/services/quota"
	"github.com/saccade-run/saccade/services/rpc"
	"github.com/saccade-run/saccade/services/token"
)

const (
	alicesToken = "test-only-4be1c07d92f35a68e0d4"
	bobsToken   = "test-only-7a90f3e5c1284db6b7f2"
)

// doorman answers with whom it takes the caller for.
type doorman struct {
	saccadev1.UnimplementedSessionServiceServer
}

func (d doorman) Register(server grpc.ServiceRegistrar) {
	saccadev1.RegisterSessionServiceServer(server, d)
}

func (doorman) GetPage(ctx context.Context, _ *saccadev1.GetPageRequest) (*saccadev1.GetPageResponse, error) {
	return &saccadev1.GetPageResponse{Title: fmt.Sprintf("%s exposed=%v", caller.Owner(ctx), caller.Exposed(ctx))}, nil
}

func doorConfig(t *testing.T, values map[*config.Key]string) (c config.Config) {
	t.Helper()
	for key, value := range values {
		if err := c.Set(key, value, "test"); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

// openDoor serves a doorman on loopback to Alice and Bob, and returns the address.
func openDoor(t *testing.T, door rpc.Door) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "tokens")
	if err := os.WriteFile(file, []byte("alice "+alicesToken+"\nbob "+bobsToken), 0o600); err != nil {
		t.Fatal(err)
	}
	var err error
	if door.Ring, err = token.Callers(doorConfig(t, map[*config.Key]string{config.TokensFile: file}), home.At(t.TempDir()), false); err != nil {
		t.Fatal(err)
	}
	listener, err := new(rpc.Network).Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := door.NewServer(doorman{})
	t.Cleanup(server.Stop)
	go func() { _ = server.Serve(listener) }()
	return listener.Addr().String()
}

func dialDoor(t *testing.T, address string, credentials rpc.Credentials) *grpc.ClientConn {
	t.Helper()
	network := &rpc.Network{Credentials: credentials}
	t.Cleanup(func() { _ = network.Close() })
	conn, err := network.Dial(address)
	if err != nil {
		t.Fatal(err)
	}
	return conn
}

func holding(secret string) rpc.Credentials {
	return rpc.Credentials{Token: func() string { return secret }}
}

func knock(ctx context.Context, conn *grpc.ClientConn) (string, error) {
	page, err := saccadev1.NewSessionServiceClient(conn).GetPage(ctx, new(saccadev1.GetPageRequest))
	return page.GetTitle(), err
}

func TestADoorAnswersOnlyHealthChecksWithoutAToken(t *testing.T) {
	address := openDoor(t, rpc.Door{Public: true})
	for _, credentials := range []rpc.Credentials{{}, holding("wrong")} {
		conn := dialDoor(t, address, credentials)
		if _, err := knock(t.Context(), conn); !fault.Is(err, fault.Unauthenticated) || !strings.Contains(fault.From(err).Hint, "Bearer") {
			t.Errorf("a call: got %+v", fault.From(err))
		}
		stream, err := saccadev1.NewSessionServiceClient(conn).Screenshot(t.Context(), new(saccadev1.ScreenshotRequest))
		if err == nil {
			_, err = stream.Recv()
		}
		if !fault.Is(err, fault.Unauthenticated) {
			t.Errorf("a stream: got %v", err)
		}
		if _, err := grpc_health_v1.NewHealthClient(conn).Check(t.Context(), new(grpc_health_v1.HealthCheckRequest)); err != nil {
			t.Errorf("a health check: %v", err)
		}
	}
}

func TestOnlyAnInnerDoorBelievesWhoACallIsFor(t *testing.T) {
	claim := caller.WithExposed(caller.WithOwner(t.Context(), "bob"), true)
	denial := metadata.AppendToOutgoingContext(t.Context(), "saccade-owner", "", "saccade-exposed", "false")
	for _, test := range []struct {
		door rpc.Door
		ctx  context.Context
		want string
	}{
		{rpc.Door{Public: true}, claim, "alice exposed=false"},
		{rpc.Door{Public: true, Exposed: true}, denial, "alice exposed=true"},
		{rpc.Door{}, claim, "bob exposed=true"},
	} {
		if got, err := knock(test.ctx, dialDoor(t, openDoor(t, test.door), holding(alicesToken))); got != test.want {
			t.Errorf("%+v: got %q, %v; want %q", test.door, got, err, test.want)
		}
	}
}

func TestOneTokensFloodIsRefusedAndCostsAnotherNothing(t *testing.T) {
	address := openDoor(t, rpc.Door{Public: true, Rate: quota.PerSecond(1)})
	alice := dialDoor(t, address, holding(alicesToken))
	passed := 0
	_, err := knock(t.Context(), alice)
	for ; err == nil && passed < 1000; passed++ {
		_, err = knock(t.Context(), alice)
	}
	if passed < 2 || !fault.Is(err, fault.ResourceExhausted) || !strings.Contains(fault.From(err).Hint, "rate_limit") {
		t.Errorf("after %d calls: got %+v", passed, fault.From(err))
	}
	if _, err := knock(t.Context(), dialDoor(t, address, holding(bobsToken))); err != nil {
		t.Error(err)
	}
}

func TestOnlyAnInnerDoorTakesALargeMessage(t *testing.T) {
	large := &saccadev1.GetPageRequest{Session: strings.Repeat("x", limits.Message)}
	for _, public := range []bool{true, false} {
		conn := dialDoor(t, openDoor(t, rpc.Door{Public: public}), holding(alicesToken))
		_, err := saccadev1.NewSessionServiceClient(conn).GetPage(t.Context(), large)
		if public && !fault.Is(err, fault.ResourceExhausted) || !public && err != nil {
			t.Errorf("public %v: got %v", public, err)
		}
	}
}

func TestCertificatesAreCheckedAndFollowTheirFiles(t *testing.T) {
	files := certstest.New(t, "127.0.0.1")
	serving, err := certs.Serving(doorConfig(t, map[*config.Key]string{config.TLSCert: files.Cert, config.TLSKey: files.Key}))
	if err != nil {
		t.Fatal(err)
	}
	address := openDoor(t, rpc.Door{Public: true, TLS: serving})
	trusting := func(ca, name string) rpc.Credentials {
		credentials := holding(alicesToken)
		if credentials.TLS, err = certs.Dialling(doorConfig(t, map[*config.Key]string{config.TLSCA: ca, config.TLSServerName: name})); err != nil {
			t.Fatal(err)
		}
		return credentials
	}
	want := func(when string, conn *grpc.ClientConn, passes bool) {
		t.Helper()
		if _, err := knock(t.Context(), conn); passes && err != nil || !passes && !fault.Is(err, fault.Unavailable) {
			t.Errorf("%s: got %v", when, err)
		}
	}
	early := dialDoor(t, address, trusting(files.CA, ""))
	want("with its authority", early, true)
	want("without TLS", dialDoor(t, address, trusting("", "")), false)
	want("with another authority", dialDoor(t, address, trusting(certstest.New(t).CA, "")), false)
	want("with the system's", dialDoor(t, address, trusting("system", "")), false)
	want("by another name", dialDoor(t, address, trusting(files.CA, "saccade.test")), false)

	// These have read the old authority, and connect only after the renewal.
	afterRenewal := dialDoor(t, address, trusting(files.CA, "saccade.test"))
	duringRenewal := dialDoor(t, address, trusting(files.CA, "saccade.test"))
	files.Renew(t, "saccade.test")
	want("after a renewal", afterRenewal, true)
	want("on a connection from before it", early, true)
	if err := os.Rename(certstest.New(t, "saccade.test").Key, files.Key); err != nil {
		t.Fatal(err)
	}
	want("while the key is new and the certificate is not", duringRenewal, true)
}
