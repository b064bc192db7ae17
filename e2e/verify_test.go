package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// ordersApp asks for its data in its first script, and draws it later than settling waits for.
const ordersApp = `<title>Orders</title><h1>Your orders</h1><p id=wait>Loading orders…</p><ul id=list></ul>
	<script>fetch("/api/orders?page=1").then(async (answer) => {
		const orders = answer.ok ? await answer.json() : [];
		if (!answer.ok) console.error("orders: %d", answer.status);
		setTimeout(() => {
			wait.textContent = !answer.ok ? "Try again later" : orders.length ? "" : "No orders yet";
			list.innerHTML = orders.map(({item}) => "<li>" + item).join("");
		}, 400);
	})</script>`

func TestVerifyingTwoStatesOfAnApp(t *testing.T) {
	site, dir := harness.NewSite(t, harness.Pages{"/orders": ordersApp}), t.TempDir()
	cli := harness.Shared(t).With("SACCADE_SESSION=verify")
	defer cli.Must("close")
	file := filepath.Join(dir, "mocks.json")
	writePrivate(t, file, "\uFEFF"+`[{"pattern": "/api/orders", "body": [{"item": "Teapot"}, {"item": "Cup"}]}, {"pattern": "/api/unused"}]`+"\r\n")

	opened := cli.Must("open", "--ephemeral", site.URL("/orders"), "--mock", file)
	wantAll(t, opened, "Your orders\n  Teapot\n  Cup", "/api/orders -> 200, answered 1", "/api/unused -> 200, not requested yet")
	if strings.Contains(opened, "oading") || strings.Contains(opened, "errors") || strings.Contains(opened, "Failed") {
		t.Errorf("want a digest of the rendered page alone: %s", opened)
	}
	cli.Must("assert", "css=li", "--count", "2", "--text", "Cup")
	wrong := cli.Do("assert", "css=li", "--count", "3", "-t", "300", "--json")
	if wantAll(t, wrong.Stdout, `"pass":false`, `expected 3 visible, found 2: \"Teapot\", \"Cup\"`); wrong.Exit != 1 {
		t.Errorf("want exit 1: %s", wrong)
	}
	wantAll(t, cli.Do("assert", "css=h1", "--text", "Basket", "-t", "300").Stdout, `expected the text "Basket", found 1: "Your orders"`)
	picture := []string{"screenshot", "--json", "-o", filepath.Join(dir, "page.png")}
	wantAll(t, cli.Must(picture...), `"unchanged":false`)
	wantAll(t, cli.Must(picture...), `"unchanged":true`)

	cli.Must("mock", "/api/orders", "--status", "503")
	cli.Must("reload")
	cli.Must("assert", "text=Try again later") // which has to wait
	wantAll(t, cli.Must("digest"), "Console errors:\n  orders: 503", "GET "+site.URL("/api/orders")+": 503")
	wantAll(t, cli.Must(picture...), `"unchanged":false`)
	wantUnvisited(t, site, "/api/orders")

	writePrivate(t, file, `[{"pattern": "/api/orders", "body": []}, {"pattern": "/api/orders", "status": 500}]`)
	wantAll(t, wantFault(t, cli, 2, "INVALID_ARGUMENT", "open", site.URL("/orders"), "--mock", file).Message, "conflict")
	wantFault(t, cli, 2, "INVALID_ARGUMENT", "mock", "/api/orders", "--body", "{item: 1}")
	cli.Must("mock", "--clear")
	wantAll(t, cli.Must("open", site.URL("/orders")), "/api/orders: 404")
}

func TestMocksAnswerEveryKindOfRequest(t *testing.T) {
	api := harness.NewSite(t, harness.Pages{"/frame": `<script>fetch("/data/frame").then((r) => r.text()).then((text) => document.write(text))</script>`})
	elsewhere := strings.Replace(api.URL(""), "127.0.0.1", "localhost", 1)
	site := harness.NewSite(t, harness.Pages{"/": `<iframe src="` + elsewhere + `/frame"></iframe><a href=/tab target=_blank>Tab</a><script>
		const show = (text) => document.body.appendChild(document.createElement("p")).append(text);
		fetch("` + elsewhere + `/data/put", {method: "PUT", credentials: "include", headers: {"X-Key": "1"}}).then((r) => r.text()).then(show);
		const xhr = new XMLHttpRequest(); xhr.onload = () => show(xhr.response); xhr.open("GET", "/data/xhr"); xhr.send();
		new Worker(URL.createObjectURL(new Blob(["fetch('" + origin + "/data/worker').then((r) => r.text()).then(postMessage)"]))).onmessage = (e) => show(e.data);
	</script>`, "/tab": `<script>fetch("/data/tab").then((r) => r.text()).then((text) => document.write(text))</script>`})
	cli := harness.Shared(t).With("SACCADE_SESSION=kinds")
	defer cli.Must("close")
	kinds := []string{"frame", "put", "xhr", "worker", "tab"}
	for _, kind := range kinds { // before the session is open
		cli.Must("mock", "--ephemeral", "/data/"+kind, "--content-type", "text/plain", "--body", "mocked "+kind+" é")
	}
	cli.Must("open", site.URL("/"))
	for _, kind := range kinds {
		if kind == "tab" {
			cli.Must("click", "text=Tab")
		}
		cli.Must("assert", "text=mocked "+kind+" é")
		wantUnvisited(t, site, "/data/"+kind)
		wantUnvisited(t, api, "/data/"+kind)
	}
}

func TestADigestIsBoundedAndSaysWhatItLeftOut(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<p>` + strings.Repeat("word ", 2000) + `</p><input type=password value=hunter2><img src=/cut><script>
		for (let i = 0; i < 9; i++) { console.error("again"); console.log("fine"); fetch("/absent/" + i + "?key=private") }
		Promise.reject(new Error("nobody caught this"));
		for (let i = 0; i < 9; i++) setTimeout(() => console.error(i + "x".repeat(5000)), 20);
		null.length</script>`, "/stuck": `<h1>Shop</h1><p>Loading...</p>`, "/word": `<h1>Loading</h1>`})
	site.HandleFunc("/cut", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	cli := harness.Shared(t).With("SACCADE_SESSION=digest")
	defer cli.Must("close")
	opened := cli.Must("open", "--ephemeral", site.URL("/"))
	wantAll(t, opened, "(and 8499 more characters)", "again\n", "Uncaught TypeError", "nobody caught this", "(and 7 more)", "(and 5 more)")
	if len(opened) > 4000 || strings.Contains(opened, "private") || strings.Contains(opened, "fine") {
		t.Errorf("got %s", opened)
	}
	if out := cli.Do("assert", "css=input", "--text", "hunter", "-t", "300"); out.Exit != 1 || strings.Contains(out.Stdout, "hunter2") {
		t.Errorf("a password was read: %s", out)
	}
	for path, want := range map[string]string{"/stuck": "Text:\n  Shop\nStill loading:\n  the page says \"Loading...\"", "/word": "Text:\n  Loading"} {
		if opened := cli.Must("open", "-t", "2000", site.URL(path)); !strings.HasSuffix(opened, want) {
			t.Errorf("want %q, and nothing of the page before: %s", want, opened)
		}
	}
	wantAll(t, cli.Must("assert", "css=li", "--count", "0", "--json"), `"pass":true`)
}

func TestMocksAreOffWhereScriptsAre(t *testing.T) {
	cli := harness.New(t).With("SACCADE_EGRESS=guarded")
	wantAll(t, wantFault(t, cli, 1, "PERMISSION_DENIED", "mock", "--ephemeral", "/login", "--body", "{}").Hint, "allow_evaluate")
}
