package harness

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// The tokens of every program that the harness starts, unless a test's environment says otherwise.
const (
	// Owner's token is Token. Every CLI has it.
	Owner = "tester"
	Token = "test-only-4be1c07d92f35a68e0d4"
	// OtherToken is another caller's.
	OtherToken = "test-only-7a90f3e5c1284db6b7f2"
	// ServiceToken opens the inner services.
	ServiceToken = "test-only-d58e26b0a7c4913f6c1e"
)

func tokensFile() string { return filepath.Join(scratch, "tokens") }

func writeTokens() error {
	return os.WriteFile(tokensFile(), []byte(Owner+" "+Token+"\nother "+OtherToken+"\n"), 0o600)
}

func tokenEnviron() []string {
	return []string{"SACCADE_TOKEN=" + Token, "SACCADE_TOKENS_FILE=" + tokensFile(), "SACCADE_SERVICE_TOKEN=" + ServiceToken, "SACCADE_RATE_LIMIT=0"}
}

// Dial returns a connection whose calls carry a token, or none for "". They also claim to be Owner's,
// which an inner service believes and a gateway must not.
func Dial(t testing.TB, address, token string) *grpc.ClientConn {
	t.Helper()
	sent := headers{"saccade-owner": Owner}
	if token != "" {
		sent["authorization"] = "Bearer " + token
	}
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithPerRPCCredentials(sent), grpc.WithNoProxy())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

type headers map[string]string

func (h headers) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return h, nil
}

func (headers) RequireTransportSecurity() bool { return false }
