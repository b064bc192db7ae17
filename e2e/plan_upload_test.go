package e2e

import (
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
	"github.com/saccade-run/saccade/services/limits"
)

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// claims is a site that takes files.
type claims struct {
	*harness.Site
	sent chan string
}

func newClaims(t *testing.T) claims {
	c := claims{sent: make(chan string, 20), Site: harness.NewSite(t, harness.Pages{"/dropped": "", "/": `<form method=post action=/claims enctype=multipart/form-data>
		<p><label>Receipt <input type=file name=receipt></label>
		<p><label for=photos>Photos</label><input id=photos type=file name=photos multiple hidden>
		<p><button type=button onclick="album.click()">Choose album</button><input id=album type=file name=album webkitdirectory hidden>
		<p><button>Save</button></form>
		<div ondragover="return false" ondrop="this.after('Taken'); fetch('/dropped?name=' + event.dataTransfer.files[0].name); return false">Drop scans here, up to 5 MB</div>
		<button onclick="fetch('/erased')">Delete all files</button>`})}
	c.HandleFunc("/claims", func(w http.ResponseWriter, r *http.Request) {
		var got []string
		if err := r.ParseMultipartForm(limits.RunFiles); err != nil {
			t.Error(err)
			return
		}
		for _, field := range slices.Sorted(maps.Keys(r.MultipartForm.File)) {
			for _, file := range r.MultipartForm.File[field] {
				content := answered(io.ReadAll(answered(file.Open())(t)))(t)
				got = append(got, fmt.Sprintf("%s=%s:%s", field, file.Filename, content[max(0, len(content)-12):]))
			}
		}
		c.sent <- strings.Join(got, " ")
		_, _ = io.WriteString(w, "<!doctype html><h1>Claim filed</h1>")
	})
	return c
}

func (c claims) want(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for len(c.sent) > 0 {
		got = append(got, <-c.sent)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the server received %q, want %q", got, want)
	}
}

func TestAPlanUploadsTheFilesThatItNames(t *testing.T) {
	site, cli, dir := newClaims(t), harness.Shared(t), t.TempDir()
	writeFile(t, dir, "scans/march.txt", strings.Repeat(" ", limits.Message)+"paid in March") // more than one message holds
	writeFile(t, dir, "scans/april.txt", "paid in April")
	for name, content := range map[string]string{"a.png": "a", "b.png": "b", "album/side/c.png": "c"} {
		writeFile(t, dir, name, content)
	}
	plan := writeFile(t, dir, "claim.yaml", "- {upload: Receipt, to: 'scans/{month}.txt'}\n- {upload: Photos, files: [a.png, b.png]}\n- {upload: Choose album, to: album}\n- submit: true")
	saved := writeFile(t, dir, "saved/claim.yaml", "")
	const rest = "album=c.png:c photos=a.png:a photos=b.png:b "
	result := cli.Expect("decider_done", "--url", site.URL("/"), "--plan", plan, "--var", "month=march", "--save-plan", saved)
	site.want(t, rest+"receipt=march.txt:aid in March")
	if shown := result.Stdout + result.Stderr + string(answered(os.ReadFile(saved))(t)); strings.Contains(shown, "in March") || strings.Contains(shown, dir) {
		t.Errorf("a file's content or path is in %s", shown)
	}

	t.Log("the saved plan finds them from its own folder, in a named session; and --upload comes before a path")
	defer cli.Do("-s", "claims", "close", "--delete")
	cli.Expect("decider_done", "-s", "claims", "--url", site.URL("/"), "--plan", saved, "--var", "month=april", "--upload", writeFile(t, t.TempDir(), "b.png", "other"))
	site.want(t, "album=c.png:c photos=a.png:a photos=b.png:other receipt=april.txt:aid in April")

	t.Log("an area takes a drop, and the guard judges the click that asks for a file")
	cli.Expect("guard_rejected", "--url", site.URL("/"), "--plan", writeFile(t, dir, "erase.yaml", "- {upload: Drop scans here, to: a.png}\n- {upload: Delete all files, to: a.png}"))
	if dropped := site.Received("/dropped"); len(dropped) != 1 || dropped[0].Form.Get("name") != "a.png" {
		t.Errorf("the area passed on %v", dropped)
	}
	wantUnvisited(t, site.Site, "/erased")

	huge := writeFile(t, dir, "huge.bin", "")
	if err := os.Truncate(huge, limits.QueuedFiles+1); err != nil {
		t.Fatal(err)
	}
	for want, flags := range map[string][]string{
		"may.txt, which does not exist": {"--plan", plan, "--var", "month=may"}, "limit of 16 MiB": {"--queue", "--upload", huge, "save"},
		"have the same name": {"--upload", plan, "--upload", saved, "save"},
	} {
		if output := cli.Do(append([]string{"run", "--url", site.URL("/")}, flags...)...); output.Exit != 2 || !strings.Contains(output.Stderr, want) {
			t.Errorf("want %q, got %s", want, output)
		}
	}
	site.want(t)
}

func TestAGoalUploadsAGivenFileAndIsReplayedOnlyWithIt(t *testing.T) {
	site, cli := newClaims(t), harness.Shared(t)
	goal := []string{"--url", site.URL("/"), "upload the file bill.txt to the Receipt field, then click Save"}
	wantCache(t, cli.Expect("decider_done", append(goal, "--upload", writeFile(t, t.TempDir(), "bill.txt", "first"))...), "remembered", "local", "local")
	wantCache(t, cli.Expect("replay_done", append(goal, "--upload", writeFile(t, t.TempDir(), "bill.txt", "second"))...), "replayed", "replay", "replay")
	wantAll(t, cli.Expect("abstained", goal...).Detail, "--upload FILE")
	site.want(t, "receipt=bill.txt:first", "receipt=bill.txt:second")
}

func TestFilesReachARunThroughEveryDoor(t *testing.T) {
	site, dir := newClaims(t), t.TempDir()
	server := harness.StartReplica(t, nil, firstReplica, "--http-listen", "0")
	cli, bill := through(t, server), writeFile(t, dir, "bill.txt", "queued")
	const steps = `[{"upload": ["Receipt"], "to": "bill.txt"}, {"submit": true}]`
	var queued struct{ RunID string }
	cli.Do("run", "--queue", "--url", site.URL("/"), "--plan", writeFile(t, dir, "plan.json", steps)).Decode(t, &queued)
	writeFile(t, dir, "bill.txt", "line") // the queued run has its own copy
	cli.Must("runs", "watch", queued.RunID)
	cli.Must("run", "--url", site.URL("/"), "--file", writeFile(t, dir, "goals.jsonl", fmt.Sprintf(`{"plan": %s, "upload": %q}`, steps, bill)))

	spec := func(steps, files string) string {
		return `{"spec": {"url": "` + site.URL("/") + `", "plan": {"steps": ` + steps + `}, "files": [` + files + `]}}`
	}
	data := func(text string) string { return `"data": "` + base64.StdEncoding.EncodeToString([]byte(text)) + `"` }
	ask(t, server.WebURL(), 200, "POST /v1/runs:stream", spec(steps, `{"name": "bill.txt", `+data("inline")+`}`))
	ask(t, server.WebURL(), 200, "POST /v1/runs:send", `{"run": `+spec(steps, `{"name": "bill.txt"}`)+`}{`+data("in ")+`}{`+data("parts")+`}`)
	site.want(t, "receipt=bill.txt:queued", "receipt=bill.txt:line", "receipt=bill.txt:inline", "receipt=bill.txt:in parts")

	t.Log("the server reads no path, though the file is on its machine")
	wantAll(t, ask(t, server.WebURL(), 400, "POST /v1/runs", spec(strings.Replace(steps, "bill.txt", bill, 1), "")), "no file of that name")
	wantAll(t, ask(t, server.WebURL(), 400, "POST /v1/runs", spec(steps, `{"name": "`+bill+`"}`)), "cannot name a file")
	wantAll(t, ask(t, server.WebURL(), 400, "POST /v1/runs:send", `{"run": `+spec(steps, `{"name": "bill.txt"}`)+`}{"file": 1, `+data("x")+`}`), "none of the run's 1 files")
	endless := cli.Do("run", "--queue", "--url", site.URL("/"), "--upload", "/dev/zero", "save")
	wantAll(t, endless.Stderr, "limit of 16 MiB")
	site.want(t)
}
