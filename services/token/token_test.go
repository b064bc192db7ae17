package token_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/token"
)

const (
	first  = "test-only-4be1c07d92f35a68e0d4"
	second = "test-only-7a90f3e5c1284db6b7f2"
	third  = "test-only-d58e26b0a7c4913f6c1e=="
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func file(t *testing.T, content string) string {
	t.Helper()
	return write(t, filepath.Join(t.TempDir(), "tokens"), content)
}

type values map[*config.Key]string

func (v values) config(t *testing.T) (c config.Config) {
	t.Helper()
	for key, value := range v {
		if err := c.Set(key, value, "--"+key.Name); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

func callers(t *testing.T, path string) (*token.Ring, error) {
	return token.Callers(values{config.TokensFile: path}.config(t), home.At(t.TempDir()), false)
}

// wantOwners checks whose each token is; "-" stands for nobody's.
func wantOwners(t *testing.T, ring *token.Ring, want map[string]string) {
	t.Helper()
	for secret, owner := range want {
		got, err := ring.Check([]string{token.Bearer(secret)})
		if fault.Is(err, fault.Unauthenticated) {
			got = "-"
		}
		if got != owner {
			t.Errorf("%s is %q's, want %q's", secret, got, owner)
		}
	}
}

func TestATokensFileIsReadHoweverItWasSaved(t *testing.T) {
	plain := "alice " + first + "\nbob " + third + "\n"
	for name, content := range map[string]string{
		"plain":      plain,
		"windows":    "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"utf-16":     "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00",
		"commented":  "# callers\n\n  Alice\t" + first + " # until May\nbob\u00a0" + third,
		"assignment": "alice=" + first + "\nbob = \"" + third + "\"\n",
		"yaml":       "alice: " + first + "\nbob: '" + third + "'\n",
		"csv":        `"alice","` + first + "\"\nbob," + third + "\n",
		"semicolons": "alice;" + first + "\nbob;" + third + "\n",
	} {
		t.Run(name, func(t *testing.T) {
			ring, err := callers(t, file(t, content))
			if err != nil {
				t.Fatal(err)
			}
			wantOwners(t, ring, map[string]string{first: "alice", third: "bob", second: "-", first[:29]: "-", "": "-"})
		})
	}
}

func TestAFaultyTokensFileIsRefusedWithoutQuotingIt(t *testing.T) {
	for content, says := range map[string]string{
		"# nobody yet\n":                          "holds no token",
		first:                                     ":1: a name and a token are needed",
		"alice " + first + "\nbob test-only":      ":2: the token is too weak",
		"alice " + first + "\n\nbob " + first:     ":3: the token is also on line 1",
		"alice smith " + first:                    ":1: a token is one word",
		"alice," + first + ",admin":               ":1: a token has no quote, comma",
		"alice smith=" + first:                    ":1: a token has no quote, comma",
		"../alice " + first:                       ":1: a name is",
		"=" + first:                               ":1: a name is",
		"alice " + strings.Repeat("test-only", 4): "repeats itself",
		"alice CHANGE-ME-before-you-deploy":       "placeholder",
	} {
		_, err := callers(t, file(t, content))
		if !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), "test-only") {
			t.Errorf("%q: got %v, want %q and no token", content, err, says)
		}
	}
	if _, err := callers(t, first); err == nil || strings.Contains(err.Error(), first) {
		t.Errorf("a token in place of the path: got %v", err)
	}
}

func TestTokensChangeWithTheirFile(t *testing.T) {
	path := file(t, "alice "+first)
	ring, err := callers(t, path)
	if err != nil {
		t.Fatal(err)
	}
	write(t, path, "alice "+second) // of the same size, and perhaps within the file system's tick
	wantOwners(t, ring, map[string]string{first: "-", second: "alice"})
	write(t, path, "alice "+second+"\nalice "+third)
	wantOwners(t, ring, map[string]string{second: "alice", third: "alice"})
	write(t, path, "a line at fault\nalice "+third)
	wantOwners(t, ring, map[string]string{second: "-", third: "alice"})
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	wantOwners(t, ring, map[string]string{third: "-"})
}

func TestTheServiceTokenIsNoCallers(t *testing.T) {
	c := values{config.ServiceTokenFile: file(t, second+"\n"+first), config.TokensFile: file(t, "alice "+first)}.config(t)
	if _, err := token.Callers(c, home.At(t.TempDir()), false); err == nil || !strings.Contains(err.Error(), "is the service token") {
		t.Errorf("got %v", err)
	}
	ring, err := token.Service(c, home.At(t.TempDir()), false)
	if err != nil || ring.First() != second {
		t.Fatalf("want the first line to be sent: %v", err)
	}
	wantOwners(t, ring, map[string]string{first: "", second: "", third: "-"})
}

func TestATokenComesInOneBearerHeader(t *testing.T) {
	ring, err := callers(t, file(t, "alice "+first))
	if err != nil {
		t.Fatal(err)
	}
	if owner, err := ring.Check([]string{"bearer  " + first}); owner != "alice" {
		t.Error(err)
	}
	for _, headers := range [][]string{nil, {first}, {"Basic " + first}, {"Bearer"}, {"Bearer " + first, "Bearer " + second}} {
		if _, err := ring.Check(headers); !fault.Is(err, fault.Unauthenticated) || strings.Contains(err.Error(), first) {
			t.Errorf("%q: got %v", headers, err)
		}
	}
}

func TestServersThatStartTogetherMakeOnePrivateToken(t *testing.T) {
	h := home.At(filepath.Join(t.TempDir(), "new"))
	rings := make([]*token.Ring, 4)
	var starting sync.WaitGroup
	for i := range rings {
		starting.Go(func() {
			var err error
			if rings[i], err = token.Callers(config.Config{}, h, true); err != nil {
				t.Error(err)
			}
		})
	}
	starting.Wait()
	held, err := token.ForServer(config.Config{}, h, true)
	if err != nil || t.Failed() {
		t.Fatal(err)
	}
	for _, ring := range rings {
		wantOwners(t, ring, map[string]string{held.Secret: ""})
	}
	if info, err := os.Stat(h.Token()); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the token's file: %v, %v", info, err)
	}
	if held, err := token.ForServer(config.Config{}, h, false); held.Secret != "" || err != nil {
		t.Errorf("the home's token is offered to another machine (%v)", err)
	}
	if _, err := token.Callers(config.Config{}, h, false); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("the home's token opens a door to other machines (%v)", err)
	}
}

func TestAClientsTokenFileHoldsTheTokenAlone(t *testing.T) {
	read := func(content string) (token.Held, error) {
		return token.ForServer(values{config.TokenFile: file(t, content)}.config(t), home.At(t.TempDir()), false)
	}
	if held, err := read("\uFEFF# staging\r\n" + first + "\r\n"); held.Secret != first {
		t.Errorf("got %q, %v", held.Secret, err)
	}
	for _, content := range []string{"", "alice " + first, "Bearer " + first, first + "\n" + second} {
		if _, err := read(content); !fault.Is(err, fault.InvalidArgument) || strings.Contains(err.Error(), first) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}
