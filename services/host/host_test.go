package host_test

import (
	"testing"

	"github.com/saccade-run/saccade/services/host"
)

func TestOnlyLoopbackAndUnixAddressesPass(t *testing.T) {
	for address, want := range map[string]bool{
		"127.0.0.1:0": true, "[::1]:7400": true, "localhost:7400": true, "unix:/run/s.sock": true,
		":7400": false, "0.0.0.0:7400": false, "[::]:7400": false, "192.0.2.1:7400": false, "localhost.example:7400": false,
		"127.0.0.1": false, "127.0.0.1:": false, "unix:": false, "memory:executor": false,
	} {
		if err := host.CheckAddress(address); (err == nil) != want {
			t.Errorf("%q: got %v", address, err)
		}
	}
}
