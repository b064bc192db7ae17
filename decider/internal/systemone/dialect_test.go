package systemone

import (
	"errors"
	"fmt"
	"net/http"
	"testing"

	"github.com/saccade-run/saccade/services/config"
)

// Nothing is sent: these are the real hosts, which no fake can stand in for by name.
func TestADialectIsToldFromItsAddress(t *testing.T) {
	const account = "/client/v4/accounts/1"
	for address, want := range map[string]string{
		"https://api.typesafe.ai/v1/":                                          "/v1/systemone jev-latest 255",
		"https://openrouter.ai":                                                "/api/v1/systemone ~typesafe/jev-latest 255",
		"https://openrouter.ai/api/v1":                                         "/api/v1/systemone ~typesafe/jev-latest 255",
		"https://openrouter.ai/api/alpha/decisions":                            "/api/alpha/decisions ~typesafe/jev-latest 255",
		"https://api.cloudflare.com" + account:                                 account + "/ai/run typesafe/jev 255",
		"https://api.cloudflare.com" + account + "/ai/v1":                      account + "/ai/run typesafe/jev 255",
		"https://api.cloudflare.com" + account + "/ai/run/@cf/cloudflare/clef": account + "/ai/run/@cf/cloudflare/clef typesafe/jev 255",
		"http://gateway.test/typesafe":                                         "/typesafe/v1/systemone jev-latest 255",
		"http://localhost:11434/v1/systemone":                                  "/v1/systemone jev-latest 26",
	} {
		var cfg config.Config
		if err := errors.Join(cfg.Set(config.SystemOne.BaseURL, address, ""), cfg.Set(config.SystemOne.APIKey, "k", "")); err != nil {
			t.Fatal(err)
		}
		c, err := NewClient(cfg, config.SystemOne, &http.Client{}, "")
		if err != nil {
			t.Fatal(err)
		}
		server := c.Servers()[0]
		path, _ := dialects[c.providerAt(server)].route(server.Path(), request{})
		if got := fmt.Sprint(path, " ", c.modelAt(server), " ", c.maxOptions()); got != want {
			t.Errorf("%s: got %s", address, got)
		}
	}
}

func TestEnvelopesAreOpenedToAnyDepth(t *testing.T) {
	const bare = `{"model":"m","answers":{},"usage":{"input_tokens":null},"stats":{}}`
	for body, sound := range map[string]bool{
		bare:                                     true,
		`{"success":true,"result":` + bare + `}`: true,
		`{"success":true,"result":{"state":"Completed","result":` + bare + `}}`: true,
		`{"success":true,"result":{"state":"Failed","result":` + bare + `}}`:    false,
		`{"success":true,"result":null}`:                                        false,
	} {
		if got, err := unwrap([]byte(body)); sound != (err == nil && got.Model == "m") {
			t.Errorf("%s: got %v, %v", body, got, err)
		}
	}
}
