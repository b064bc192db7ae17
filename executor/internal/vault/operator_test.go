package vault_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/executor/internal/vault"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/origins"
)

func TestAnOperatorsSecretIsBoundToItsOwnersAndOrigins(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"crm": "\uFEFFhush-crm\r\n", "crm.origins": "# the CRM\r\nhttps://crm.example/, https://*.sso.example\r\n", "crm.owners": "sales\nsupport # not billing\n",
		"private": "hush-private", "private.origins": "https://crm.example",
		"unbound": "hush-unbound",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	get := func(name, owner string, wanted ...string) (vault.Secret, error) {
		list, err := origins.Parse(wanted)
		if err != nil {
			t.Fatal(err)
		}
		return vault.Folder(dir).Get(name, owner, list)
	}

	secret, err := get("crm", "support", "https://eu.sso.example", "https://mine.example")
	if err != nil || secret.Value != "hush-crm" {
		t.Fatalf("got %+v, %v", secret, err)
	}
	for address, want := range map[string]bool{"https://eu.sso.example/in": true, "https://us.sso.example": false, "https://mine.example": false, "https://crm.example": false, "null": false} {
		if secret.Allows(address) != want {
			t.Errorf("on %s: want %v", address, want)
		}
	}
	if _, err := get("private", "", "https://crm.example"); err != nil {
		t.Errorf("the home's own user: %v", err)
	}
	for _, c := range []struct {
		name, owner, origin string
		want                fault.Code
	}{
		{"crm", "billing", "https://crm.example", fault.NotFound},
		{"private", "sales", "https://crm.example", fault.NotFound},
		{"absent", "", "https://crm.example", fault.NotFound},
		{"crm", "sales", "https://mine.example", fault.InvalidArgument},
		{"crm", "sales", "http://crm.example", fault.InvalidArgument},
		{"unbound", "", "https://crm.example", fault.InvalidArgument},
		{"crm.owners", "", "https://crm.example", fault.InvalidArgument},
		{"../crm", "", "https://crm.example", fault.InvalidArgument},
	} {
		if _, err := get(c.name, c.owner, c.origin); !fault.Is(err, c.want) || strings.Contains(err.Error(), "hush") || strings.Contains(err.Error(), dir) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
