package e2e

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"testing"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/e2e/harness"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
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

// rightClicker is a decider that right-clicks the first element, and is then done.
type rightClicker struct {
	deciderv1.UnimplementedDeciderServiceServer
}

func (rightClicker) Decide(_ context.Context, request *deciderv1.DecideRequest) (*deciderv1.DecideResponse, error) {
	if len(request.GetHistory()) > 0 {
		return &deciderv1.DecideResponse{Verdict: &deciderv1.DecideResponse_Done{Done: &deciderv1.Done{}}}, nil
	}
	click := &saccadev1.Click{Target: "@" + request.GetObservation().GetElements()[0].GetRef(), Button: saccadev1.MouseButton_MOUSE_BUTTON_RIGHT}
	return &deciderv1.DecideResponse{
		Rationale: &saccadev1.Rationale{Source: "own"},
		Verdict:   &deciderv1.DecideResponse_Act{Act: &deciderv1.Act{Actions: []*saccadev1.Action{{Kind: &saccadev1.Action_Click{Click: click}}}}},
	}, nil
}

func TestAReplayedClickKeepsItsButton(t *testing.T) {
	listener, server := answered(net.Listen("tcp", "127.0.0.1:0"))(t), grpc.NewServer()
	deciderv1.RegisterDeciderServiceServer(server, rightClicker{})
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	cli := through(t, harness.StartReplica(t, nil, firstReplica, "--decider", listener.Addr().String()))
	site := harness.NewSite(t, harness.Pages{"/": `<button oncontextmenu="out.textContent = 'Menu shown'; return false">Plan</button><p id=out></p>`})
	goal := []string{"--url", site.URL("/"), "--until-text", "Menu shown", "bring up the menu of Plan"}
	wantCache(t, cli.Expect("check_passed_after_step", goal...), "remembered", "own")
	wantCache(t, cli.Expect("check_passed_after_step", goal...), "replayed", "replay")
}
