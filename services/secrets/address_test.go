package secrets_test

import (
	"testing"

	"github.com/saccade-run/saccade/services/secrets"
)

func TestTokensAreTakenOutOfAddresses(t *testing.T) {
	for text, want := range map[string]string{
		"http://ada:s3same@site.test/":                            "http://ada:***@site.test/",
		"see http://site.test/?a=1&access_token=abc123, and more": "see http://site.test/?a=1&access_token=***, and more",
		"http://site.test/#id_token=abcdef&tab=2":                 "http://site.test/#id_token=***&tab=2",
		"/in?user=ada&Password=plain":                             "/in?user=ada&Password=***",
		"/in?next=/r?token=abc123&b=1":                            "/in?next=/r?token=***&b=1",
		"/in?next=%2Fr%3Ftoken%3Dabc123":                          "/in?next=***",
		"[Go](/in?pw=a(b)c)":                                      "[Go](/in?pw=***)",
		"/rp?key=QwErTyUiOpAsDf":                                  "/rp?key=***",
		"/back?code=4f9a1c77d2e0":                                 "/back?code=***",
		"/password-reset/9f8e7d6c5b4a39281706f5e4":                "/password-reset/***",
		"/t/eyJhbGciOiJub25lIn0.eyJzdWIiOiJhZGEifQ.":              "/t/***",
	} {
		if got := secrets.WithoutTokens(text); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestOrdinaryAddressesStayWhole(t *testing.T) {
	for _, text := range []string{
		"http://site.test:8080/a@b", "/search?q=token&page=2", "/rates?code=EUR&state=open&key=name", "ada@site.test",
		"/commit/9f8e7d6c5b4a39281706f5e49f8e7d6c5b4a3928", "/help/reset/how-to-reset-your-own-router", "/in?password=[secret:password]",
	} {
		if got := secrets.WithoutTokens(text); got != text {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestNamesThatSayPassword(t *testing.T) {
	for name, want := range map[string]bool{
		"password": true, "newPassword": true, "DB_PASS": true, "pw": true, "Passwort": true, "确认密码": true, "password2": true,
		"password hint": false, "boarding pass": false, "passenger": false, "compass": false,
	} {
		if secrets.NamesPassword(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
