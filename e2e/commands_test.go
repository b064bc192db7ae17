package e2e

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// sessionOn opens a private session on a page, and returns the client that works in it.
func sessionOn(t *testing.T, address string) *harness.CLI {
	t.Helper()
	cli := harness.Shared(t).With("SACCADE_SESSION=" + strings.ToLower(t.Name()))
	cli.Must("open", "--ephemeral", address)
	t.Cleanup(func() { cli.Do("close", "--delete") })
	return cli
}

func says(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("want %q in: %s", want, got)
	}
}

func TestCommandsFillAndSendAForm(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/sent": "<title>Sent</title>Logged", "/": `<form method=post action=/sent>
		<label>Place <input name=place value=Old></label> <label>Degrees <input name=degrees type=number></label>
		<label>Sky <select name=sky multiple><option>Clear<option value=f>Fog<option>Hail</select></label>
		<label><input type=checkbox name=wind> Wind</label> <label><input type=checkbox name=rain checked> Rain</label>
		<div draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'owl')">Owl</div>
		<div ondragover="return false" ondrop="document.forms[0].seen.value = event.dataTransfer.getData('text/plain')">Seen</div>
		<b onmouseenter="document.forms[0].hovered.value = 1">Help</b><input type=hidden name=seen><input type=hidden name=hovered>
		<button>Log</button></form>`})
	cli := sessionOn(t, site.URL("/"))
	says(t, cli.Must("fill", "css=[name=place]", "Tromsø"), `fill textbox "Place" with "Tromsø": value is "Tromsø"`)
	says(t, cli.Must("type", "text=Place", " 北", "--delay", "1"), `value is "Tromsø 北"`)
	cli.Must("fill", "text=Degrees", "-5")
	cli.Must("select", "css=select", "f", "Hail")
	cli.Must("check", "text=Wind")
	cli.Must("uncheck", "text=Rain")
	cli.Must("drag", "text=Owl", "text=Seen")
	cli.Must("hover", "text=Help")
	says(t, cli.Must("press", "Enter", "--selector", "css=[name=place]"), "now at "+site.URL("/sent"))
	cli.Must("wait", "navigation")
	cli.Must("wait", "text=Logged")
	sent := site.Received("/sent")
	if want := "degrees=-5&hovered=1&place=Troms%C3%B8+%E5%8C%97&seen=owl&sky=f&sky=Hail&wind=on"; len(sent) != 1 || sent[0].Form.Encode() != want {
		t.Errorf("the server received %v, want %s", sent, want)
	}
}

func TestCommandsMoveThroughHistoryTabsAndDialogs(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/":     `<title>First</title><a href=/next>Next</a> <a href=/next target=_blank>Aside</a><div style="height:3000px"></div>`,
		"/next": `<title>Second</title><button onclick="location = '/named?as=' + prompt('Name?')">Rename</button>`, "/named": "",
	})
	cli := sessionOn(t, site.URL("/"))
	says(t, cli.Must("scroll", "down", "--amount", "300"), "scrolled 300 px")
	says(t, cli.Must("click", "text=Aside"), "opened a new tab")
	says(t, cli.Must("tabs", "--json"), `"number":2,"url":"`+site.URL("/next")+`","title":"Second","current":true`)
	cli.Must("tab", "1")
	says(t, cli.Must("title"), "First")
	cli.Must("tab", "close", "2")
	cli.Must("click", "text=Next")
	says(t, cli.Must("back"), "now at "+site.URL("/"))
	says(t, cli.Must("forward"), "now at "+site.URL("/next"))
	loads := len(site.Received("/next"))
	if cli.Must("reload"); len(site.Received("/next")) != loads+1 {
		t.Error("reload did not ask the server again")
	}
	says(t, cli.Must("click", "text=Rename"), `prompt dialog open: "Name?"`)
	cli.Must("dialog", "accept", "Wren")
	if named := site.Received("/named"); len(named) != 1 || named[0].Form.Get("as") != "Wren" {
		t.Errorf("the server received %v", named)
	}
}

func TestCommandsCarryFilesBothWays(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<a href=/report>Report</a>
		<input type=file multiple onchange="for (const file of files) fetch('/put?' + file.name, {method: 'PUT', body: file})">`})
	site.HandleFunc("/report", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="report.csv"`)
		_, _ = io.WriteString(w, "a,b")
	})
	files := map[string][]byte{"large.bin": bytes.Repeat([]byte("0123456789"), 70_000), "empty.txt": {}}
	received := make(chan error, len(files))
	site.HandleFunc("/put", func(_ http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if want, known := files[r.URL.RawQuery]; !known || !bytes.Equal(body, want) {
			err = fmt.Errorf("%s arrived with %d bytes", r.URL.RawQuery, len(body))
		}
		received <- err
	})
	cli, dir := sessionOn(t, site.URL("/")), t.TempDir()
	upload := []string{"upload", "css=input"}
	for name, data := range files {
		if upload = append(upload, filepath.Join(dir, name)); os.WriteFile(filepath.Join(dir, name), data, 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	cli.Must(upload...)
	for range files {
		if err := <-received; err != nil {
			t.Error(err)
		}
	}

	says(t, cli.Must("click", "text=Report"), `"report.csv"`)
	harness.Eventually(t, func() error {
		var listed struct{ Folder string }
		cli.Do("downloads", "--json").Decode(t, &listed)
		if data, err := os.ReadFile(filepath.Join(listed.Folder, "report.csv")); string(data) != "a,b" {
			return fmt.Errorf("the download holds %q: %w", data, err)
		}
		return nil
	})

	for name, want := range map[string]string{"page.png": "png", "page.jpg": "jpeg"} {
		cli.Must("screenshot", "-o", filepath.Join(dir, name))
		data, _ := os.ReadFile(filepath.Join(dir, name))
		if size, format, err := image.DecodeConfig(bytes.NewReader(data)); format != want || size.Width != 1280 {
			t.Errorf("%s is a %q of width %d: %v", name, format, size.Width, err)
		}
	}
}

func TestCommandsFailWithACodeAndAHint(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<button>Twin</button><button>Twin</button><input aria-label=Fixed oninput="value = ''">`})
	cli := sessionOn(t, site.URL("/"))
	for _, c := range []struct {
		line         string
		exit         int
		code, reason string
	}{
		{"click Twin", 2, "INVALID_SELECTOR", ""}, {"click css=[[", 2, "INVALID_SELECTOR", ""},
		{"click text=Twin", 5, "AMBIGUOUS_SELECTOR", ""}, {"click @e999", 5, "ELEMENT_NOT_FOUND", ""},
		{"click text=Absent -t 1500", 5, "ELEMENT_NOT_FOUND", ""}, {"fill css=button:first-child x", 5, "GUARD_REJECTED", "wrong_kind"},
		{"fill css=input x", 1, "ACTION_FAILED", ""}, {"press Hyper+x", 2, "INVALID_ARGUMENT", ""},
		{"wait hidden=button -t 1500", 6, "TIMEOUT", ""}, {"wait soon", 2, "INVALID_ARGUMENT", ""},
		{"scroll around", 2, "INVALID_ARGUMENT", ""}, {"tab 7", 1, "NOT_FOUND", ""}, {"tab zero", 2, "INVALID_ARGUMENT", ""},
		{"dialog accept", 1, "NOT_FOUND", ""}, {"forward", 4, "NAVIGATION_FAILED", ""},
		{"upload css=input absent.txt", 2, "INVALID_ARGUMENT", ""}, {"screenshot -o a.png --quality 9", 2, "INVALID_ARGUMENT", ""},
		{"click @e1 -s unopened", 3, "SESSION_NOT_FOUND", ""},
	} {
		var answer struct {
			Error struct{ Code, Reason, Hint string }
		}
		output := cli.Do(append(strings.Fields(c.line), "--json")...)
		if output.Decode(t, &answer); output.Exit != c.exit || answer.Error.Code != c.code || answer.Error.Reason != c.reason || answer.Error.Hint == "" {
			t.Errorf("want %s and exit %d: %s", c.code, c.exit, output)
		}
	}
}
