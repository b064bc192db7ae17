package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
	"github.com/saccade-run/saccade/services/certs/certstest"
)

func TestDoorsThatWouldBeOpenStopTheStart(t *testing.T) {
	weak, files := filepath.Join(t.TempDir(), "tokens"), certstest.New(t, "127.0.0.1")
	writePrivate(t, weak, "alice "+harness.Token+"\nbob hunter2\n")
	// The address is no machine's, so that not even a broken check could open a port to the network.
	const outside = "192.0.2.1:7400"
	for _, test := range []struct {
		args, says string
		env        []string
	}{
		{"--listen " + outside, "tokens_file is not set", []string{"SACCADE_TOKENS_FILE="}},
		{"decider --listen " + outside, "neither service_token nor", []string{"SACCADE_SERVICE_TOKEN="}},
		{"decider --listen 0", "too weak", []string{"SACCADE_SERVICE_TOKEN=hunter2"}},
		{"--listen 0", weak + ":2: the token is too weak", []string{"SACCADE_TOKENS_FILE=" + weak}},
		{"--listen 0", "is the service token", []string{"SACCADE_SERVICE_TOKEN=" + harness.Token}},
		{"--listen 0", "only one of tls_cert and tls_key", []string{"SACCADE_TLS_CERT=" + files.Cert}},
		{"--listen 0", "does not match", []string{"SACCADE_TLS_CERT=" + files.CA, "SACCADE_TLS_KEY=" + files.Key}},
	} {
		out := harness.Exec(t, append(test.env, "SACCADE_HOME="+t.TempDir()), harness.Program(t, "saccaded"), strings.Fields(test.args)...)
		wantAll(t, out.String(), "exited 2", test.says, `"hint":"`)
		for _, unwanted := range []string{`"listening"`, "hunter2", harness.Token} {
			if strings.Contains(out.Stderr, unwanted) {
				t.Errorf("want no %s: %s", unwanted, out)
			}
		}
	}
}

func TestDoorsWithTLSBetweenFiveProcesses(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<form action="/saved"><button>Save</button></form>`, "/saved": "<h1>Saved</h1>"})
	files, tokens := certstest.New(t, "127.0.0.1"), filepath.Join(t.TempDir(), "tokens")
	serviceTokens := filepath.Join(t.TempDir(), "service")
	writePrivate(t, tokens, "alice "+harness.Token)
	writePrivate(t, serviceTokens, harness.ServiceToken)
	five := harness.FiveProcesses(t, append(files.Environ(),
		"SACCADE_TOKENS_FILE="+tokens, "SACCADE_SERVICE_TOKEN=", "SACCADE_SERVICE_TOKEN_FILE="+serviceTokens)...)
	cli := five.CLI.With("SACCADE_TLS_CA=" + files.CA)
	cli.Expect("check_passed_after_step", "-s", "shop", "--url", site.URL("/"), "--until", "/saved", "click Save")

	for _, test := range []struct {
		env, code, says string
		exit            int
	}{
		{"SACCADE_TOKEN=", "UNAUTHENTICATED", "needs a token", 3},
		{"SACCADE_TOKEN=" + harness.ServiceToken, "UNAUTHENTICATED", "does not accept the token from SACCADE_TOKEN", 3},
		{"SACCADE_TOKEN=Bearer " + harness.Token, "INVALID_ARGUMENT", "without its name or the word Bearer", 2},
		{"SACCADE_SERVER=" + five.Addresses["orchestrator"], "UNAUTHENTICATED", "the gateway's address", 3},
		{"SACCADE_SERVER=https://" + five.Addresses["gateway"], "INVALID_ARGUMENT", "--tls-ca", 2},
		{"SACCADE_TLS_CA=" + certstest.New(t).CA, "UNAVAILABLE", "unknown authority", 1},
		{"SACCADE_TLS_CA=" + files.Key, "INVALID_ARGUMENT", "holds no PEM certificate", 2},
		{"SACCADE_TLS_SERVER_NAME=other.test", "UNAVAILABLE", "tls_server_name", 1},
	} {
		got := wantFault(t, cli.With(test.env), test.exit, test.code, "sessions")
		wantAll(t, got.Message+" "+got.Hint, test.says)
	}
	wantAll(t, five.CLI.Do("sessions").String(), "exited 1", "If the server uses TLS")

	// Every credential changes under the running services, and the session stays its owner's.
	files.Renew(t, "127.0.0.1")
	writePrivate(t, tokens, "alice "+harness.OtherToken)
	writePrivate(t, serviceTokens, strings.ToUpper(harness.ServiceToken))
	wantFault(t, cli, 3, "UNAUTHENTICATED", "sessions")
	says(t, five.CLI.Must("--token", harness.OtherToken, "--tls-ca", files.CA, "-s", "shop", "snapshot", "-f"), "Saved")
}

func TestDoorsOnLoopbackNeedNoSetUp(t *testing.T) {
	cli := harness.New(t).With("SACCADE_TOKEN=")
	env := []string{"SACCADE_HOME=" + cli.Home, "SACCADE_TOKENS_FILE=", "SACCADE_SERVICE_TOKEN="}
	daemon := harness.StartServer(t, env, harness.Program(t, "saccaded"), "--listen", "0")
	server := daemon.Await(regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString)
	daemon.Await(regexp.MustCompile(`"listening".*unix:`).FindString)
	says(t, cli.Must("--server", server, "daemon", "status"), server)
	for _, name := range []string{"token", "saccade.sock"} {
		if info, err := os.Stat(filepath.Join(cli.Home, name)); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s is not the user's alone: %v, %v", name, info, err)
		}
	}
	stranger := harness.New(t).With("SACCADE_SERVER="+server, "SACCADE_TOKEN=")
	wantFault(t, stranger, 3, "UNAUTHENTICATED", "daemon", "status")
	daemon.Await(regexp.MustCompile(`"refused a call","from":"127\.0\.0\.1:`).FindString)
	stranger.With("SACCADE_TOKEN_FILE="+filepath.Join(cli.Home, "token")).Must("daemon", "status")
	says(t, cli.Do("--server", server, "--tls-ca", "system", "sessions").Stderr, "If the server has no TLS")
}

func TestDoorsRefuseWhatIsTooLarge(t *testing.T) {
	dir, site := t.TempDir(), harness.NewSite(t, harness.Pages{"/": "<input>"})
	schema, film := filepath.Join(dir, "schema.json"), filepath.Join(dir, "film.mp4")
	writePrivate(t, schema, fmt.Sprintf(`{"description": %q}`, strings.Repeat("x", 5<<20)))
	writePrivate(t, film, "")
	if err := os.Truncate(film, 256<<20+1); err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat("x", 100_001)
	for says, args := range map[string][]string{
		"goal has 10001 characters, and the limit is 10000":    {"run", "--url", site.URL("/"), long[:10_001]},
		"value has 100001 characters, and the limit is 100000": {"run", "--url", site.URL("/"), "--text", long, "fill it"},
		"text has 100001 characters":                           {"fill", "css=input", long},
		"schema has 5242899 characters":                        {"run", "--url", site.URL("/"), "--extract", "all", "--schema", schema},
		"larger than the limit of 256 MiB":                     {"upload", "css=input", film},
	} {
		wantAll(t, wantFault(t, harness.Shared(t), 2, "INVALID_ARGUMENT", args...).Message, says)
	}
	wantUnvisited(t, site, "/")
}
