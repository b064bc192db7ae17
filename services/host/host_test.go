package host_test

import (
	"testing"

	"github.com/saccade-run/saccade/services/host"
)

func TestOnlyAnAddressThatSaysSoOpensTheNetwork(t *testing.T) {
	for given, want := range map[string]string{
		"7400": "127.0.0.1:7400", ":7400": "127.0.0.1:7400", "LocalHost:7400": "127.0.0.1:7400",
		"127.0.0.2:0": "127.0.0.2:0", "[::1]:7400": "[::1]:7400", "unix:/run/s.sock": "unix:/run/s.sock",
	} {
		if got, exposed, err := host.ListenAddress(given); got != want || exposed || err != nil {
			t.Errorf("%q: got %q, exposed %v, %v", given, got, exposed, err)
		}
	}
	for _, given := range []string{"0.0.0.0:7400", "[::]:7400", "192.0.2.1:7400", "localhost.example:7400", "127.0.0.1.example:1", "0:7400"} {
		if got, exposed, err := host.ListenAddress(given); got != given || !exposed || err != nil {
			t.Errorf("%q: got %q, exposed %v, %v", given, got, exposed, err)
		}
	}
	for _, given := range []string{"", "127.0.0.1", "127.0.0.1:", "127.0.0.1:70000", "unix:", "memory:executor", "http://localhost:1"} {
		if _, _, err := host.ListenAddress(given); err == nil {
			t.Errorf("%q passed", given)
		}
	}
}
