package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestCommandsClickInEachManner(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<button id=b>Plan</button><script>
		heard = []; b.onclick = b.ondblclick = b.oncontextmenu = e => { heard.push(e.type + (e.shiftKey ? '+shift' : '')) }</script>`})
	cli := sessionOn(t, site.URL("/"))
	says(t, cli.Must("dblclick", "text=Plan"), `double-click button "Plan"`)
	says(t, cli.Must("batch", "click text=Plan --button right", "click text=Plan --modifier shift --hold 20"), `click button "Plan" with Shift, held for 20 ms`)
	for hint, flags := range map[string][]string{
		"left, right or middle": {"--button", "fourth"}, "Shift, Control, Alt or Meta": {"--modifier", "Tab"}, "shorten --hold": {"--hold", "9000", "-t", "5000"},
	} {
		says(t, cli.Do(append([]string{"click", "text=Plan"}, flags...)...).String(), hint)
	}
	says(t, cli.Must("evaluate", "heard.join()"), "click,click,dblclick,contextmenu,click+shift")
}

func TestAFolderIsUploadedWithItsPathsAndNothingElse(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<input id=f type=file webkitdirectory>`})
	cli, dir := sessionOn(t, site.URL("/")), t.TempDir()
	album := filepath.Join(dir, "album")
	if err := os.MkdirAll(filepath.Join(album, "side"), 0o700); err != nil {
		t.Fatal(err)
	}
	says(t, cli.Do("upload", "css=#f", album).String(), "has no files")
	for _, name := range []string{"album/cover.txt", "album/side/one.txt", "private.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cli.Must("upload", "css=#f", album)
	says(t, cli.Must("evaluate", "[...f.files].map(file => file.webkitRelativePath).sort().join()"), "album/cover.txt,album/side/one.txt")
	if err := os.Symlink("../private.txt", filepath.Join(album, "link.txt")); err != nil {
		t.Fatal(err)
	}
	says(t, cli.Do("upload", "css=#f", album).String(), "not a file inside the folder")
}

func TestAToastThatHasGoneCountsForTheCheck(t *testing.T) {
	const page = `<button onclick="out.textContent = 'Plot stored'; setTimeout(() => { out.textContent = ''; bad.textContent = location.hash && 'Error: not stored' }, 400)">Save</button>
		<p id=out role=status></p><p id=bad role=alert></p>`
	site := harness.NewSite(t, harness.Pages{"/": page})
	if result := harness.Shared(t).Expect("check_passed_after_step", "--no-cache", "--url", site.URL("/"), "--until-text", "Plot stored", "click Save"); !result.Verified {
		t.Errorf("want it verified: %s", result)
	}
	harness.Shared(t).Expect("action_failed", "--no-cache", "--url", site.URL("/#fails"), "--until-text", "Plot stored", "click Save")
}

func TestARunSendsACodeOnceThoughItIsRefused(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/verify": "", "/": `<label>Code <input maxlength=4
		oninput="if (value.length == 4) { fetch('/verify?' + value); value = ''; bad.textContent = 'Wrong code' }"></label><p id=bad role=alert></p>`})
	harness.Shared(t).Expect("action_failed", "--decider", "local", "--url", site.URL("/"), "type 4071 into Code")
	if sent := site.Received("/verify"); len(sent) != 1 {
		t.Errorf("the server received %v", sent)
	}
}

func TestAReplayedClickKeepsItsButton(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<button oncontextmenu="out.textContent = 'Menu shown'; return false">Plan</button><p id=out></p>`})
	cli, goal := harness.Shared(t), []string{"--url", site.URL("/"), "--until-text", "Menu shown", "right-click Plan"}
	wantCache(t, cli.Expect("check_passed_after_step", goal...), "remembered", "local")
	wantCache(t, cli.Expect("check_passed_after_step", goal...), "replayed", "replay")
}
